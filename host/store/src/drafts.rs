//! What the player has typed in a story and not yet played.

use footlight_story::StoryId;

use crate::{Result, Store};

impl Store {
    pub async fn unsent(&self, story: StoryId) -> Result<String> {
        let text = sqlx::query_scalar("SELECT text FROM drafts WHERE story = ?")
            .bind(story.0)
            .fetch_optional(&self.readers)
            .await?;
        Ok(text.unwrap_or_default())
    }

    /// Does nothing if the story has gone meanwhile.
    pub async fn keep_unsent(&self, story: StoryId, text: &str) -> Result<()> {
        sqlx::query("REPLACE INTO drafts (story, text) SELECT id, ? FROM stories WHERE id = ?")
            .bind(text)
            .bind(story.0)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }
}
