//! The player's layer of a composition.

use std::collections::{BTreeMap, BTreeSet};

use footlight_story::PluginId;
use serde::{Deserialize, Serialize};

use crate::{Catalog, SettingValue};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub with: BTreeSet<PluginId>,
    pub without: BTreeSet<PluginId>,
    pub settings: BTreeMap<PluginId, BTreeMap<String, SettingValue>>,
}

impl Choices {
    /// What a toggle does. Turning a plugin on drops the player's earlier choice of any that
    /// cannot run beside it, such as another narrator.
    pub fn switch(&mut self, catalog: &Catalog, id: &PluginId, on: bool) {
        if !on {
            self.with.remove(id);
            self.without.insert(id.clone());
            return;
        }
        if let Some(plugin) = catalog.plugins.get(id) {
            self.with.retain(|other| {
                catalog
                    .plugins
                    .get(other)
                    .is_none_or(|other| !plugin.manifest.clashes_with(&other.manifest))
            });
        }
        self.without.remove(id);
        self.with.insert(id.clone());
    }

    /// Sets a value in place of any earlier one, whatever the letter case of its key.
    pub fn set(&mut self, plugin: &PluginId, key: &str, value: SettingValue) {
        self.unset(plugin, key);
        let settings = self.settings.entry(plugin.clone()).or_default();
        settings.insert(key.trim().to_owned(), value);
    }

    /// Leaves a setting to the weaker layers again.
    pub fn unset(&mut self, plugin: &PluginId, key: &str) {
        if let Some(settings) = self.settings.get_mut(plugin) {
            settings.retain(|earlier, _| !earlier.eq_ignore_ascii_case(key.trim()));
        }
        self.settings.retain(|_, settings| !settings.is_empty());
    }
}
