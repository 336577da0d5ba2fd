//! Recording what one model call used, however it ends.

use std::sync::Arc;

use footlight_models::{Resolved, Usage, count_tokens};
use footlight_store::ModelCall;
use footlight_story::PluginId;

use super::Run;
use crate::Library;
use crate::models::{Model, priced};

/// A request that has gone out. One that is dropped in mid-answer is still paid for, so its
/// tokens are then estimated.
pub(crate) struct Tab {
    library: Library,
    /// `None` for a call of the host's own, in no story.
    caller: Option<(Arc<Run>, PluginId)>,
    pub model: Model,
    /// The prompt, by our count.
    pub estimate: u32,
    /// The text and reasoning so far.
    pub received: String,
}

impl Tab {
    pub fn open(run: Arc<Run>, plugin: PluginId, model: Model, estimate: u32) -> Self {
        let mut tab = Self::apart(&run.services.library, model, estimate);
        tab.caller = Some((run, plugin));
        tab
    }

    pub fn apart(library: &Library, model: Model, estimate: u32) -> Self {
        Self {
            library: library.clone(),
            caller: None,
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
        let mut call = ModelCall {
            estimated: reported.is_none(),
            ..priced(model, *prices, usage)
        };
        match &self.caller {
            None => self.library.models().record(call),
            Some((run, plugin)) => {
                (call.story, call.position) = (run.story(), run.reply_position());
                self.library.activity().model_call(plugin, call);
            }
        }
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
