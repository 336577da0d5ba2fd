//! Trying a server or a profile before it is saved.

use std::time::{Duration, Instant};

use footlight_models::{
    Chunk, Client, ListedModel, Message, ModelError, Request, Resolved, Usage, count_tokens,
};
use footlight_store::ModelCall;
use futures::StreamExt;

use super::settings::typed_key;
use super::{Connection, Models, Profile, Route, Server, priced};
use crate::Result;

const GREETING: &str = "Say hello.";
const EMBEDDING_PATIENCE: Duration = Duration::from_secs(60);

/// The outcome of a real call.
#[derive(Clone, Debug)]
pub struct Tested {
    pub resolved: Resolved,
    /// Empty if it spent its few tokens on reasoning, or is an embedding model.
    pub reply: String,
    pub time: Duration,
}

/// In each of these, a `key` of `None` means the one saved for that address, and an empty one
/// means none.
impl Models<'_> {
    pub async fn list(
        self,
        connection: &Connection,
        key: Option<&str>,
    ) -> Result<Vec<ListedModel>> {
        Ok(self.trial_client(connection, key).await?.models().await?)
    }

    /// Makes a real call, since a list of models proves neither the key nor the model.
    pub async fn test(self, route: &Route, key: Option<&str>) -> Result<Tested> {
        let (client, resolved) = self.reach(route, key).await?;
        let request = Request {
            messages: vec![Message::User(GREETING.to_owned())],
            max_tokens: 16 + resolved.reasoning_tokens,
            ..Request::default()
        };
        let started = Instant::now();
        let (mut chunks, mut reply) = (client.chat(&route.profile, &request), String::new());
        while let Some(chunk) = chunks.next().await {
            let usage = match chunk {
                Ok(Chunk::Done(answer)) => {
                    reply = answer.text;
                    answer.usage
                }
                Ok(Chunk::Spent(usage)) => usage,
                Ok(_) | Err(ModelError::EmptyAtLimit { .. }) => continue,
                Err(error) => return Err(error.into()),
            };
            let estimate = || Usage {
                prompt: count_tokens(GREETING),
                output: count_tokens(&reply),
                ..Usage::default()
            };
            let counted = usage.unwrap_or_else(estimate);
            self.record(ModelCall {
                estimated: usage.is_none(),
                ..priced(&resolved.model, resolved.prices, counted)
            });
        }
        Ok(Tested {
            resolved,
            reply,
            time: started.elapsed(),
        })
    }

    /// The same, for the `embedding` role.
    pub async fn test_embedding(self, route: &Route, key: Option<&str>) -> Result<Tested> {
        let (client, resolved) = self.reach(route, key).await?;
        let started = Instant::now();
        client
            .embed(&route.profile, &["Hello.".to_owned()], EMBEDDING_PATIENCE)
            .await?;
        Ok(Tested {
            resolved,
            reply: String::new(),
            time: started.elapsed(),
        })
    }

    async fn reach(self, route: &Route, key: Option<&str>) -> Result<(Client, Resolved)> {
        let profile: &Profile = &route.profile;
        profile.check()?;
        let client = match &route.server {
            Server::BuiltIn => self.client(route).await?,
            Server::At(connection) => self.trial_client(connection, key).await?,
        };
        let resolved = client.resolve(profile).await?;
        Ok((client, resolved))
    }

    /// A client that knows nothing of the server yet.
    pub(super) async fn trial_client(
        self,
        connection: &Connection,
        key: Option<&str>,
    ) -> Result<Client> {
        let key = match key {
            Some(key) => typed_key(key)?,
            None => self.key_for(connection).await?,
        };
        Ok(Client::new(connection.clone(), key)?)
    }
}
