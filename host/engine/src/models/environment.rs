//! The variables that name a model server for one run.

use std::env;

use footlight_models::{ApiKey, Connection, Profile};

use super::nearby::{parse_server, parse_servers};
use super::{BuiltInOptions, EMBEDDING_ROLE, IMAGE_ROLE, Route, STORY_ROLE, Server};
use crate::{Error, Result};

/// The `FOOTLIGHT_*` variables that stand above the saved settings for one run.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub base_url: Option<String>,
    pub key: Option<ApiKey>,
    pub model: Option<String>,
    pub story_model: Option<String>,
    pub context: Option<u32>,
    pub embedding_model: Option<String>,
    pub embedding_url: Option<String>,
    pub image_model: Option<String>,
    /// An address, with any `PROVIDER=` before it.
    pub image_url: Option<String>,
    /// Where to look for a server on this computer, instead of the usual places.
    pub local_servers: Option<Vec<Connection>>,
    pub built_in: BuiltInOptions,
}

impl Environment {
    pub fn read() -> Result<Self> {
        let variable = |name| {
            let value = env::var(name).ok()?.trim().to_owned();
            (!value.is_empty()).then_some(value)
        };
        let tokens = |text: String| {
            text.parse().map_err(|_| {
                Error::request(format!(
                    "FOOTLIGHT_CONTEXT is {text:?}. Set it to a number of tokens, such as 8192."
                ))
            })
        };
        Ok(Self {
            base_url: variable("FOOTLIGHT_BASE_URL"),
            key: variable("FOOTLIGHT_API_KEY")
                .as_deref()
                .map(ApiKey::new)
                .transpose()?,
            model: variable("FOOTLIGHT_MODEL"),
            story_model: variable("FOOTLIGHT_STORY_MODEL"),
            context: variable("FOOTLIGHT_CONTEXT").map(tokens).transpose()?,
            embedding_model: variable("FOOTLIGHT_EMBEDDING_MODEL"),
            embedding_url: variable("FOOTLIGHT_EMBEDDING_URL"),
            image_model: variable("FOOTLIGHT_IMAGE_MODEL"),
            image_url: variable("FOOTLIGHT_IMAGE_URL"),
            built_in: BuiltInOptions::read()?,
            local_servers: variable("FOOTLIGHT_LOCAL_SERVERS")
                .as_deref()
                .map(parse_servers)
                .transpose()?,
        })
    }

    /// The variables that are set, of those that stand above the saved settings.
    pub(super) fn names(&self) -> Vec<&'static str> {
        let all = [
            ("FOOTLIGHT_BASE_URL", self.base_url.is_some()),
            ("FOOTLIGHT_API_KEY", self.key.is_some()),
            ("FOOTLIGHT_MODEL", self.model.is_some()),
            ("FOOTLIGHT_STORY_MODEL", self.story_model.is_some()),
            ("FOOTLIGHT_CONTEXT", self.context.is_some()),
            ("FOOTLIGHT_EMBEDDING_MODEL", self.embedding_model.is_some()),
            ("FOOTLIGHT_EMBEDDING_URL", self.embedding_url.is_some()),
            ("FOOTLIGHT_IMAGE_MODEL", self.image_model.is_some()),
            ("FOOTLIGHT_IMAGE_URL", self.image_url.is_some()),
        ];
        let set = all.into_iter().filter(|(_, is_set)| *is_set);
        set.map(|(name, _)| name).collect()
    }

    /// Where a role's calls go, given where the saved settings would send them.
    pub(super) fn over(
        &self,
        role: &str,
        saved: Option<Route>,
        story: impl FnOnce() -> Option<Route>,
    ) -> Option<Route> {
        if role == EMBEDDING_ROLE {
            return self.embedding(saved, story);
        } else if role == IMAGE_ROLE {
            return self.image(saved, story);
        }
        let mut route = at(self.base_url.as_deref().map(Connection::at), saved)?;
        let profile = &mut route.profile;
        let own = self.story_model.as_ref().filter(|_| role == STORY_ROLE);
        let models = [
            own,
            self.model.as_ref(),
            profile.model.as_ref(),
            self.story_model.as_ref(),
        ];
        profile.model = models.iter().find_map(|model| model.cloned());
        if let Some(tokens) = self.context {
            (profile.context, profile.prompt_limit) = (Some(tokens), Some(tokens));
        }
        Some(route)
    }

    fn embedding(
        &self,
        saved: Option<Route>,
        story: impl FnOnce() -> Option<Route>,
    ) -> Option<Route> {
        // With another server named for the run, the story's text goes to no saved one.
        let base = self.base_url.as_deref().map(Connection::at);
        let saved = saved.filter(|saved| base.as_ref().is_none_or(|base| is_at(saved, base)));
        let model = self
            .embedding_model
            .clone()
            .or(saved.as_ref().and_then(|saved| saved.profile.model.clone()));
        if saved.is_none() && model.is_none() {
            return None;
        }
        let named = self.embedding_url.as_deref().map(Connection::at);
        let mut route = at(named, saved.or_else(|| story().map(bare)))?;
        route.profile.model = model;
        Some(route)
    }

    /// An address is enough, since a server that only draws may have its own choice of model.
    fn image(&self, saved: Option<Route>, story: impl FnOnce() -> Option<Route>) -> Option<Route> {
        let beside_story = || self.image_model.as_ref().and_then(|_| story()).map(bare);
        let named = self.image_url.as_deref().map(parse_server);
        // A provider that is named stands, even at an address that is known as another's.
        let provider = named.as_ref().and_then(|named| named.provider.clone());
        let is_its = |route: &Route| match &route.server {
            Server::At(known) => provider.is_none() || known.provider == provider,
            Server::BuiltIn => true,
        };
        let mut route = at(named, saved.or_else(beside_story).filter(is_its))?;
        route.profile.model = self.image_model.clone().or(route.profile.model);
        Some(route)
    }
}

/// Its server without its profile.
fn bare(route: Route) -> Route {
    Route {
        profile: Profile::default(),
        ..route
    }
}

/// What was saved for one server says nothing about another.
fn at(named: Option<Connection>, saved: Option<Route>) -> Option<Route> {
    let Some(named) = named else {
        return saved;
    };
    let saved = saved.filter(|saved| is_at(saved, &named));
    Some(saved.unwrap_or(Route {
        server: Server::At(named),
        profile: Profile::default(),
    }))
}

fn is_at(route: &Route, named: &Connection) -> bool {
    matches!(&route.server, Server::At(saved) if saved.key_address() == named.key_address())
}
