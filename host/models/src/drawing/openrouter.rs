//! OpenRouter's route for pictures.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    Size,
    backend::{Backend, References},
    listing,
    order::Order,
    reply::{self, Reply},
    size::TIERS,
};
use crate::{
    Client, ListedModel,
    complaint::Failure,
    json::{number, text},
};

pub(super) struct OpenRouter;

#[async_trait]
impl Backend for OpenRouter {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let references = order.references.iter();
        let references = Vec::from_iter(
            references
                .map(|it| json!({ "type": "image_url", "image_url": { "url": it.data_url() } })),
        );
        let body = json!({
            "model": order.model,
            "prompt": order.prompt,
            "aspect_ratio": order.frame.ratio(),
            "resolution": order.tier(),
            "seed": order.facts.takes_seed.then_some(order.seed),
            "input_references": (!references.is_empty()).then_some(references),
        });
        let response = order.post(order.route("images"), body).await?;
        reply::read_usual(response).await
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let url = client.http().address().route("images/models");
        listing::read(client, url, "/data", model).await
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        TIERS
    }

    fn references(&self, _model: &str) -> References {
        References::AsListed
    }
}

fn model(listed: &Value) -> Option<ListedModel> {
    let mut model = ListedModel::named(text(&listed["id"])?);
    let parameters = &listed["supported_parameters"];
    model.facts.references = number(parameters, "/input_references/max").unwrap_or(0);
    model.facts.takes_seed = parameters.get("seed").is_some();
    Some(model)
}
