//! The built-in model: the library's models folder, and the servers that its profiles need.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use footlight_local::{
    Endpoint, Folder, Launch, LocalModel, Progress, ServerState, Servers, USUAL_CONTEXT,
};
use footlight_models::{ApiKey, Client, Connection, Profile, Reasoning, USUAL_PROMPT_LIMIT};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{BUILT_IN, Models, NamedProfile, STORY_ROLE, Server};
use crate::blocking::blocking;
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct BuiltIn {
    servers: Servers,
    /// By file. All calls to a server share one client, and so queue in it.
    clients: Mutex<HashMap<String, (Endpoint, Client)>>,
}

/// In each of these, a model goes by its id or its file's name.
impl<'a> Models<'a> {
    /// The catalogue, smallest first, and then the player's own files.
    pub fn local_models(self) -> Vec<LocalModel> {
        self.folder().models()
    }

    pub fn local_model(self, id: &str) -> Result<LocalModel> {
        Ok(self.folder().model(id)?)
    }

    /// Dropping the future cancels it, and the next call carries on from there.
    pub async fn download(
        self,
        id: &str,
        progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Result<LocalModel> {
        let model = self.folder().download(id, progress).await?;
        self.0.reload_catalog().await.map(|()| model)
    }

    /// Takes a GGUF file where it lies.
    pub async fn add_local_file(self, path: &Path) -> Result<LocalModel> {
        let (library, path) = (self.0.clone(), path.to_owned());
        let model = blocking(move || library.models().folder().add(&path)).await?;
        self.0.reload_catalog().await.map(|()| model)
    }

    /// Deletes a model, or a part of one, with its profiles. A file that was added is only forgotten.
    pub async fn delete_local(self, id: &str) -> Result<()> {
        let (library, model) = (self.0.clone(), self.local_model(id)?);
        self.built_in().servers.keep(|file| file != model.file);
        self.change(move |settings| {
            library.models().folder().delete(&model)?;
            let profiles = &mut settings.profiles;
            profiles.retain(|_, named| {
                let name = named.profile.model_name();
                named.connection != BUILT_IN || !name.is_some_and(|name| model.is_called(name))
            });
            settings.roles.retain(|_, name| profiles.contains_key(name));
            (settings.plugins).retain(|_, name| profiles.contains_key(name));
            Ok(())
        })
        .await
    }

    /// Makes it the story's model, with the profile that it already has if there is one.
    pub async fn narrate_with_local(self, id: &str) -> Result<()> {
        let model = self.local_model(id)?;
        self.folder().weights(&model)?;
        self.change(move |settings| {
            let current = settings.roles.get(STORY_ROLE);
            let current = current.and_then(|name| settings.profiles.get(name));
            let mut saved = current.into_iter().chain(settings.profiles.values());
            let saved = saved.find(|named| {
                let name = named.profile.model_name();
                named.connection == BUILT_IN && name.is_some_and(|name| model.is_called(name))
            });
            let named = saved.cloned().unwrap_or_else(|| NamedProfile {
                connection: BUILT_IN.to_owned(),
                profile: usual_profile(&model),
            });
            settings.narrate_with(model.name.trim(), named);
            Ok(())
        })
        .await
    }

    /// The error says how to get it.
    pub fn llama_server(self) -> Result<PathBuf> {
        Ok(self.0.environment().built_in.find_llama_server()?)
    }

    /// By file. One that is not there is not running.
    pub fn built_in_servers(self) -> watch::Receiver<BTreeMap<String, ServerState>> {
        self.built_in().servers.states()
    }

    /// What narrates when the player has chosen nothing. It is asked on every call.
    pub(super) fn usual_built_in(self) -> Option<Profile> {
        self.folder().usual().as_ref().map(usual_profile)
    }

    /// Starts the profile's model unless it is running. It is asked on every call.
    pub(super) async fn built_in_client(self, profile: &Profile) -> Result<Client> {
        let (model, in_use) = (self.model_of(profile)?, self.built_in_use());
        // One server has to suit every profile that shares its model.
        let sharing = in_use.iter().filter(|(file, _)| *file == model.file);
        let profiles = sharing.map(|(_, profile)| profile).chain([profile]);
        let contexts = profiles.clone().map(|profile| context(profile, &model));
        let mut reasoning = profiles.filter_map(|profile| profile.reasoning);
        let launch = Launch {
            weights: self.folder().weights(&model)?,
            context: contexts.max().unwrap_or(USUAL_CONTEXT),
            reasoning: reasoning.any(|wanted| wanted != Reasoning::Off),
            small_cache: model.for_trying,
            file: model.file.clone(),
        };
        let BuiltIn { servers, clients } = self.built_in();
        // Two models may not fit in memory together.
        servers.keep(|file| file == launch.file || in_use.iter().any(|(used, _)| used == file));
        let options = &self.0.environment().built_in;
        let endpoint = servers.reach(&launch, options).await?;

        let mut clients = clients.lock();
        if let Some((_, client)) = clients.get(&launch.file).filter(|(at, _)| *at == endpoint) {
            return Ok(client.clone());
        }
        let connection = Connection {
            provider: Some("llama-cpp".to_owned()),
            address: endpoint.address.clone(),
            ..Connection::default()
        };
        let client = Client::new(connection, Some(ApiKey::new(&endpoint.key)?))?;
        clients.insert(launch.file, (endpoint, client.clone()));
        Ok(client)
    }

    pub(crate) fn stop_unused_built_in(self) {
        let servers = &self.built_in().servers;
        if !servers.states().borrow().is_empty() {
            let in_use = self.built_in_use();
            servers.keep(|file| in_use.iter().any(|(used, _)| used == file));
        }
    }

    pub(crate) async fn stop_built_in(self) {
        self.built_in().servers.stop().await;
    }

    /// The built-in profiles that some role or plugin takes, each with its model's file.
    fn built_in_use(self) -> Vec<(String, Profile)> {
        let settings = self.settings();
        let roles = settings.roles.keys().map(String::as_str);
        let roles = roles.chain([STORY_ROLE]).map(|role| self.route(role, None));
        let plugins = settings.plugins.keys();
        let routes = roles.chain(plugins.map(|id| self.route(STORY_ROLE, Some(id))));
        let built_in = routes.flatten().filter(|it| it.server == Server::BuiltIn);
        built_in
            .filter_map(|it| Some((self.model_of(&it.profile).ok()?.file, it.profile)))
            .collect()
    }

    fn model_of(self, profile: &Profile) -> Result<LocalModel> {
        match profile.model_name() {
            Some(name) => self.local_model(name),
            None => self.folder().usual().ok_or(Error::NotConnected),
        }
    }

    fn folder(self) -> Folder<'a> {
        Folder::new(self.0.home().models(), &self.0.environment().built_in)
    }

    fn built_in(self) -> &'a BuiltIn {
        &self.0.reached().built_in
    }
}

fn usual_profile(model: &LocalModel) -> Profile {
    let mut profile = Profile {
        model: Some(model.file.clone()),
        ..Profile::default()
    };
    // A tiny model is for a quick first turn. It gains nothing from a long prompt, and left to
    // itself it repeats a sentence until it reaches the limit.
    if model.for_trying {
        (profile.prompt_limit, profile.output_limit) = (Some(3072), Some(200));
        profile.samplers.repetition_penalty = Some(1.15);
    }
    profile
}

/// Memory is set aside for the whole context, so it is no larger than the profile will use.
fn context(profile: &Profile, model: &LocalModel) -> u32 {
    let wanted = profile.context.or(profile.prompt_limit).or(model.context);
    let limit = profile.prompt_limit.unwrap_or(USUAL_PROMPT_LIMIT);
    wanted.unwrap_or(USUAL_CONTEXT).min(limit)
}
