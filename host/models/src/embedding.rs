//! Embeddings, in the formats that have them.

use std::time::Duration;

use serde::Deserialize;

use crate::{Client, ModelError, Profile, complaint::Failure};

/// Gemini takes no more at once.
const MAX_BATCH: usize = 100;

impl Client {
    /// A vector for each text, all of one length, from the profile's model.
    pub async fn embed(
        &self,
        profile: &Profile,
        texts: &[String],
        patience: Duration,
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let (http, named) = (self.http(), profile.model_name());
        let ask = async {
            // A player may be waiting, so the server is asked nothing that is not needed.
            let model = match named {
                Some(model) => model.to_owned(),
                None => self.discover(true).await?.only_model(http)?.to_owned(),
            };
            let mut vectors = Vec::new();
            for batch in texts.chunks(MAX_BATCH) {
                vectors.extend(self.embed_batch(&model, batch).await?);
            }
            let length = vectors.first().map_or(0, Vec::len);
            let is_even = |vector: &Vec<f32>| length > 0 && vector.len() == length;
            match vectors.len() == texts.len() && vectors.iter().all(is_even) {
                true => Ok(vectors),
                false => Err(Failure::from(
                    http.not_an_answer("it did not give one embedding for each text"),
                )),
            }
        };
        let late = format!("it gave no embeddings within {} s", patience.as_secs());
        let answered = tokio::time::timeout(patience, ask).await;
        let answered = answered.map_err(|_| http.unreachable(&late))?;
        answered.map_err(|failure| failure.explain(http, named))
    }

    async fn embed_batch(&self, model: &str, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        let format = self.connection().format;
        let (http, wire) = (self.http(), format.wire());
        let request = wire.embedding(http.address(), model, texts);
        let (url, body) = request.ok_or(ModelError::NoEmbeddings { format })?;
        let response = http.post_json(url, body.to_string()).await?;
        let answer = http.read_json(response).await?;
        let vector = |vector| Vec::deserialize(vector).unwrap_or_default();
        Ok(wire.vectors(&answer).into_iter().map(vector).collect())
    }
}
