//! What the player is asked before a plugin runs, and when they are asked again.

use std::path::PathBuf;
use std::sync::Arc;

use footlight_content::{Manifest, Plugin, World};
use footlight_story::Permissions;
use serde::{Deserialize, Serialize};

use crate::{Error, Library, Result};

/// What needs no permission, so that the player sees all that a plugin can do.
const ALWAYS: &str = "Keep its own data, add to prompts, and show panels and notices";
const CORE: &str = "Be on in every story, unless you turn it off";

/// Where an installed plugin came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Provenance {
    Package,
    /// The folder in which it is being written.
    Development(PathBuf),
    /// The id of the world that carries it.
    World(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Approval {
    /// A hash.
    component: String,
    permissions: Permissions,
    core: bool,
    pub provenance: Provenance,
}

impl Approval {
    pub fn of(plugin: &Plugin, provenance: Provenance) -> Self {
        Self {
            component: blake3::hash(&plugin.component).to_string(),
            permissions: plugin.manifest.permissions.clone(),
            core: plugin.manifest.core,
            provenance,
        }
    }

    pub fn is_for(&self, plugin: &Plugin) -> bool {
        *self == Self::of(plugin, self.provenance.clone())
    }

    /// A developer rebuilds all the time, so only asking for more is news to them.
    fn extends_to(&self, plugin: &Plugin, provenance: &Provenance) -> bool {
        let Manifest {
            permissions, core, ..
        } = &plugin.manifest;
        match provenance {
            _ if *provenance != self.provenance => false,
            Provenance::Development(_) => {
                self.permissions.covers(permissions) && *core <= self.core
            }
            Provenance::Package | Provenance::World(_) => self.is_for(plugin),
        }
    }
}

/// A plugin that could be installed, with what the player should know first.
#[derive(Clone)]
pub struct Offer {
    pub plugin: Arc<Plugin>,
    pub provenance: Provenance,
    /// The plugin of the same id, whose place and data it would take.
    pub replaces: Option<Arc<Plugin>>,
    pub abilities: Vec<Ability>,
    /// Whether the player has already agreed to it.
    pub is_approved: bool,
}

/// One thing that a plugin may do, in plain words.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    pub words: String,
    /// The plugin that it replaces may not.
    pub is_new: bool,
}

/// All that a plugin may do, in the words that a player approves.
pub fn abilities(manifest: &Manifest) -> Vec<String> {
    let fixed = [Some(ALWAYS), manifest.core.then_some(CORE)];
    let fixed = fixed.into_iter().flatten().map(str::to_owned);
    fixed.chain(manifest.permissions.in_plain_words()).collect()
}

impl Offer {
    /// Where it comes from and what it replaces, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let origin = match &self.provenance {
            Provenance::Package => None,
            Provenance::World(world) => Some(format!("It comes with the world {world}.")),
            Provenance::Development(folder) => Some(format!(
                "Later builds in {} load without asking, unless they ask for more.",
                folder.display()
            )),
        };
        let replaced = self.replaces.as_ref().map(|old| {
            let Manifest { name, version, .. } = &old.manifest;
            format!("It takes the place of {name} {version}, and takes over its data.")
        });
        origin.into_iter().chain(replaced).collect()
    }
}

impl Library {
    pub fn offer(&self, plugin: Arc<Plugin>, provenance: Provenance) -> Result<Offer> {
        let (holdings, id) = (self.holdings(), &plugin.manifest.id);
        if matches!(provenance, Provenance::World(_)) && self.0.bundled.plugins.contains_key(id) {
            return Err(Error::request(format!(
                "This world's plugin has the id {id}, which belongs to one of Footlight's own. \
                 Rename its folder."
            )));
        }
        let replaces = holdings.plugin(id).cloned();
        let before = replaces.as_ref().map(|old| abilities(&old.manifest));
        let ability = |words| Ability {
            is_new: before
                .as_ref()
                .is_some_and(|before| !before.contains(&words)),
            words,
        };
        let approval = holdings.standing(id).approval;
        Ok(Offer {
            abilities: abilities(&plugin.manifest)
                .into_iter()
                .map(ability)
                .collect(),
            is_approved: approval.is_some_and(|given| given.extends_to(&plugin, &provenance)),
            plugin,
            provenance,
            replaces,
        })
    }

    /// The plugins that a world carries and the library does not have in that form.
    pub fn offers_of(&self, world: &World) -> Result<Vec<Offer>> {
        let holdings = self.holdings();
        let is_wanted = |carried: &&Arc<Plugin>| {
            let id = &carried.manifest.id;
            let provenance = holdings.standing(id).approval.map(|given| given.provenance);
            match (holdings.plugin(id), provenance) {
                // Its author's latest build is newer than the copy in the world.
                (Some(_), Some(Provenance::Development(folder))) => !world
                    .source
                    .as_ref()
                    .is_some_and(|world| folder.starts_with(world)),
                (installed, _) => !installed.is_some_and(|same| is_same_package(same, carried)),
            }
        };
        let offer = |plugin: &Arc<Plugin>| {
            self.offer(plugin.clone(), Provenance::World(world.info.id.clone()))
        };
        world.plugins.iter().filter(is_wanted).map(offer).collect()
    }
}

/// Whether two packages hold the same files, wherever each was read from.
pub(super) fn is_same_package(a: &Plugin, b: &Plugin) -> bool {
    let texts = |plugin: &'_ Plugin| {
        let texts = plugin.templates.iter();
        Vec::from_iter(texts.map(|(name, template)| (name.clone(), template.text.clone())))
    };
    a.manifest_text == b.manifest_text
        && a.component == b.component
        && a.phrasebooks == b.phrasebooks
        && texts(a) == texts(b)
}
