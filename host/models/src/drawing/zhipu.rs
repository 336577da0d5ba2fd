//! Zhipu's GLM-Image and CogView, in China and as Z.AI.

use async_trait::async_trait;
use serde_json::json;

use super::{
    Size::{self, Pixels},
    backend::Backend,
    order::Order,
    reply::{self, Reply},
};
use crate::{Client, ListedModel, complaint::Failure};

const GLM: &str = "glm-image";

pub(super) struct Zhipu;

#[async_trait]
impl Backend for Zhipu {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let size = order.frame.to_string();
        let body = json!({ "model": order.model, "prompt": order.prompt, "size": size });
        let response = order.post(order.route("images/generations"), body).await?;
        reply::read_usual(response).await
    }

    /// It has no route that lists them.
    async fn list(&self, _client: &Client) -> Result<Vec<ListedModel>, Failure> {
        Ok([GLM, "cogview-4-250304"].map(ListedModel::named).into())
    }

    fn sizes(&self, model: &str) -> &'static [Size] {
        match model.starts_with(GLM) {
            true => &[
                Pixels(1280, 1280),
                Pixels(1568, 1056),
                Pixels(1472, 1088),
                Pixels(1728, 960),
            ],
            false => &[
                Pixels(1024, 1024),
                Pixels(1344, 768),
                Pixels(1152, 864),
                Pixels(1440, 720),
            ],
        }
    }
}
