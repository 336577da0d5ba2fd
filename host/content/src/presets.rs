//! What packs and worlds say about plugins. Whether it fits is known only at composition, so
//! each piece remembers where it was written.

use std::collections::BTreeSet;

use footlight_story::PluginId;
use serde::{Deserialize, Serialize};

use crate::Origin;
use crate::ids::parse_id;
use crate::wording::quote;
use crate::yaml::{Fields, Value};

/// A plugin that a file names, or with a `String`, a pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mention<Id = PluginId> {
    pub id: Id,
    pub origin: Origin,
}

impl Mention {
    pub fn read(value: Value) -> Option<Self> {
        Some(Self {
            id: value.id()?,
            origin: value.origin(),
        })
    }

    pub fn into_pack(self) -> Mention<String> {
        Mention {
            id: self.id.to_string(),
            origin: self.origin,
        }
    }

    pub fn read_pack(value: Value) -> Option<Mention<String>> {
        Some(Mention {
            id: value.parsed(parse_id)?,
            origin: value.origin(),
        })
    }
}

/// One value under `pluginSettings`, as it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preset {
    pub plugin: PluginId,
    pub key: String,
    pub value: String,
    pub origin: Origin,
}

pub(crate) fn read_presets(fields: &mut Fields) -> Vec<Preset> {
    let mut presets = Vec::new();
    let mut seen = BTreeSet::new();
    let plugins = fields.optional("pluginSettings").and_then(Value::entries);
    for (plugin, settings) in plugins.unwrap_or_default() {
        let (Some(plugin), Some(settings)) = (plugin.id(), settings.entries()) else {
            continue;
        };
        for (written, value) in settings {
            let (Some(key), Some(value)) = (written.name(), value.text()) else {
                continue;
            };
            if !seen.insert((plugin.clone(), key.to_ascii_lowercase())) {
                written.problem(
                    format!("{} is set twice for {plugin}", quote(key)),
                    "Keep one of them.",
                );
            }
            presets.push(Preset {
                plugin: plugin.clone(),
                key: key.to_owned(),
                value: value.to_owned(),
                origin: written.origin(),
            });
        }
    }
    presets
}
