//! Recording what one model call used, however it ends.

use std::sync::Arc;

use footlight_models::{Resolved, Usage, count_tokens};
use footlight_store::ModelCall;
use footlight_story::PluginId;

use super::Run;
use crate::models::{Model, priced};

/// A request that has gone out. One that is dropped in mid-answer is still paid for, so its
/// tokens are then estimated.
pub(super) struct Tab {
    run: Arc<Run>,
    plugin: PluginId,
    pub model: Model,
    /// The prompt, by our count.
    pub estimate: u32,
    /// The text and reasoning so far.
    pub received: String,
}

impl Tab {
    pub fn open(run: Arc<Run>, plugin: PluginId, model: Model, estimate: u32) -> Self {
        Self {
            run,
            plugin,
            model,
            estimate,
            received: String::new(),
        }
    }

    /// Returns the usage as the server counted it, or else as estimated.
    pub fn settle(&mut self, reported: Option<Usage>) -> Usage {
        if let Some(usage) = &reported {
            self.model.scale.observe(self.estimate, usage.prompt);
        }
        let received = std::mem::take(&mut self.received);
        let usage = reported.unwrap_or_else(|| Usage {
            prompt: self.estimate,
            output: count_tokens(&received),
            ..Usage::default()
        });
        let Resolved { model, prices, .. } = &self.model.resolved;
        let call = ModelCall {
            story: self.run.story(),
            position: self.run.reply_position(),
            estimated: reported.is_none(),
            ..priced(model, *prices, usage)
        };
        self.run
            .services
            .library
            .activity()
            .model_call(&self.plugin, call);
        usage
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        if !self.received.is_empty() {
            self.settle(None);
        }
    }
}
