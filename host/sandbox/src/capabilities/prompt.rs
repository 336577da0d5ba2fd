//! Sizes and timing in prompts.

use super::Guest;
use crate::bindings::footlight::plugin::prompt::Host;
use crate::contract::{Block, Result};

/// The tokenizer has to load and the server has to be asked, but only once.
impl Host for Guest {
    async fn count_tokens(&mut self, text: String) -> u32 {
        self.clock.stopped_during(self.host.tokenizer()).await(&text)
    }

    async fn context_size(&mut self, role: String) -> Result<u32> {
        self.clock
            .stopped_during(self.host.context_size(&role))
            .await
    }

    async fn set_edition(&mut self, edition: u64) {
        self.host.set_edition(edition);
    }

    /// Each plugin that is asked has a clock of its own.
    async fn actor_blocks(&mut self) -> Result<Vec<Block>> {
        self.clock.stopped_during(self.host.actor_blocks()).await
    }

    async fn left_out(&mut self) -> Vec<String> {
        match self.sees_secrets() {
            true => self.host.left_out(),
            false => Vec::new(),
        }
    }
}
