//! The player's connections and model profiles, and who uses which.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use footlight_models::{ApiKey, Connection, Profile};
use footlight_story::{PluginId, limits};
use serde::{Deserialize, Serialize};

use super::{ASSISTANT_ROLE, EMBEDDING_ROLE, IMAGE_ROLE, Models, STORY_ROLE};
use crate::{Error, Result};

/// The name of the connection that every library has: the model that Footlight runs itself.
pub const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelSettings {
    /// Each of these is by the name that the player gave it.
    pub connections: BTreeMap<String, Connection>,
    pub profiles: BTreeMap<String, NamedProfile>,
    /// The names of profiles. A plugin's stands above its role's, for the text roles.
    pub roles: BTreeMap<String, String>,
    pub plugins: BTreeMap<PluginId, String>,
    /// In US dollars for each calendar month.
    pub spending_cap: Option<f64>,
    /// Work that nobody asked for makes no model call, and catches up afterwards.
    pub background_paused: bool,
    /// The addresses that have a key, each with a number that changes when the key does. A keyring
    /// may ask the player to unlock it, so it is not asked about any other.
    pub(super) keys: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedProfile {
    /// A connection's name, or [`BUILT_IN`], whose models go by their file names.
    pub connection: String,
    pub profile: Profile,
}

/// Who can be given a profile.
#[derive(Clone, Debug, PartialEq)]
pub enum User {
    Role(String),
    Plugin(PluginId),
}

impl ModelSettings {
    pub fn has_key(&self, connection: &Connection) -> bool {
        self.keys.contains_key(connection.key_address())
    }

    /// The roles and plugins that use a profile, by name.
    pub fn users_of(&self, profile: &str) -> Vec<String> {
        let roles = self.roles.iter().map(|(role, used)| (role.as_str(), used));
        let plugins = self.plugins.iter().map(|(id, used)| (id.as_str(), used));
        let users = roles.chain(plugins).filter(|(_, used)| *used == profile);
        users.map(|(user, _)| user.to_owned()).collect()
    }

    /// The profiles that use a connection, by name.
    pub fn profiles_on(&self, connection: &str) -> Vec<String> {
        let on_it = (self.profiles.iter()).filter(|(_, named)| named.connection == connection);
        on_it.map(|(name, _)| name.clone()).collect()
    }

    /// `None` goes back to the fallback.
    pub fn bind(&mut self, user: User, profile: Option<&str>) {
        match (user, profile.map(str::to_owned)) {
            (User::Role(role), Some(profile)) => self.roles.insert(role, profile),
            (User::Role(role), None) => self.roles.remove(&role),
            (User::Plugin(id), Some(profile)) => self.plugins.insert(id, profile),
            (User::Plugin(id), None) => self.plugins.remove(&id),
        };
    }

    /// Its profiles follow it.
    pub fn rename_connection(&mut self, from: &str, to: &str) -> Result<()> {
        let mentions = self
            .profiles
            .values_mut()
            .map(|named| &mut named.connection);
        rename("connection", &mut self.connections, mentions, from, to)
    }

    /// Its users follow it.
    pub fn rename_profile(&mut self, from: &str, to: &str) -> Result<()> {
        let mentions = self.roles.values_mut().chain(self.plugins.values_mut());
        rename("profile", &mut self.profiles, mentions, from, to)
    }

    /// Its profiles go with it.
    pub fn remove_connection(&mut self, name: &str) {
        self.connections.remove(name);
        for profile in self.profiles_on(name) {
            self.remove_profile(&profile);
        }
    }

    /// Its users go back to their fallback.
    pub fn remove_profile(&mut self, name: &str) {
        self.profiles.remove(name);
        self.roles.retain(|_, used| used != name);
        self.plugins.retain(|_, used| used != name);
    }

    /// Has the story narrated by this model. The profile gets the name, or a free one like it.
    /// One that only names a model gives way to a saved one of that model, which may have prices.
    pub fn narrate_with(&mut self, name: &str, named: NamedProfile) {
        let bare = |saved: &NamedProfile| NamedProfile {
            connection: saved.connection.clone(),
            profile: Profile {
                model: saved.profile.model.clone(),
                ..Profile::default()
            },
        };
        let mut names = self
            .roles
            .get(STORY_ROLE)
            .into_iter()
            .chain(self.profiles.keys());
        let saved = names.find(|name| self.profiles.get(*name).is_some_and(|it| bare(it) == named));
        let name = saved
            .cloned()
            .unwrap_or_else(|| place(&mut self.profiles, name, named));
        self.roles.insert(STORY_ROLE.to_owned(), name);
    }

    /// The profile that was made to draw on this connection, whether or not it still does.
    pub fn drew_on(&self, connection: &Connection) -> Option<&Profile> {
        let (name, _) = self.connections.iter().find(|(_, it)| *it == connection)?;
        let named = self.profiles.get(&name_for_pictures(name))?;
        (named.connection == *name).then_some(&named.profile)
    }

    /// Has pictures drawn by this model. The profile that drew before is replaced if it is on the
    /// same connection and has no other use.
    pub fn draw_with(&mut self, named: NamedProfile) {
        let is_spare = |old: &&String| {
            let connection = self.profiles.get(*old).map(|it| &it.connection);
            connection == Some(&named.connection) && self.users_of(old) == [IMAGE_ROLE]
        };
        let name = match self.roles.get(IMAGE_ROLE).filter(is_spare).cloned() {
            Some(old) => {
                self.profiles.insert(old.clone(), named);
                old
            }
            None => {
                let name = name_for_pictures(&named.connection);
                place(&mut self.profiles, &name, named)
            }
        };
        self.roles.insert(IMAGE_ROLE.to_owned(), name);
    }

    /// Adds a connection unless it is there, and returns its name: this one, or a free one like it.
    pub fn add_connection(&mut self, name: &str, connection: Connection) -> String {
        place(&mut self.connections, name, connection)
    }

    fn check(&self, before: &Self) -> Result<()> {
        for name in self.connections.keys().chain(self.profiles.keys()) {
            let is_plain = name.trim() == name && !name.contains(char::is_control);
            if name.is_empty() || name.chars().count() > limits::NAME || !is_plain {
                return Err(Error::request(format!(
                    "A name needs from 1 to {} characters, on one line.",
                    limits::NAME
                )));
            }
        }
        if self.connections.contains_key(BUILT_IN) {
            return Err(Error::request(format!(
                "The name {BUILT_IN:?} is taken. Choose another."
            )));
        }
        self.connections
            .values()
            .try_for_each(|connection| before.check_for_saving(connection))?;
        for (
            name,
            NamedProfile {
                connection,
                profile,
            },
        ) in &self.profiles
        {
            profile.check()?;
            // Such prices would make every call look free. Those already saved block no change.
            let lacks_input = profile.prices.is_some_and(|prices| {
                prices.input == 0.0 && prices.cached.or(prices.cache_write).is_some()
            });
            let mut saved = before.profiles.values();
            if lacks_input && !saved.any(|it| it.profile.prices == profile.prices) {
                return Err(Error::request(format!(
                    "The profile {name:?} has a price for the cache, so it needs an input and an \
                     output price too. For a free model, leave the cache's prices empty."
                )));
            }
            if connection != BUILT_IN && !self.connections.contains_key(connection) {
                return Err(Error::request(format!(
                    "The profile {name:?} needs a connection called {connection:?}."
                )));
            }
        }
        for name in self.roles.values().chain(self.plugins.values()) {
            if !self.profiles.contains_key(name) {
                let users = self.users_of(name).join(" and ");
                return Err(Error::request(format!(
                    "{users} would need a profile called {name:?}."
                )));
            }
        }
        let writing = self
            .roles
            .iter()
            .filter(|(role, _)| super::is_text_role(role));
        for name in writing.map(|(_, name)| name).chain(self.plugins.values()) {
            let prices = self.profiles[name].profile.prices.unwrap_or_default();
            if (prices.input > 0.0) != (prices.output > 0.0) {
                return Err(Error::request(format!(
                    "The profile {name:?} needs both an input and an output price, or neither."
                )));
            }
        }
        match self
            .spending_cap
            .is_none_or(|cap| cap.is_finite() && cap >= 0.0)
        {
            true => Ok(()),
            false => Err(Error::request(
                "A spending cap is a number of dollars, such as 10 or 2.50.",
            )),
        }
    }
}

fn rename<'a, T>(
    kind: &str,
    named: &mut BTreeMap<String, T>,
    mentions: impl Iterator<Item = &'a mut String>,
    from: &str,
    to: &str,
) -> Result<()> {
    if from != to && named.contains_key(to) {
        return Err(Error::request(format!(
            "There is already a {kind} called {to:?}."
        )));
    }
    let missing = || Error::request(format!("There is no {kind} called {from:?}."));
    let value = named.remove(from).ok_or_else(missing)?;
    named.insert(to.to_owned(), value);
    mentions
        .filter(|name| *name == from)
        .for_each(|name| to.clone_into(name));
    Ok(())
}

/// Puts a value under a name without replacing another, and returns the name that it has.
fn place<T: PartialEq>(named: &mut BTreeMap<String, T>, wanted: &str, value: T) -> String {
    if let Some((name, _)) = named.iter().find(|(_, same)| **same == value) {
        return name.clone();
    }
    let name = free_name(named, wanted);
    named.insert(name.clone(), value);
    name
}

fn name_for_pictures(connection: &str) -> String {
    let start = String::from_iter(connection.chars().take(limits::NAME - 16));
    format!("{} pictures", start.trim_end())
}

/// The wanted name, with a number after it if it is taken.
pub(super) fn free_name<T>(named: &BTreeMap<String, T>, wanted: &str) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names
        .find(|name| !named.contains_key(name))
        .unwrap_or_default()
}

impl Models<'_> {
    /// As they were saved. [`crate::Library::changes`] says when they may have changed.
    pub fn settings(self) -> Arc<ModelSettings> {
        self.0.holdings().models.clone()
    }

    /// Saves a change if the settings then hold together. Open stories follow it at once.
    pub async fn change(
        self,
        change: impl FnOnce(&mut ModelSettings) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        self.change_with_key(None, change).await
    }

    /// The same, saving a key for a connection's address with it. An empty key removes the saved
    /// one. A key is forgotten once no connection has its address.
    pub async fn change_with_key(
        self,
        key: Option<(&Connection, &str)>,
        change: impl FnOnce(&mut ModelSettings) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let key = key.map(|(connection, key)| {
            Ok::<_, Error>((connection.key_address().to_owned(), typed_key(key)?))
        });
        let (key, keys) = (key.transpose()?, self.keys());
        let change = move |settings: &mut ModelSettings| {
            let at = |settings: &ModelSettings, address: &str| {
                let connections = settings.connections.values();
                connections.filter(|it| it.key_address() == address).count()
            };
            let replaced = key
                .as_ref()
                .filter(|(address, key)| key.is_some() && settings.keys.contains_key(address));
            let sharing = replaced.map(|(address, _)| (address.clone(), at(settings, address)));
            let saved = settings.clone();
            change(settings)?;
            if sharing.is_some_and(|(address, before)| at(settings, &address) > before) {
                return Err(Error::request(
                    "Another connection has a key for this address, and an address has only one. \
                     Leave the key out to share it, or change it on that connection.",
                ));
            }
            settings.check(&saved)?;
            let used = settings.connections.values().map(Connection::key_address);
            let mut used = BTreeSet::from_iter(used.map(str::to_owned));
            match key {
                Some((address, Some(key))) => {
                    keys.set(&address, &key)?;
                    // Random, since a count would start again once the key had been removed.
                    let version = uuid::Uuid::new_v4().as_fields().0;
                    settings.keys.insert(address, version);
                }
                Some((address, None)) => _ = used.remove(&address),
                None => {}
            }
            let unused = settings
                .keys
                .extract_if(.., |address, _| !used.contains(address));
            Vec::from_iter(unused)
                .iter()
                .try_for_each(|(address, _)| keys.remove(address))
        };
        self.0.change_setting(super::MODELS, change).await
    }

    /// The roles that plugins ask for or the player has bound, the story's first.
    pub fn roles(self) -> Vec<String> {
        let (catalog, settings) = (self.0.catalog(), self.settings());
        let asked = catalog
            .plugins
            .values()
            .flat_map(|p| &p.manifest.permissions.models);
        let known = asked.chain(settings.roles.keys()).map(String::as_str);
        let own = [STORY_ROLE, ASSISTANT_ROLE, EMBEDDING_ROLE, IMAGE_ROLE];
        let roles = BTreeSet::from_iter(known.chain(own));
        let mut roles = Vec::from_iter(roles.into_iter().map(str::to_owned));
        roles.sort_by_key(|role| (role != STORY_ROLE, !super::is_text_role(role)));
        roles
    }
}

/// A blank one means none.
pub(super) fn typed_key(key: &str) -> Result<Option<ApiKey>> {
    Ok((!key.trim().is_empty())
        .then(|| ApiKey::new(key))
        .transpose()?)
}
