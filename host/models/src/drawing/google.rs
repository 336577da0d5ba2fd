//! Gemini's picture models, which answer on the route for text.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    Size,
    backend::{Backend, References},
    listing,
    order::Order,
    reply::{self, Reply, Source},
    size::TIERS,
};
use crate::{
    Client, ListedModel, ModelError,
    complaint::Failure,
    http::Http,
    json::{items, text},
    wire::gemini,
};

/// In the finish reasons that are the work of a filter.
const FILTERS: [&str; 5] = ["SAFETY", "PROHIBITED", "RECITATION", "BLOCKLIST", "SPII"];

pub(super) struct Google;

#[async_trait]
impl Backend for Google {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let pictures = order.references.iter().map(|it| {
            json!({ "inlineData": { "mimeType": it.format.to_mime_type(), "data": it.base64() } })
        });
        let parts = Value::from_iter(pictures.chain([json!({ "text": order.prompt })]));
        let body = json!({
            "contents": [{ "role": "user", "parts": parts }],
            "generationConfig": {
                "responseModalities": ["IMAGE"],
                "imageConfig": { "aspectRatio": order.frame.ratio(), "imageSize": order.tier() },
                "seed": order.seed,
            },
        });
        let route = format!("models/{}:generateContent", gemini::id(&order.model));
        let (response, http) = (order.post(order.route(&route), body).await?, order.http());
        reply::read(response, |answer| find(answer, http)).await
    }

    /// Imagen has another route, which Google is closing.
    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        listing::among_all(client, |name| name.contains("-image")).await
    }

    fn sizes(&self, model: &str) -> &'static [Size] {
        match model.contains("gemini-2") {
            true => &[],
            false => TIERS,
        }
    }

    fn references(&self, _model: &str) -> References {
        References::Usually(3)
    }
}

fn find(answer: &Value, http: &Http) -> Result<Option<Reply>, Failure> {
    let candidate = &answer["candidates"][0];
    // A model that thinks may sketch first.
    let parts = items(&candidate["content"]["parts"]).iter();
    let parts = parts.filter(|part| part["thought"] != true);
    let mut pictures = parts.clone().map(|part| &part["inlineData"]["data"]);
    if let Some(picture) = pictures.find_map(text) {
        return Ok(Some(Reply {
            source: Source::Text(picture.to_owned()),
            usage: gemini::usage(&answer["usageMetadata"]).unwrap_or_default(),
        }));
    }
    let blocked = text(&answer["promptFeedback"]["blockReason"]);
    let Some(reason) = blocked.or(text(&candidate["finishReason"])) else {
        return Ok(None);
    };
    let said = String::from_iter(parts.filter_map(|part| text(&part["text"])));
    let detail = http.quote(if said.is_empty() { reason } else { &said });
    let is_filtered = blocked.is_some() || FILTERS.iter().any(|word| reason.contains(word));
    Err(Failure::Final(match is_filtered {
        true => ModelError::PictureRefused { detail },
        false => ModelError::NothingDrawn { detail },
    }))
}
