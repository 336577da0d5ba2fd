//! `pluginPolicy`: the packs and plugins that a world asks for.

use serde::{Deserialize, Serialize};

use super::WorldInfo;
use crate::ids::id_from;
use crate::presets::Mention;
use crate::wording::quote;
use crate::yaml::Fields;

pub(super) const USUAL_PACK: &str = "traditional-story";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Policy {
    pub preset: Option<Mention<String>>,
    /// Empty allows all.
    pub packs: Vec<Mention<String>>,
    pub requested: Vec<Mention>,
    pub requires: Vec<Mention>,
}

impl Policy {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let written_preset = fields.optional("preset");
        let packs = fields.list("packs", Mention::read_pack);
        let preset = written_preset.and_then(|written| {
            let preset = Mention::read_pack(written)?;
            if !packs.is_empty() && packs.iter().all(|pack| pack.id != preset.id) {
                let cause = format!(
                    "the preset {} is not among the allowed \"packs\"",
                    quote(preset.id.as_str())
                );
                return written.refuse(cause, "Add it to them, or recommend one of them.");
            }
            Some(preset)
        });
        Self {
            preset,
            packs,
            requested: fields.list("requested", Mention::read),
            requires: fields.list("requires", Mention::read),
        }
    }
}

impl WorldInfo {
    /// Always one that the world allows.
    pub fn recommended_pack(&self) -> &str {
        let first = self.policy.packs.first();
        let instead = first.filter(|_| !self.allows_pack(USUAL_PACK));
        let chosen = self.policy.preset.as_ref().or(instead);
        chosen.map_or(USUAL_PACK, |pack| pack.id.as_str())
    }

    pub fn allows_pack(&self, id: &str) -> bool {
        let is_it = |pack: &Mention<String>| pack.id == id_from(id);
        self.policy.packs.is_empty() || self.policy.packs.iter().any(is_it)
    }
}
