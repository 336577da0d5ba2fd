//! Anthropic's Messages format.

mod body;
mod events;

use serde_json::Value;
use url::Url;

use super::{Events, Wire};
use crate::{
    Request,
    address::Address,
    catalogue::{self, Page},
    plan::Plan,
};

pub(super) struct Anthropic;

impl Wire for Anthropic {
    fn chat_url(&self, address: &Address, _: &str) -> Url {
        address.route("messages")
    }

    fn body(&self, plan: &Plan, request: &Request) -> Value {
        body::body(plan, request)
    }

    fn sampler(&self, name: &'static str) -> Option<&'static str> {
        matches!(name, "temperature" | "top_p" | "top_k").then_some(name)
    }

    fn frame_events(&self, frame: &Value) -> Events {
        events::frame_events(frame)
    }

    fn whole_events(&self, message: &Value) -> Events {
        events::whole_events(message)
    }

    fn models_url(&self, address: &Address) -> Url {
        address.route("models")
    }

    fn page(&self, body: &Value) -> Option<Page> {
        catalogue::page(body)
    }

    fn embedding(&self, _: &Address, _: &str, _: &[String]) -> Option<(Url, Value)> {
        None
    }
}
