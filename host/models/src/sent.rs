//! Requests as they went out, for a caller that keeps a record, and reading one back.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

/// The fields of a body that the model reads, in any format, in the order that servers cache them.
const READ: [&str; 5] = [
    "tools",
    "system",
    "systemInstruction",
    "messages",
    "contents",
];

/// One attempt at a call. It has no headers, but see [`Secrets`](crate::Secrets).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sent {
    /// Without its query.
    pub url: String,
    pub body: Value,
    /// Why this attempt failed.
    pub error: Option<String>,
}

/// A message of a request, or its tools.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub role: String,
    pub text: String,
}

/// Gathers the attempts at one call. Clones share them.
#[derive(Clone, Default)]
pub struct Attempts(Arc<Mutex<Vec<Sent>>>);

impl Attempts {
    pub fn take(&self) -> Vec<Sent> {
        std::mem::take(&mut self.0.lock())
    }

    pub(crate) fn add(&self, url: &Url, body: Value) {
        self.0.lock().push(Sent {
            url: url.origin().ascii_serialization() + url.path(),
            body,
            error: None,
        });
    }

    pub(crate) fn fail(&self, error: &impl ToString) {
        if let Some(last) = self.0.lock().last_mut() {
            last.error = Some(error.to_string());
        }
    }
}

impl Sent {
    /// What the model reads, in order.
    pub fn parts(&self) -> Vec<Part> {
        let part = |role: &str, text| Part {
            role: role.to_owned(),
            text,
        };
        let mut parts = Vec::new();
        for (name, value) in READ
            .iter()
            .filter_map(|name| Some((*name, self.body.get(name)?)))
        {
            match (name, value) {
                ("tools", tools) => parts.push(part(name, format!("{tools:#}"))),
                ("messages" | "contents", Value::Array(messages)) => {
                    let role =
                        |message: &Value| message["role"].as_str().unwrap_or(name).to_owned();
                    parts.extend(messages.iter().map(|it| part(&role(it), words(it))));
                }
                (_, system) => parts.push(part("system", words(system))),
            }
        }
        parts
    }

    /// The rest of the body: the model, samplers, limits and extra fields.
    pub fn settings(&self) -> Value {
        let fields = self.body.as_object().into_iter().flatten();
        let rest = fields.filter(|(name, _)| !READ.contains(&name.as_str()));
        rest.map(|(name, value)| (name.clone(), value.clone()))
            .collect()
    }
}

/// The text in a message or a block, and as JSON what is not text, such as a tool call.
fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(blocks) => blocks.iter().map(words).collect(),
        Value::Object(fields) => {
            let mut text = String::new();
            for (name, field) in fields {
                match name.as_str() {
                    "role" | "type" | "cache_control" => {}
                    "content" | "parts" | "text" => text += &words(field),
                    _ => text += &format!("\n{name}: {field}\n"),
                }
            }
            text
        }
        other => other.to_string(),
    }
}
