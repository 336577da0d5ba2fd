//! The plugin's own play state, stored as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::bindings::footlight::plugin::data as host;
pub use crate::bindings::footlight::plugin::data::{Stored, scan, scan_back};

pub fn get<T: DeserializeOwned>(key: &str) -> Result<Option<T>> {
    host::get(key)?.map(|stored| stored.parse()).transpose()
}

/// The same for a value whose form changed in version `since` of the plugin. One that an earlier
/// version wrote goes through `convert`.
///
/// ```ignore
/// let purse = data::get_converted("purse", "2.0.0", |old| Ok(Purse { gold: old.parse()? }))?;
/// ```
pub fn get_converted<T: DeserializeOwned>(
    key: &str,
    since: &str,
    convert: impl FnOnce(Stored) -> Result<T>,
) -> Result<Option<T>> {
    let read = |stored: Stored| match stored.is_older_than(since) {
        true => convert(stored),
        false => stored.parse(),
    };
    host::get(key)?.map(read).transpose()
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

    /// Whether a version before this one wrote it. 1.9 is before 1.10, and 2.0-beta counts as 2.
    pub fn is_older_than(&self, version: &str) -> bool {
        numbers(&self.version) < numbers(version)
    }
}

fn numbers(version: &str) -> Vec<u64> {
    let release = version.trim_start_matches('v').split(['-', '+']).next();
    let parts = release.unwrap_or_default().split('.');
    let mut numbers: Vec<u64> = parts.map_while(|part| part.parse().ok()).collect();
    while numbers.pop_if(|last| *last == 0).is_some() {}
    numbers
}
