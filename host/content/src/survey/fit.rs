//! Whether the packs, plugins, settings and prompts that a package names exist and fit together.

use std::sync::Arc;

use footlight_story::PluginId;

use super::{Survey, WorldDraft};
use crate::presets::{Mention, Preset};
use crate::wording::{closest, quote, suggest};
use crate::{
    Catalog, Choices, Composition, Manifest, Mode, Origin, Pack, Problem, WorldInfo, compose,
};

impl Survey {
    /// `host` is the owner of the host's own templates, and their names.
    pub fn fit_world(&mut self, draft: &WorldDraft, library: &Catalog, host: (&str, Vec<&str>)) {
        let mut catalog = everything(library);
        for plugin in draft.plugins.iter().filter_map(|plugin| plugin.stand_in()) {
            let id = plugin.manifest.id.clone();
            catalog.plugins.insert(id, Arc::new(plugin));
        }
        // A carried plugin whose manifest cannot be read has been reported, and is not missing.
        let mut info = draft.world.info.clone();
        let is_unreadable = |id: &PluginId| {
            let mut carried = draft.plugins.iter();
            carried.any(|plugin| plugin.manifest.is_none() && plugin.name == id.as_str())
        };
        info.keep_plugins(|id| !is_unreadable(id));

        for plugin in &draft.plugins {
            if let Some(manifest) = &plugin.manifest {
                self.fit_plugin(manifest, &plugin.origin, &catalog);
            }
        }
        self.fit_presets(&info.settings, &catalog);
        self.fit_prompts(&info, &catalog, host);
        self.fit_data(draft, &catalog);
        let recommended = self.fit_packs(&info, &catalog, &draft.origin);
        self.find_dead_lore(draft, recommended.as_ref());
    }

    pub fn fit_pack(&mut self, pack: &Pack, origin: &Origin, library: &Catalog) {
        let catalog = everything(library);
        self.fit_presets(&pack.settings, &catalog);
        match composed(&catalog, pack, &WorldInfo::default(), origin) {
            Ok(composition) => self.find_idle(&pack.plugins, &composition),
            Err(problems) => self.problems.extend(problems),
        }
    }

    pub fn fit_plugin(&mut self, manifest: &Manifest, origin: &Origin, library: &Catalog) {
        let others = library.plugins.values().chain(library.disabled.values());
        let names = others.flat_map(|other| {
            let provided = other.manifest.provides.iter().map(String::as_str);
            provided.chain([other.manifest.id.as_str()])
        });
        let names: Vec<&str> = names.collect();
        for name in &manifest.requires {
            if !names.contains(&name.as_str()) && !manifest.answers_to(name) {
                let cause = format!("it requires {}, which no plugin here provides", quote(name));
                let fix = closest(name, names.iter().copied()).map_or_else(
                    || "Tell players where to get it. Until then this plugin stays off.".to_owned(),
                    |meant| format!("Did you mean {}?", quote(meant)),
                );
                self.warnings.push(origin.clone().problem(cause, fix));
            }
        }
    }

    /// Composes with each allowed pack, and returns what the recommended one gives.
    fn fit_packs(
        &mut self,
        info: &WorldInfo,
        catalog: &Catalog,
        origin: &Origin,
    ) -> Option<Composition> {
        let named = || info.policy.preset.iter().chain(&info.policy.packs);
        for Mention { id, origin } in named() {
            if !catalog.packs.contains_key(id.as_str()) {
                let cause = format!("there is no pack \"{id}\"");
                let fix = suggest(id.as_str(), catalog.packs.keys().map(String::as_str));
                self.problems.push(origin.clone().problem(cause, fix));
            }
        }
        // With no pack to compose with, the world's own plugins and settings are still judged.
        let unrestricted = info.with_any_pack();
        let alone = composed(catalog, &Pack::default(), &unrestricted, origin).err();
        let alone = alone.unwrap_or_default();
        let mut recommended = None;
        for pack in catalog.packs.values().filter(|p| info.allows_pack(&p.id)) {
            let is_recommended = pack.id == info.recommended_pack();
            let is_named = is_recommended || named().any(|named| named.id.as_str() == pack.id);
            match composed(catalog, pack, info, origin) {
                Ok(composition) if is_recommended => {
                    self.find_idle(&info.policy.requested, &composition);
                    recommended = Some(composition);
                }
                Ok(_) => {}
                Err(problems) => {
                    let own = problems.into_iter().filter(|p| !alone.contains(p));
                    let own = own.map(|problem| Problem {
                        cause: format!("with the pack \"{}\": {}", pack.id, problem.cause),
                        ..problem
                    });
                    if is_named {
                        self.problems.extend(own);
                    } else if composed(catalog, pack, &WorldInfo::default(), origin).is_ok() {
                        self.warnings.extend(own);
                    }
                }
            }
        }
        if recommended.is_none() {
            self.problems.extend(alone);
        }
        recommended
    }

    /// Plugins that are asked for, and are off all the same.
    fn find_idle(&mut self, asked: &[Mention], composition: &Composition) {
        for Mention { id, origin } in asked {
            let mut choices = composition.plugins.iter();
            if let Some(off) = choices.find(|c| c.plugin.manifest.id == *id && !c.on) {
                self.warnings.push(origin.clone().problem(
                    format!("the plugin \"{id}\" stays off ({})", off.reason),
                    "Add what it needs, or leave it out.",
                ));
            }
        }
    }

    /// Settings may be meant for a plugin that the player adds later, unless the id is a slip.
    fn fit_presets(&mut self, presets: &[Preset], catalog: &Catalog) {
        let firsts = presets.chunk_by(|a, b| a.plugin == b.plugin);
        for Preset { plugin, origin, .. } in firsts.filter_map(<[_]>::first) {
            if catalog.plugins.contains_key(plugin) {
                continue;
            }
            let cause = format!("these settings are for \"{plugin}\", which is not installed");
            match closest(plugin.as_str(), ids(catalog)) {
                Some(meant) if strsim::damerau_levenshtein(plugin.as_str(), meant) <= 2 => {
                    let fix = format!("Did you mean {}?", quote(meant));
                    self.problems.push(origin.clone().problem(cause, fix));
                }
                _ => {
                    let fix = "Install it to have them checked, or remove them.";
                    self.warnings.push(origin.clone().problem(cause, fix));
                }
            }
        }
    }

    fn fit_prompts(&mut self, info: &WorldInfo, catalog: &Catalog, host: (&str, Vec<&str>)) {
        let owners: Vec<&str> = ids(catalog).chain([host.0]).collect();
        let refused = info.check_prompts(catalog, host).err();
        let refused = refused.map(|problems| problems.0).unwrap_or_default();
        for (path, template) in &info.prompts {
            let (owner, _) = path.split_once('/').unwrap_or_default();
            if !owners.contains(&owner) && refused.iter().all(|p| p.file != template.file) {
                self.warnings
                    .push(Origin::whole(template.file.as_ref()).problem(
                        format!(
                            "this prompt is for {}, which is not installed",
                            quote(owner)
                        ),
                        suggest(owner, owners.iter().copied()),
                    ));
            }
        }
        self.problems.extend(refused);
    }

    /// `data/PLUGIN-NAME.json` is read only by that plugin.
    fn fit_data(&mut self, draft: &WorldDraft, catalog: &Catalog) {
        for name in draft.world.info.data.keys() {
            let owns = |id: &str| {
                name.strip_prefix(id)
                    .is_some_and(|rest| rest.starts_with('-'))
            };
            if !ids(catalog).any(owns) {
                let file = format!("data/{name}.json");
                let path = std::path::Path::new(&draft.origin.file).with_file_name(file);
                self.warnings.push(Origin::whole(&path).problem(
                    "no installed plugin reads this file",
                    "Start its name with its plugin's id and a hyphen, or remove it.",
                ));
            }
        }
    }
}

impl WorldInfo {
    /// What is left of it for a library that has only the packs and plugins of this catalog.
    pub fn within(&self, catalog: &Catalog) -> Self {
        let mut info = match catalog.packs.contains_key(self.recommended_pack()) {
            true => self.clone(),
            false => self.with_any_pack(),
        };
        info.keep_plugins(|id| catalog.plugins.contains_key(id));
        info
    }

    fn with_any_pack(&self) -> Self {
        let mut info = self.clone();
        (info.policy.preset, info.policy.packs) = (None, Vec::new());
        info
    }

    fn keep_plugins(&mut self, keep: impl Fn(&PluginId) -> bool) {
        self.carried.retain(&keep);
        self.policy.requested.retain(|mention| keep(&mention.id));
        self.policy.requires.retain(|mention| keep(&mention.id));
        self.settings.retain(|preset| keep(&preset.plugin));
    }
}

/// What the player has disabled is no mistake of the author's.
fn everything(library: &Catalog) -> Catalog {
    let mut catalog = library.clone();
    catalog.plugins.append(&mut catalog.disabled);
    catalog
}

fn ids(catalog: &Catalog) -> impl Iterator<Item = &str> {
    catalog.plugins.keys().map(PluginId::as_str)
}

/// A fault that is written nowhere in particular is put at `origin`.
fn composed(
    catalog: &Catalog,
    pack: &Pack,
    world: &WorldInfo,
    origin: &Origin,
) -> Result<Composition, Vec<Problem>> {
    compose(catalog, pack, world, &Choices::default(), Mode::New).map_err(|error| {
        let faults = error.0.into_iter();
        faults
            .map(|fault| {
                let origin = fault.origin.unwrap_or_else(|| origin.clone());
                origin.problem(fault.cause, fault.fix)
            })
            .collect()
    })
}
