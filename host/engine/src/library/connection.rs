//! The model server: what was saved, what the environment says, and the key.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{env, fs};

use footlight_models::{
    ApiKey, Client, Connection, EMBEDDING_ROLE, Message, ModelError, Profile, Request,
};
use futures::TryStreamExt;

use crate::{Error, Library, Result};

const SETTING: &str = "connection";
/// The role that narration uses, and that a connection is tested with.
pub(crate) const STORY_ROLE: &str = "story";

/// The `FOOTLIGHT_*` variables that stand above the saved connection for one run.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub base_url: Option<String>,
    pub key: Option<ApiKey>,
    pub model: Option<String>,
    pub story_model: Option<String>,
    pub context: Option<u32>,
    pub embedding_model: Option<String>,
    pub embedding_url: Option<String>,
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
        })
    }

    fn is_set(&self) -> bool {
        let texts = [
            &self.base_url,
            &self.model,
            &self.story_model,
            &self.embedding_model,
            &self.embedding_url,
        ];
        texts.iter().any(|text| text.is_some()) || self.key.is_some() || self.context.is_some()
    }

    fn over(&self, mut connection: Connection) -> Connection {
        // What was saved for one server says nothing about another.
        if let Some(base_url) = &self.base_url
            && address(base_url) != address(&connection.base_url)
        {
            connection = Connection {
                base_url: base_url.clone(),
                ..Connection::default()
            };
        }
        if self.model.is_some() {
            connection.model.clone_from(&self.model);
            connection
                .role_models
                .retain(|role, _| role == EMBEDDING_ROLE);
        }
        for (role, model) in [
            (STORY_ROLE, &self.story_model),
            (EMBEDDING_ROLE, &self.embedding_model),
        ] {
            connection
                .role_models
                .extend(model.clone().map(|model| (role.to_owned(), model)));
        }
        connection.embedding_url = self.embedding_url.clone().or(connection.embedding_url);
        connection.context = self.context.or(connection.context);
        connection
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedConnection {
    /// Its address is empty until one is saved.
    pub connection: Connection,
    pub has_key: bool,
    /// Whether environment variables stand above it in this run.
    pub overridden: bool,
}

/// In each of these, a `key` of `None` means the one saved for that address, and an empty one
/// means none.
impl Library {
    pub async fn saved_connection(&self) -> Result<SavedConnection> {
        let connection: Connection = self.store().setting(SETTING).await?.unwrap_or_default();
        Ok(SavedConnection {
            has_key: self.keys()?.contains_key(address(&connection.base_url)),
            overridden: self.0.config.environment.is_set(),
            connection,
        })
    }

    pub async fn save_connection(&self, connection: Connection, key: Option<&str>) -> Result<()> {
        self.connect(connection.clone(), key)?;
        if let Some(embedding) = connection.for_embedding() {
            self.connect(embedding, None)?;
        }
        if let Some(key) = key {
            self.save_key(address(&connection.base_url), key.trim())?;
        }
        self.store().set_setting(SETTING, &connection).await?;
        *self.0.client.write() = None;
        *self.0.embedder.write() = None;
        Ok(())
    }

    pub async fn list_models(
        &self,
        connection: Connection,
        key: Option<&str>,
    ) -> Result<Vec<String>> {
        Ok(self.connect(connection, key)?.models().await?)
    }

    /// Makes a real call, since a list of models proves neither the key nor the model.
    pub async fn test_connection(
        &self,
        connection: Connection,
        key: Option<&str>,
    ) -> Result<Profile> {
        let client = self.connect(connection, key)?;
        let request = Request {
            messages: vec![Message::User("Say hello.".to_owned())],
            max_tokens: 16,
            ..Request::default()
        };
        match client
            .chat(STORY_ROLE, &request)
            .try_collect::<Vec<_>>()
            .await
        {
            // A reasoning model spends so few tokens before it says a word.
            Ok(_) | Err(ModelError::EmptyAtLimit { .. }) => Ok(client.profile(STORY_ROLE).await?),
            Err(error) => Err(error.into()),
        }
    }

    /// The model that narrates, asking its server if need be. [`Error::NotConnected`] if none.
    pub async fn story_model(&self) -> Result<Profile> {
        Ok(self.client().await?.profile(STORY_ROLE).await?)
    }

    pub(crate) async fn client(&self) -> Result<Client> {
        if let Some(client) = self.0.client.read().clone() {
            return Ok(client);
        }
        let environment = &self.0.config.environment;
        let connection = environment.over(self.store().setting(SETTING).await?.unwrap_or_default());
        if connection.base_url.is_empty() {
            return Err(Error::NotConnected);
        }
        let client = self.connect(connection, environment.key.as_ref().map(ApiKey::expose))?;
        Ok(self.0.client.write().get_or_insert(client).clone())
    }

    /// The client for the `embedding` role, if the player has bound it.
    pub(crate) async fn embedder(&self) -> Result<Option<Client>> {
        if let Some(embedder) = self.0.embedder.read().clone() {
            return Ok(embedder);
        }
        let environment = &self.0.config.environment;
        let main = environment.over(self.store().setting(SETTING).await?.unwrap_or_default());
        let embedder = main.for_embedding().map(|connection| {
            let is_main = address(&connection.base_url) == address(&main.base_url);
            let key = environment.key.as_ref().filter(|_| is_main);
            self.connect(connection, key.map(ApiKey::expose))
        });
        let embedder = embedder.transpose()?;
        Ok(self.0.embedder.write().get_or_insert(embedder).clone())
    }

    fn connect(&self, connection: Connection, key: Option<&str>) -> Result<Client> {
        let key = match key {
            Some(key) => key.to_owned(),
            None => self
                .keys()?
                .remove(address(&connection.base_url))
                .unwrap_or_default(),
        };
        let key = (!key.trim().is_empty()).then(|| ApiKey::new(&key));
        Ok(Client::new(connection, key.transpose()?)?)
    }

    /// Keys by address, so that none is ever sent to another server.
    fn keys(&self) -> Result<BTreeMap<String, String>> {
        let path = self.0.config.home.keys();
        let keys = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            // serde's message could quote a key.
            read => read.and_then(|bytes| {
                serde_json::from_slice(&bytes).map_err(|_| {
                    io::Error::other("it is damaged; delete it and enter the key again")
                })
            }),
        };
        keys.map_err(Error::io(path))
    }

    fn save_key(&self, address: &str, key: &str) -> Result<()> {
        let mut keys = self.keys()?;
        keys.insert(address.to_owned(), key.to_owned());
        keys.retain(|_, key| !key.is_empty());
        let home = &self.0.config.home;
        let save = || {
            // Only its owner can read a temporary file, and the rename is atomic.
            let mut file = tempfile::NamedTempFile::new_in(&home.data)?;
            file.write_all(&serde_json::to_vec_pretty(&keys)?)?;
            file.as_file().sync_all()?;
            file.persist(home.keys())?;
            Ok(())
        };
        save().map_err(Error::io(home.keys()))
    }
}

fn address(base_url: &str) -> &str {
    base_url.trim().trim_end_matches('/')
}
