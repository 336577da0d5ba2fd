//! The four wire formats behind one interface. Nothing here does IO.
//!
//! Frames are read as loose JSON: servers give almost every field more than one type, and one
//! odd field must not cost the text beside it.

mod anthropic;
pub(crate) mod gemini;
mod ollama;
mod openai;

use serde_json::{Value, json};
use url::Url;

pub(crate) use self::openai::cost;
use crate::{
    Format, Request, address::Address, answer::Event, catalogue::Page, complaint::Complaint,
    plan::Plan,
};

pub(crate) type Events = Result<Vec<Event>, Complaint>;

pub(crate) trait Wire: Sync {
    fn chat_url(&self, address: &Address, model: &str) -> Url;

    /// The same inputs give the same bytes, so that a server can reuse its work.
    fn body(&self, plan: &Plan, request: &Request) -> Value;

    /// The format's name for a sampler, if it has that one.
    fn sampler(&self, name: &'static str) -> Option<&'static str>;

    /// Whether frames may come as JSON with no `data:` before it.
    fn has_bare_frames(&self) -> bool {
        false
    }

    fn frame_events(&self, frame: &Value) -> Events;

    /// For an answer that came all at once. Empty if `document` is not an answer.
    fn whole_events(&self, document: &Value) -> Events;

    fn models_url(&self, address: &Address) -> Url;

    /// `None` if this is not a list of models.
    fn page(&self, body: &Value) -> Option<Page>;

    /// Where to ask for embeddings, and the body to send. `None` if the format has none.
    fn embedding(&self, address: &Address, model: &str, texts: &[String]) -> Option<(Url, Value)>;

    /// Each text's embedding, in order.
    fn vectors<'a>(&self, body: &'a Value) -> Vec<&'a Value> {
        crate::json::items(&body["embeddings"]).iter().collect()
    }
}

impl Format {
    pub(crate) fn wire(self) -> &'static dyn Wire {
        match self {
            Format::OpenAi => &openai::OpenAi,
            Format::Anthropic => &anthropic::Anthropic,
            Format::Gemini => &gemini::Gemini,
            Format::Ollama => &ollama::Ollama,
        }
    }
}

/// Makes messages of lists of parts, under `field`. Neighbours of one role become one message,
/// which is how the results of parallel calls must be sent.
fn by_role(parts: Vec<(&str, Vec<Value>)>, field: &str) -> Value {
    let message = |run: &[(&str, Vec<Value>)]| {
        let parts: Vec<_> = run.iter().flat_map(|(_, parts)| parts).collect();
        json!({ "role": run[0].0, field: parts })
    };
    parts.chunk_by(|a, b| a.0 == b.0).map(message).collect()
}
