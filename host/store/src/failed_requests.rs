//! Background work that the player asked for and that failed. Nothing in the story says that it is due.

use footlight_story::StoryId;

use crate::{Result, Store};

#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct FailedRequest {
    pub plugin: String,
    pub request: String,
    pub cause: String,
}

impl Store {
    pub async fn failed_requests(&self, story: StoryId) -> Result<Vec<FailedRequest>> {
        let query = sqlx::query_as(
            "SELECT plugin, request, cause FROM failed_requests WHERE story = ? ORDER BY plugin",
        );
        Ok(query.bind(story.0).fetch_all(&self.readers).await?)
    }

    /// They take the place of the story's earlier ones.
    pub async fn keep_failed_requests(&self, story: StoryId, all: &[FailedRequest]) -> Result<()> {
        let mut write = self.write().await?;
        sqlx::query("DELETE FROM failed_requests WHERE story = ?")
            .bind(story.0)
            .execute(&mut *write)
            .await?;
        for failed in all {
            sqlx::query("INSERT INTO failed_requests SELECT id, ?, ?, ? FROM stories WHERE id = ?")
                .bind(&failed.plugin)
                .bind(&failed.request)
                .bind(&failed.cause)
                .bind(story.0)
                .execute(&mut *write)
                .await?;
        }
        Ok(write.commit().await?)
    }
}
