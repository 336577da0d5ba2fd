//! From a role and a plugin to a model that can be called.

use std::collections::HashMap;

use footlight_models::{ApiKey, Client, Connection, Profile, Resolved};
use footlight_story::PluginId;
use parking_lot::Mutex;

use super::built_in::BuiltIn;
use super::{BUILT_IN, ModelSettings, Models, NamedProfile, STORY_ROLE, Scale, is_text_role};
use crate::blocking::blocking;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Server {
    BuiltIn,
    At(Connection),
}

/// Where a call would go.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub server: Server,
    pub profile: Profile,
}

impl Server {
    /// Whether calls to it cannot cost money.
    pub fn is_free(&self) -> bool {
        match self {
            Self::BuiltIn => true,
            Self::At(connection) => connection.is_on_this_computer(),
        }
    }
}

impl ModelSettings {
    /// `None` if there is no such connection.
    pub fn route_of(
        &self,
        NamedProfile {
            connection,
            profile,
        }: &NamedProfile,
    ) -> Option<Route> {
        Some(Route {
            server: match connection.as_str() {
                BUILT_IN => Server::BuiltIn,
                name => Server::At(self.connections.get(name)?.clone()),
            },
            profile: profile.clone(),
        })
    }

    /// The name of the profile that a plugin's call on a role takes.
    fn profile_for(&self, role: &str, plugin: Option<&PluginId>) -> Option<&String> {
        if !is_text_role(role) {
            return self.roles.get(role);
        }
        let own = plugin.and_then(|plugin| self.plugins.get(plugin));
        own.or(self.roles.get(role)).or(self.roles.get(STORY_ROLE))
    }
}

/// A model on a server that has been reached.
#[derive(Clone)]
pub(crate) struct Model {
    pub client: Client,
    pub route: Route,
    pub resolved: Resolved,
    pub scale: Scale,
}

/// What is kept of servers for the life of the process.
#[derive(Default)]
pub(crate) struct Reached {
    /// With the version of its key, so that another key makes another client.
    clients: Mutex<HashMap<Connection, (Option<u32>, Client)>>,
    pub(super) scales: Mutex<HashMap<String, Scale>>,
    pub(super) built_in: BuiltIn,
}

impl Models<'_> {
    /// `None` if nothing serves that role. No server is asked.
    pub fn route(self, role: &str, plugin: Option<&PluginId>) -> Option<Route> {
        let settings = self.settings();
        let name = settings.profile_for(role, plugin);
        let saved = name.and_then(|name| settings.route_of(settings.profiles.get(name)?));
        let environment = self.0.environment();
        let usual = || {
            let wanted = is_text_role(role) && environment.base_url.is_none();
            Some(Route {
                server: Server::BuiltIn,
                profile: wanted.then(|| self.usual_built_in()).flatten()?,
            })
        };
        environment.over(role, saved.or_else(usual), || self.route(STORY_ROLE, None))
    }

    /// Whether environment variables stand above the saved settings in this run.
    pub fn is_overridden(self) -> bool {
        !self.0.environment().names().is_empty()
    }

    /// The model that narrates, asking its server if need be. [`Error::NotConnected`] if none.
    pub async fn story_model(self) -> Result<Resolved> {
        Ok(self.model(STORY_ROLE, None).await?.resolved)
    }

    pub(crate) async fn model(self, role: &str, plugin: Option<&PluginId>) -> Result<Model> {
        let route = self
            .route(role, plugin)
            .ok_or_else(|| match is_text_role(role) {
                true => Error::NotConnected,
                false => Error::request(format!("No model is chosen for the {role} role.")),
            })?;
        let client = self.client(&route).await?;
        let resolved = client.resolve(&route.profile).await?;
        Ok(Model {
            scale: self.scale(&resolved.model).await?,
            client,
            route,
            resolved,
        })
    }

    /// The client that all calls to a server share, and so queue in.
    pub(crate) async fn client(self, route: &Route) -> Result<Client> {
        let connection = match &route.server {
            Server::BuiltIn => return self.built_in_client(&route.profile).await,
            Server::At(connection) => connection,
        };
        let version = self.settings().keys.get(connection.key_address()).copied();
        let clients = &self.0.reached().clients;
        if let Some((_, client)) = clients
            .lock()
            .get(connection)
            .filter(|(v, _)| *v == version)
        {
            return Ok(client.clone());
        }
        let made = (
            version,
            Client::new(connection.clone(), self.key_for(connection).await?)?,
        );
        let mut clients = clients.lock();
        let kept = clients.entry(connection.clone()).or_insert(made.clone());
        if kept.0 != version {
            *kept = made;
        }
        Ok(kept.1.clone())
    }

    /// The environment's key if this is the story's server, or else the one saved for its address.
    pub(super) async fn key_for(self, connection: &Connection) -> Result<Option<ApiKey>> {
        let address = connection.key_address().to_owned();
        let is_the_storys = || {
            let route = self.route(STORY_ROLE, None);
            matches!(route, Some(Route { server: Server::At(own), .. }) if own.key_address() == address)
        };
        if let Some(key) = self.0.environment().key.clone().filter(|_| is_the_storys()) {
            return Ok(Some(key));
        }
        if !self.settings().has_key(connection) {
            return Ok(None);
        }
        let keys = self.keys();
        blocking(move || keys.get(&address).map(Some)).await
    }
}
