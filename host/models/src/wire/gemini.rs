//! Google's Gemini format.

mod body;
mod events;

use serde_json::{Value, json};
use url::Url;

pub(crate) use self::events::usage;
use super::{Events, Wire};
use crate::{
    ListedModel, Request,
    address::Address,
    catalogue::{Facts, Page, Reasons},
    json::{items, size, text},
    plan::Plan,
};

pub(super) struct Gemini;

impl Wire for Gemini {
    fn chat_url(&self, address: &Address, model: &str) -> Url {
        let mut url = address.route(&format!("models/{}:streamGenerateContent", id(model)));
        url.query_pairs_mut().append_pair("alt", "sse");
        url
    }

    fn body(&self, plan: &Plan, request: &Request) -> Value {
        body::body(plan, request)
    }

    fn sampler(&self, name: &'static str) -> Option<&'static str> {
        match name {
            "temperature" | "seed" => Some(name),
            "top_p" => Some("topP"),
            "top_k" => Some("topK"),
            "frequency_penalty" => Some("frequencyPenalty"),
            "presence_penalty" => Some("presencePenalty"),
            _ => None,
        }
    }

    /// An error in mid-stream comes that way.
    fn has_bare_frames(&self) -> bool {
        true
    }

    fn frame_events(&self, frame: &Value) -> Events {
        events::events(frame)
    }

    /// A list of frames, from a proxy that dropped `alt=sse`.
    fn whole_events(&self, frames: &Value) -> Events {
        let mut all = Vec::new();
        for frame in items(frames) {
            all.extend(events::events(frame)?);
        }
        Ok(all)
    }

    fn models_url(&self, address: &Address) -> Url {
        let mut url = address.route("models");
        url.query_pairs_mut().append_pair("pageSize", "1000");
        url
    }

    fn page(&self, body: &Value) -> Option<Page> {
        let models = body["models"].as_array()?.iter().filter_map(|model| {
            Some(ListedModel {
                id: id(text(&model["name"])?).to_owned(),
                context: size(model, "/inputTokenLimit"),
                prices: None,
                facts: Facts {
                    max_output: size(model, "/outputTokenLimit"),
                    reasons: (model["thinking"] == true).then_some(Reasons::ByDefault),
                    ..Facts::default()
                },
            })
        });
        Some(Page {
            models: models.collect(),
            next: text(&body["nextPageToken"]).map(|token| ("pageToken", token.to_owned())),
        })
    }

    fn embedding(&self, address: &Address, model: &str, texts: &[String]) -> Option<(Url, Value)> {
        let model = format!("models/{}", id(model));
        let request = |text| json!({ "model": model, "content": { "parts": [{ "text": text }] } });
        let requests: Value = texts.iter().map(request).collect();
        let url = address.route(&format!("{model}:batchEmbedContents"));
        Some((url, json!({ "requests": requests })))
    }

    fn vectors<'a>(&self, body: &'a Value) -> Vec<&'a Value> {
        let embeddings = items(&body["embeddings"]).iter();
        embeddings.map(|embedding| &embedding["values"]).collect()
    }
}

pub(crate) fn id(model: &str) -> &str {
    model.strip_prefix("models/").unwrap_or(model)
}
