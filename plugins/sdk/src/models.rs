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

    /// The next answer, checked against a JSON Schema and read as a `T`.
    pub fn parse<T: DeserializeOwned>(&self, schema: &str) -> Result<T> {
        Ok(serde_json::from_str(&self.json(schema)?)?)
    }
}
