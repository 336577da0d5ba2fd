//! Pollinations, which takes the prompt in the address, or in a form if pictures go with it.

use async_trait::async_trait;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};
use url::Url;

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
    json::{self, items, number, text},
};

pub(super) struct Pollinations;

#[async_trait]
impl Backend for Pollinations {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let http = order.http();
        let response = match order.references.is_empty() {
            true => http.get(address(order)).await?,
            false => {
                let url = http.address().root_route("v1/images/edits");
                http.post_form(url, form(order)).await?
            }
        };
        reply::read_usual(response).await
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let url = client.http().address().root_route("image/models");
        listing::read(client, url, "", model).await
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        &[
            Pixels(1024, 1024),
            Pixels(1216, 832),
            Pixels(512, 512),
            Pixels(768, 512),
            Pixels(1536, 1536),
            Pixels(1920, 1280),
        ]
    }

    fn references(&self, _model: &str) -> References {
        References::AsListed
    }
}

fn address(order: &Order) -> Url {
    // An address would lose its line breaks, and the words on each side would join.
    let mut prompt = Vec::from_iter(order.prompt.split_whitespace()).join(" ");
    if ["models", ".", ".."].contains(&prompt.as_str()) {
        // As they stand, these name other routes.
        prompt.push(' ');
    }
    let mut url = order.http().address().root_route("image");
    if let Ok(mut path) = url.path_segments_mut() {
        path.push(&prompt);
    }
    let fields = json!({
        "model": order.model,
        "width": order.frame.width,
        "height": order.frame.height,
        "seed": order.seed,
        "negative_prompt": order.negative,
    });
    url.query_pairs_mut().extend_pairs(pairs(order, fields));
    url
}

fn form(order: &Order) -> Form {
    let size = order.frame.to_string();
    let fields =
        json!({ "model": order.model, "prompt": order.prompt, "size": size, "seed": order.seed });
    let mut form = Form::new();
    for (name, value) in pairs(order, fields) {
        form = form.text(name, value);
    }
    for reference in &order.references {
        let name = format!("reference.{}", reference.format.extensions_str()[0]);
        let file = Part::bytes(reference.bytes.to_vec()).file_name(name);
        let typed = file.mime_str(reference.format.to_mime_type());
        form = form.part("image", typed.expect("a picture's media type is valid"));
    }
    form
}

fn pairs(order: &Order, fields: Value) -> Vec<(String, String)> {
    let fields = order.fields(fields);
    let fields = fields.as_object().into_iter().flatten();
    Vec::from_iter(fields.map(|(name, value)| (name.clone(), json::arguments(value))))
}

/// The same list has its video models.
fn model(listed: &Value) -> Option<ListedModel> {
    let has = |key: &str, kind: &str| items(&listed[key]).iter().any(|it| it == kind);
    let mut model = ListedModel::named(text(&listed["name"])?);
    if has("input_modalities", "image") {
        model.facts.references = number(listed, "/max_reference_images").unwrap_or(1);
    }
    (!has("output_modalities", "video")).then_some(model)
}
