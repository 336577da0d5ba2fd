//! What the plugin's views remember between calls, such as the page that is open, stored as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, player};

/// It is the default until something has been saved.
pub fn load<T: Default + DeserializeOwned>() -> Result<T> {
    match player::view_state().as_str() {
        "" => Ok(T::default()),
        state => Ok(serde_json::from_str(state)?),
    }
}

pub fn save(state: &impl Serialize) -> Result<()> {
    player::set_view_state(&serde_json::to_string(state)?)
}
