//! The variables that each template was last given. They may hold a story's secrets, so they are
//! kept in memory only.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::{Map, Value};

/// Bytes of JSON for one template.
const LARGEST: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Given(Mutex<HashMap<String, Vec<u8>>>);

impl Given {
    pub(crate) fn keep(&self, key: String, variables: &Value) {
        let json = serde_json::to_vec(variables).ok();
        match json.filter(|json| json.len() <= LARGEST) {
            Some(json) => self.0.lock().insert(key, json),
            None => self.0.lock().remove(&key),
        };
    }

    pub(super) fn last(&self, key: &str) -> Option<Map<String, Value>> {
        let json = self.0.lock().get(key)?.clone();
        serde_json::from_slice(&json).ok()
    }
}
