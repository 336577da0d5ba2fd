//! Pausing a plugin that keeps failing.

use std::collections::HashMap;

use footlight_sandbox::contract::Error;
use footlight_sandbox::{Export, Failure};
use footlight_story::PluginId;
use parking_lot::Mutex;

/// Faults in a row are counted by export, so that one that works does not excuse one that never does.
#[derive(Default)]
pub(crate) struct Health(Mutex<HashMap<PluginId, HashMap<Export, u32>>>);

impl Health {
    pub const LIMIT: u32 = 3;

    /// Returns whether this is the fault that pauses the plugin.
    pub fn record(&self, plugin: &PluginId, export: Export, failure: Option<&Failure>) -> bool {
        let mut faults = self.0.lock();
        let count = faults
            .entry(plugin.clone())
            .or_default()
            .entry(export)
            .or_default();
        match failure {
            None => *count = 0,
            Some(Failure::Error(Error::Model(_) | Error::Network(_) | Error::Refused(_))) => {
                return false;
            }
            Some(_) => *count += 1,
        }
        *count == Self::LIMIT
    }

    pub fn is_paused(&self, plugin: &PluginId) -> bool {
        let faults = self.0.lock();
        faults
            .get(plugin)
            .is_some_and(|counts| counts.values().any(|n| *n >= Self::LIMIT))
    }

    pub fn resume(&self, plugin: &PluginId) {
        self.0.lock().remove(plugin);
    }
}
