//! Recording what one model call used, however it ends.

use std::sync::Arc;

use footlight_models::{Answer, Usage, count_tokens};
use footlight_store::ModelCall;
use footlight_story::PluginId;

use super::Run;
use crate::models::Model;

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
    pub fn settle(mut self, answer: &Answer) -> Usage {
        if let Some(usage) = &answer.usage {
            self.model.scale.observe(self.estimate, usage.prompt);
        }
        self.record(answer.usage)
    }

    fn record(&mut self, reported: Option<Usage>) -> Usage {
        let received = std::mem::take(&mut self.received);
        let usage = reported.unwrap_or_else(|| Usage {
            prompt: self.estimate,
            output: count_tokens(&received),
            ..Usage::default()
        });
        let resolved = &self.model.resolved;
        let call = ModelCall {
            story: self.run.story(),
            position: self.run.reply_position(),
            model: resolved.model.clone(),
            sent: usage.prompt,
            cached: usage.cached,
            received: usage.output,
            cost: usage
                .cost
                .or(resolved.prices.map(|prices| prices.of(&usage))),
            estimated: reported.is_none(),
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
            self.record(None);
        }
    }
}
