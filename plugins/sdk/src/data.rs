//! The plugin's own play state, stored as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::bindings::footlight::plugin::data as host;
pub use crate::bindings::footlight::plugin::data::{Stored, scan, scan_back};

pub fn get<T: DeserializeOwned>(key: &str) -> Result<Option<T>> {
    host::get(key)?.map(|stored| stored.parse()).transpose()
}

pub fn set(key: &str, value: &impl Serialize) -> Result<()> {
    host::set(key, Some(&serde_json::to_string(value)?))
}

/// Sets a value that [`crate::search::rank_data`] finds by the words of `text`.
pub fn set_searchable(key: &str, value: &impl Serialize, text: &str) -> Result<()> {
    host::set_searchable(key, &serde_json::to_string(value)?, text)
}

pub fn remove(key: &str) -> Result<()> {
    host::set(key, None)
}

impl Stored {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.value)?)
    }
}
