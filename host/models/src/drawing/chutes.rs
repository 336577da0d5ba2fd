//! Chutes, at its shared host for pictures or at one model's own.

use async_trait::async_trait;
use serde_json::json;

use super::{
    Size,
    backend::Backend,
    order::Order,
    reply::{self, Reply},
    size::DIFFUSION,
};
use crate::{Client, ListedModel, Profile, complaint::Failure};

pub(super) struct Chutes;

#[async_trait]
impl Backend for Chutes {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let body = json!({
            "model": order.named_model(),
            "prompt": order.prompt,
            "negative_prompt": order.negative,
            "width": order.frame.width,
            "height": order.frame.height,
            "seed": order.seed,
        });
        let response = order.post(order.route("generate"), body).await?;
        reply::read_usual(response).await
    }

    /// Its catalogue is on another host, and a connection speaks only to its own address.
    async fn list(&self, _client: &Client) -> Result<Vec<ListedModel>, Failure> {
        Ok(Vec::new())
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        DIFFUSION
    }

    fn needs_model(&self, _profile: &Profile) -> bool {
        false
    }

    fn route_fix(&self) -> &'static str {
        "Check the model's name. Some models have a host of their own: give that as the address."
    }
}
