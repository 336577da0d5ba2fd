//! Every plugin that the player has or is offered, with how it stands.

use std::sync::Arc;

use footlight_content::{Kind, Plugin};
use footlight_story::PluginId;

use super::approval::{Offer, Provenance};
use crate::{Library, Result};

#[derive(Clone)]
pub struct ListedPlugin {
    pub id: String,
    /// `None` if its files cannot be read.
    pub plugin: Option<Arc<Plugin>>,
    /// `None` for one that is part of Footlight.
    pub provenance: Option<Provenance>,
    pub condition: Condition,
    /// What is wrong with its files, or with its latest build.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Enabled,
    Disabled,
    /// It is in the library's folder, or a world carries it, and it has not been approved.
    Waiting,
    Broken,
}

impl ListedPlugin {
    pub fn name(&self) -> &str {
        let plugin = self.plugin.as_ref();
        plugin.map_or(&self.id, |plugin| &plugin.manifest.name)
    }

    /// Whether it has a folder in the library.
    pub fn is_removable(&self) -> bool {
        match self.provenance {
            None => false,
            Some(Provenance::World(_)) => self.condition != Condition::Waiting,
            Some(_) => true,
        }
    }

    /// Where it comes from and whether it can run, in sentences.
    pub fn standing(&self) -> String {
        let origin = match &self.provenance {
            None => "Part of Footlight.".to_owned(),
            Some(Provenance::Package) => "In your library.".to_owned(),
            Some(Provenance::World(world)) => format!("From the world {world}."),
            Some(Provenance::Development(folder)) => {
                format!("Under development in {}.", folder.display())
            }
        };
        let condition = match self.condition {
            Condition::Enabled if self.error.is_some() => " Its last good build is running.",
            Condition::Enabled => "",
            Condition::Disabled => " It is disabled in every story.",
            Condition::Waiting => " It does not run until you approve it.",
            Condition::Broken => " It cannot be used.",
        };
        origin + condition
    }
}

impl Library {
    /// The player's own first, then Footlight's, each by name.
    pub fn plugins(&self) -> Vec<ListedPlugin> {
        let holdings = self.holdings();
        let catalog = &holdings.catalog;
        let held = catalog.plugins.iter().chain(&catalog.disabled);
        let mut listed = Vec::from_iter(held.map(|(id, plugin)| {
            let standing = holdings.standing(id);
            let approval = standing.approval.filter(|_| !self.is_bundled(plugin));
            ListedPlugin {
                id: id.to_string(),
                plugin: Some(plugin.clone()),
                provenance: approval.map(|given| given.provenance),
                condition: match standing.disabled {
                    true => Condition::Disabled,
                    false => Condition::Enabled,
                },
                error: standing.build_error,
            }
        }));
        let waiting = self.waiting_offers().into_iter().map(|offer| ListedPlugin {
            id: offer.plugin.manifest.id.to_string(),
            plugin: Some(offer.plugin),
            provenance: Some(offer.provenance),
            condition: Condition::Waiting,
            error: None,
        });
        let broken = catalog
            .broken
            .iter()
            .filter(|broken| broken.kind == Kind::Plugin);
        let broken = broken.map(|broken| ListedPlugin {
            id: broken.id.clone(),
            plugin: None,
            provenance: Some(Provenance::Package),
            condition: Condition::Broken,
            error: Some(broken.problems.to_string()),
        });
        for other in waiting.chain(broken) {
            if listed.iter().all(|known| known.id != other.id) {
                listed.push(other);
            }
        }
        listed.sort_by_cached_key(|plugin| {
            (plugin.provenance.is_none(), plugin.name().to_lowercase())
        });
        listed
    }

    /// The plugin with this id that waits for approval.
    pub fn waiting_offer(&self, id: &PluginId) -> Option<Offer> {
        let mut offers = self.waiting_offers().into_iter();
        offers.find(|offer| offer.plugin.manifest.id == *id)
    }

    pub fn listed_plugin(&self, id: &PluginId) -> Result<ListedPlugin> {
        let listed = self
            .plugins()
            .into_iter()
            .find(|plugin| plugin.id == id.as_str());
        listed.ok_or_else(|| self.no_such_plugin(id))
    }

    fn waiting_offers(&self) -> Vec<Offer> {
        let holdings = self.holdings();
        let in_folder = holdings.unapproved.values();
        let in_folder =
            in_folder.flat_map(|plugin| self.offer(plugin.clone(), Provenance::Package));
        let carried = holdings.catalog.worlds_with_plugins();
        let carried = carried.iter().flat_map(|world| self.offers_of(world));
        in_folder.chain(carried.flatten()).collect()
    }
}
