//! The OpenAI chat format and its many imitations.

mod body;
mod events;

use serde_json::{Value, json};
use url::Url;

pub(crate) use self::events::cost;
pub(super) use self::{body::tool, events::call};
use super::{Events, Wire};
use crate::{
    Finish, Request,
    address::Address,
    answer::Event,
    catalogue::{self, Page},
    json::items,
    plan::Plan,
};

pub(super) struct OpenAi;

impl Wire for OpenAi {
    fn chat_url(&self, address: &Address, _: &str) -> Url {
        address.route("chat/completions")
    }

    fn body(&self, plan: &Plan, request: &Request) -> Value {
        body::body(plan, request)
    }

    fn sampler(&self, name: &'static str) -> Option<&'static str> {
        Some(name)
    }

    fn frame_events(&self, frame: &Value) -> Events {
        events::events(frame, "delta")
    }

    fn whole_events(&self, completion: &Value) -> Events {
        let mut events = events::events(completion, "message")?;
        if !completion["choices"].is_array() {
            return Ok(Vec::new());
        }
        events.push(Event::Finish(Finish::Stop));
        Ok(events)
    }

    fn models_url(&self, address: &Address) -> Url {
        address.route("models")
    }

    fn page(&self, body: &Value) -> Option<Page> {
        catalogue::page(body)
    }

    fn embedding(&self, address: &Address, model: &str, texts: &[String]) -> Option<(Url, Value)> {
        let body = json!({ "model": model, "input": texts });
        Some((address.route("embeddings"), body))
    }

    fn vectors<'a>(&self, body: &'a Value) -> Vec<&'a Value> {
        let mut items: Vec<_> = items(&body["data"]).iter().collect();
        items.sort_by_key(|item| item["index"].as_u64());
        items.into_iter().map(|item| &item["embedding"]).collect()
    }
}
