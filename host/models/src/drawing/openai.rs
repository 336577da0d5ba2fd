//! OpenAI's Images API, and servers that copy it.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    Size::{self, Pixels},
    backend::{Backend, References},
    listing,
    order::Order,
    reply::{self, Reply},
};
use crate::{Client, ListedModel, complaint::Failure};

pub(super) struct OpenAi;

#[async_trait]
impl Backend for OpenAi {
    /// `response_format` is left out, since the GPT models refuse it.
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let size = order.frame.to_string();
        let mut body = json!({ "model": order.model, "prompt": order.prompt, "size": size });
        let mut route = "images/generations";
        if !order.references.is_empty() {
            let images = order.references.iter();
            let images = images.map(|it| json!({ "image_url": it.data_url() }));
            (route, body["images"]) = ("images/edits", Value::from_iter(images));
        }
        let response = order.post(order.route(route), body).await?;
        reply::read_usual(response).await
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let draws = |name: &str| name.contains("image") || name.contains("dall-e");
        listing::among_all(client, draws).await
    }

    fn sizes(&self, model: &str) -> &'static [Size] {
        match model {
            "dall-e-2" => &[Pixels(1024, 1024), Pixels(512, 512), Pixels(256, 256)],
            "dall-e-3" => &[Pixels(1024, 1024), Pixels(1792, 1024)],
            _ => &[Pixels(1024, 1024), Pixels(1536, 1024)],
        }
    }

    fn references(&self, model: &str) -> References {
        References::Usually(if model.contains("gpt-image") { 4 } else { 0 })
    }
}
