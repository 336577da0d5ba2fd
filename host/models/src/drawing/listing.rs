//! A server's picture models.

use std::time::Duration;

use serde_json::Value;
use url::Url;

use super::backend::Backend;
use crate::{
    Client, ListedModel, ModelError, catalogue::Facts, complaint::Failure, discovery::Discovery,
};

const PATIENCE: Duration = Duration::from_secs(15);

impl Client {
    /// Asks the server afresh. Like [`models`](Self::models), this does not prove the key.
    pub async fn picture_models(&self) -> Result<Vec<ListedModel>, ModelError> {
        let backend = self.connection().backend()?;
        let listed = ask(self, backend).await;
        listed.map_err(|failure| self.explain_drawing(backend, &failure, None))
    }
}

pub(super) async fn ask(
    client: &Client,
    backend: &dyn Backend,
) -> Result<Vec<ListedModel>, Failure> {
    let late = format!("no answer in {} seconds", PATIENCE.as_secs());
    let listed = tokio::time::timeout(PATIENCE, backend.list(client)).await;
    listed.map_err(|_| client.http().unreachable(&late))?
}

/// Asks once. A picture can be drawn without the answer.
pub(super) async fn facts(client: &Client, backend: &dyn Backend, model: &str) -> Facts {
    let listed = &client.easel().listed;
    let listed = listed.get_or_try_init(|| ask(client, backend)).await.ok();
    let found = listed.and_then(|listed| listed.iter().find(|it| it.id == model));
    found.map(|it| it.facts.clone()).unwrap_or_default()
}

/// Reads the list that is at `pointer` in the answer from `url`.
pub(super) async fn read(
    client: &Client,
    url: Url,
    pointer: &str,
    model: fn(&Value) -> Option<ListedModel>,
) -> Result<Vec<ListedModel>, Failure> {
    let body = client.http().get_json(url).await?;
    match body.pointer(pointer).and_then(Value::as_array) {
        Some(list) => Ok(list.iter().filter_map(model).collect()),
        None => Err(client.http().not_an_answer(&body.to_string()).into()),
    }
}

/// For a server with one list of all its models: those whose names say that they draw, if any do.
pub(super) async fn among_all(
    client: &Client,
    draws: fn(&str) -> bool,
) -> Result<Vec<ListedModel>, Failure> {
    let all = Discovery::run(client.http(), client.connection(), true).await?;
    let names = || all.models.iter().map(|model| model.id.as_str());
    let some_do = names().any(draws);
    let drawing = names().filter(|name| !some_do || draws(name));
    Ok(drawing.map(ListedModel::named).collect())
}
