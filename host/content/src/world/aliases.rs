//! The other names by which a world may know a plugin, a setting or a pack.

use footlight_story::PluginId;

use super::World;
use crate::presets::{Mention, Preset};
use crate::{Catalog, Manifest, Setting, SettingKind};

impl World {
    /// The world in the catalog's own names, which is how it must be played or checked. One
    /// written for Covel also loses what has no counterpart there, and says so in its notes.
    #[must_use]
    pub fn adapt(mut self, catalog: &Catalog) -> Self {
        let policy = &mut self.info.policy;
        let names = Aliases {
            catalog,
            carried: &self.info.carried,
        };
        let packs = policy.preset.iter_mut().chain(&mut policy.packs);
        packs.for_each(|pack| names.rename_pack(pack));
        let foreign = self.foreign.iter_mut().flat_map(|foreign| foreign.all());
        let plugins = policy.requested.iter_mut().chain(&mut policy.requires);
        for plugin in plugins.chain(foreign) {
            names.rename(&mut plugin.id);
        }
        // Later values win, and a setting's own key should beat an older one.
        let settings = &mut self.info.settings;
        let mut renamed: Vec<_> = settings
            .drain(..)
            .map(|s| names.rename_setting(s))
            .collect();
        renamed.sort_by_key(|(has_own_key, _)| *has_own_key);
        settings.extend(renamed.into_iter().map(|(_, setting)| setting));

        if let Some(foreign) = self.foreign.as_mut().map(std::mem::take) {
            let notes = foreign.settle(&mut self.info, catalog);
            self.notes.extend(notes);
            self.notes
                .sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        }
        self
    }
}

pub(super) struct Aliases<'a> {
    pub catalog: &'a Catalog,
    pub carried: &'a [PluginId],
}

impl<'a> Aliases<'a> {
    /// Disabled or not.
    pub fn manifest(&self, id: &PluginId) -> Option<&'a Manifest> {
        let plugin = self.catalog.plugins.get(id);
        Some(&plugin.or(self.catalog.disabled.get(id))?.manifest)
    }

    pub fn is_known(&self, id: &PluginId) -> bool {
        self.manifest(id).is_some() || self.carried.contains(id)
    }

    /// The plugins that have this among their aliases.
    pub fn claimants(&self, id: &PluginId) -> Vec<&'a Manifest> {
        let plugins = self.catalog.plugins.values();
        let manifests = plugins
            .chain(self.catalog.disabled.values())
            .map(|p| &p.manifest);
        manifests
            .filter(|m| is_among(id.as_str(), &m.aliases))
            .collect()
    }

    pub fn setting(&self, preset: &Preset) -> Option<&'a Setting> {
        let settings = &self.manifest(&preset.plugin)?.settings;
        let own = settings
            .iter()
            .find(|s| s.key.eq_ignore_ascii_case(&preset.key));
        own.or_else(|| settings.iter().find(|s| is_among(&preset.key, &s.aliases)))
    }

    fn rename(&self, id: &mut PluginId) {
        if let (false, [only]) = (self.is_known(id), &self.claimants(id)[..]) {
            id.clone_from(&only.id);
        }
    }

    fn rename_pack(&self, mention: &mut Mention<String>) {
        let (packs, name) = (&self.catalog.packs, mention.id.as_str());
        let claimant = packs.values().find(|pack| is_among(name, &pack.aliases));
        if !packs.contains_key(name)
            && let Some(pack) = claimant
        {
            mention.id.clone_from(&pack.id);
        }
    }

    /// Also says whether its key was the setting's own.
    fn rename_setting(&self, mut preset: Preset) -> (bool, Preset) {
        self.rename(&mut preset.plugin);
        let Some(setting) = self.setting(&preset) else {
            return (true, preset);
        };
        if let SettingKind::Choice(choices) = &setting.kind
            && let Some(choice) = choices.iter().find(|c| is_among(&preset.value, &c.aliases))
        {
            preset.value.clone_from(&choice.value);
        }
        let has_own_key = setting.key.eq_ignore_ascii_case(&preset.key);
        preset.key.clone_from(&setting.key);
        (has_own_key, preset)
    }
}

fn is_among(name: &str, aliases: &[String]) -> bool {
    aliases.iter().any(|alias| alias.eq_ignore_ascii_case(name))
}
