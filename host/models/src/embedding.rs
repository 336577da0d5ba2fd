//! Embeddings, from an OpenAI-compatible `/embeddings`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use crate::complaint::Failure;
use crate::{Client, ModelError, Profile};

const ROUTE: &str = "embeddings";

#[derive(Deserialize)]
struct Answer {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Client {
    /// A vector for each text, all of one length, from the profile's model.
    pub async fn embed(
        &self,
        profile: &Profile,
        texts: &[String],
        patience: Duration,
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let (http, model) = (self.http(), profile.model_name());
        let ask = async {
            let body = json!({ "model": model, "input": texts }).to_string();
            let response = http.post_json(http.address().route(ROUTE), body).await?;
            let answer = Answer::deserialize(http.read_json(response).await?);
            let mut items = answer.map(|answer| answer.data).unwrap_or_default();
            items.sort_by_key(|item| item.index);
            let length = items.first().map_or(0, |item| item.embedding.len());
            let is_even = items.iter().all(|item| item.embedding.len() == length);
            match items.len() == texts.len() && length > 0 && is_even {
                true => Ok(items.into_iter().map(|item| item.embedding).collect()),
                false => Err(Failure::from(
                    http.not_an_answer("it did not give one embedding for each text"),
                )),
            }
        };
        let late = format!("it gave no embeddings within {} s", patience.as_secs());
        let answered = tokio::time::timeout(patience, ask).await;
        let answered = answered.map_err(|_| http.unreachable(&late))?;
        answered.map_err(|failure| failure.explain(http, model))
    }
}
