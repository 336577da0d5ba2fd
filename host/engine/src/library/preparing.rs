//! Using the time in which the player looks at the library.

use crate::story::Story;
use crate::{Library, Result};

impl Library {
    /// Loads what the latest story will need, so that it opens with its panels and suggestions. One
    /// thing at a time, which leaves a core for the screen.
    pub async fn prepare_latest_story(&self) -> Result<()> {
        let Some(latest) = self.stories().await?.into_iter().next() else {
            return Ok(());
        };
        let story = Story::load(self, latest.id).await?;
        for choice in story.authored.composition.active() {
            self.loader().load(&choice.plugin).await?;
        }
        tokio::task::spawn_blocking(footlight_models::load_tokenizer);
        Ok(())
    }
}
