//! Calling models.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Result;
pub use crate::bindings::footlight::plugin::models::*;

/// The JSON Schema of an object with just these properties, which is the form that strict servers
/// ask for.
pub fn object(properties: Value) -> Value {
    let required = Vec::from_iter(properties.as_object().into_iter().flat_map(|it| it.keys()));
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

impl Conversation {
    /// The whole of the next answer.
    pub fn text(&self) -> Result<(String, Finish)> {
        let mut text = String::new();
        loop {
            match self.next()? {
                Event::Text(more) => text += &more,
                Event::Withdrawn => text.clear(),
                Event::Tool(_) => {}
                Event::Done(finish) => return Ok((text, finish)),
            }
        }
    }

    /// The next answer, asked for by a JSON Schema but perhaps flawed in parts.
    pub fn loosely(&self, schema: &Value) -> Result<Value> {
        Ok(serde_json::from_str(
            &self.loose_json(&schema.to_string())?,
        )?)
    }

    /// The next answer, checked against a JSON Schema and read as a `T`.
    pub fn parse<T: DeserializeOwned>(&self, schema: &str) -> Result<T> {
        Ok(serde_json::from_str(&self.json(schema)?)?)
    }
}
