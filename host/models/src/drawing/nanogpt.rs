//! NanoGPT, which adds its own fields to OpenAI's route.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    Size::{self, Pixels},
    backend::{Backend, References},
    listing,
    order::Order,
    reply::{self, Reply},
};
use crate::{
    Client, ListedModel,
    complaint::Failure,
    json::{items, number, text},
};

const USUAL: Size = Pixels(1024, 1024);

pub(super) struct NanoGpt;

#[async_trait]
impl Backend for NanoGpt {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        // Some models have words for their sizes, which the profile's `extra` can give.
        let lists_no_pixels = order.facts.sizes.as_ref().is_some_and(Vec::is_empty);
        let has_size = !lists_no_pixels || order.profile.pictures.size.is_some();
        let mut body = json!({
            "model": order.model,
            "prompt": order.prompt,
            "size": has_size.then(|| order.frame.to_string()),
            "seed": order.seed,
        });
        match &order.references[..] {
            [] => {}
            [only] => body["imageDataUrl"] = only.data_url().into(),
            several => body["imageDataUrls"] = several.iter().map(|it| it.data_url()).collect(),
        }
        let response = order.post(order.route("images/generations"), body).await?;
        reply::read_usual(response).await
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let mut url = client.http().address().route("image-models");
        url.query_pairs_mut().append_pair("detailed", "true");
        listing::read(client, url, "/data", model).await
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        &[USUAL, Pixels(512, 512)]
    }

    fn references(&self, _model: &str) -> References {
        References::AsListed
    }
}

fn model(listed: &Value) -> Option<ListedModel> {
    let mut model = ListedModel::named(text(&listed["id"])?);
    let parameters = &listed["supported_parameters"];
    let sizes = items(&parameters["resolutions"]).iter();
    let sizes = sizes.filter_map(|size| text(size)?.parse().ok());
    let mut sizes = Vec::from_iter(sizes.filter(|size| matches!(size, Pixels(..))));
    sizes.sort_by_key(|&size| size != USUAL);
    model.facts.sizes = Some(sizes);
    if listed["capabilities"]["image_to_image"] == true {
        model.facts.references = number(parameters, "/max_input_images").unwrap_or(1);
    }
    Some(model)
}
