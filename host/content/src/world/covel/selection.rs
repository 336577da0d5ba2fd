//! The ways in which a world has asked for plugins, over Covel's versions.

use super::package::Package;
use super::sources::PARTS;
use crate::presets::Mention;
use crate::wording::quote;
use crate::world::policy::Policy;
use crate::yaml::{Fields, Value};

/// What a world asks for that our own policy has no place for. It is settled against a catalog.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Foreign {
    /// The plugins of a pack that the world defines for itself.
    pub(super) own_pack: Vec<Mention>,
    /// Those that take the world's data files.
    pub(super) implied: Vec<Mention>,
    pub(super) recommended: Vec<Mention>,
    pub(super) excluded: Vec<Mention>,
}

impl Foreign {
    pub(super) fn read(
        manifest: &mut Fields,
        written: Option<Value>,
        policy: &mut Policy,
        package: &Package,
    ) -> Self {
        let mut foreign = Self {
            own_pack: manifest.list("requiredPlugins", mention),
            recommended: manifest.list("recommendedPlugins", mention),
            excluded: manifest.list("excludedPlugins", mention),
            implied: Vec::new(),
        };
        if let Some(written) = written {
            written.record(|fields| foreign.read_policy(fields, policy, package));
        }
        if let Some(list) = manifest.optional("plugins") {
            foreign.read_list(list, policy, package);
        }
        foreign
    }

    pub(in crate::world) fn all(&mut self) -> impl Iterator<Item = &mut Mention> {
        let Self {
            own_pack,
            implied,
            recommended,
            excluded,
        } = self;
        [own_pack, implied, recommended, excluded]
            .into_iter()
            .flatten()
    }

    fn read_policy(
        &mut self,
        fields: &mut Fields,
        policy: &mut Policy,
        package: &Package,
    ) -> Option<()> {
        let preset = fields.optional("presetId").or(fields.optional("preset"));
        policy.preset = preset.and_then(mention).map(Mention::into_pack);
        policy.requested = fields.list("requested", mention);
        policy.requested.extend(fields.list("plus", mention));
        policy.requires = fields.list("requires", mention);
        self.recommended.extend(fields.list("recommended", mention));
        package
            .notes
            .unused(fields, &["preferredTags", "avoidedTags", "pitch"]);

        let (defined, allowed): (Vec<Value>, _) = fields
            .list("packs", Some)
            .into_iter()
            .partition(|pack| pack.is_map());
        let allowed = allowed.into_iter().filter_map(mention);
        policy.packs = allowed.map(Mention::into_pack).collect();
        let id = |pack: &Value| Some(pack.get("id").and_then(mention)?.into_pack().id);
        let chosen = match &policy.preset {
            Some(preset) => defined
                .iter()
                .position(|pack| id(pack).as_ref() == Some(&preset.id)),
            None => Some(0),
        };
        for (index, pack) in defined.into_iter().enumerate() {
            if Some(index) == chosen {
                policy.preset = None;
                pack.record(|fields| {
                    self.read_own_pack(fields, package);
                    Some(())
                });
            } else {
                let id = quote(pack.get("id").and_then(Value::text).unwrap_or_default());
                let cause = format!("the world's own pack {id} is not offered");
                pack.problem(cause, "Choose its plugins as you start a story.");
            }
        }
        Some(())
    }

    fn read_own_pack(&mut self, fields: &mut Fields, package: &Package) {
        fields.skip(&["id", "label", "description", "tags", "reason"]);
        package.notes.unused(fields, &["defaultViewMode"]);
        self.own_pack.extend(fields.list("requested", mention));
        self.recommended.extend(fields.list("recommended", mention));
        self.excluded.extend(fields.list("excluded", mention));
    }

    fn read_list(&mut self, list: Value, policy: &mut Policy, package: &Package) {
        for item in list.items() {
            let is_pack = item.text().is_some_and(|text| text.starts_with("pack:"));
            match mention(item) {
                // The player may pick any pack, so the later ones need no mention.
                Some(pack) if is_pack => drop(policy.preset.get_or_insert(pack.into_pack())),
                plugin => policy.requested.extend(plugin),
            }
        }
        let present = PARTS
            .iter()
            .filter(|(part, ..)| package.files(*part).next().is_some());
        self.implied.extend(present.filter_map(|(_, contract, _)| {
            Some(Mention {
                id: contract.replace('.', "-").parse().ok()?,
                origin: list.origin(),
            })
        }));
    }
}

/// A pack, a plugin or a contract as an id, so that `contract:world.rules@1` is `world-rules`.
fn mention(written: Value) -> Option<Mention> {
    let id = written.parsed(|text| {
        let name = text.split_once(':').map_or(text, |(_, name)| name);
        let name = name.split_once('@').map_or(name, |(name, _)| name);
        let id = name.replace('.', "-").parse();
        id.map_err(|_| "Give the id of a pack, a plugin or a contract.".to_owned())
    })?;
    Some(Mention {
        id,
        origin: written.origin(),
    })
}
