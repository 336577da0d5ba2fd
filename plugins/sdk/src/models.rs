//! Calling models.

use serde::de::DeserializeOwned;

use crate::Result;
pub use crate::bindings::footlight::plugin::models::*;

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
    pub fn loosely(&self, schema: &serde_json::Value) -> Result<serde_json::Value> {
        Ok(serde_json::from_str(
            &self.loose_json(&schema.to_string())?,
        )?)
    }

    /// The next answer, checked against a JSON Schema and read as a `T`.
    pub fn parse<T: DeserializeOwned>(&self, schema: &str) -> Result<T> {
        Ok(serde_json::from_str(&self.json(schema)?)?)
    }
}
