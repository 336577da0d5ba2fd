//! The settings that the manifest declares.

use serde::de::DeserializeOwned;

use crate::Result;
use crate::bindings::footlight::plugin::settings::{Value, all};

/// Reads the settings into a struct whose fields are named after them.
pub fn load<T: DeserializeOwned>() -> Result<T> {
    let fields = all().into_iter().map(|(key, value)| match value {
        Value::Toggle(on) => (key, serde_json::Value::from(on)),
        Value::Integer(number) => (key, number.into()),
        Value::Text(text) => (key, text.into()),
    });
    Ok(serde_json::from_value(fields.collect())?)
}
