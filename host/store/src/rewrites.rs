//! Entries as plugins have rewritten them for the model. They can all be made again.

use footlight_story::{Body, StoryId};
use sqlx::QueryBuilder;
use sqlx::types::Json;

use crate::{ROWS, Result, Store};

/// An entry's new body and its size, or `None` if it was left as it is.
pub type Rewrite = Option<(Body, u32)>;

impl Store {
    /// Those that have been stored under these keys.
    pub async fn rewrites(
        &self,
        story: StoryId,
        keys: &[blake3::Hash],
    ) -> Result<Vec<(blake3::Hash, Rewrite)>> {
        let rows: Vec<(u32, Json<Rewrite>)> = sqlx::query_as(
            "SELECT wanted.key, r.value FROM json_each(?) wanted
             CROSS JOIN rewrites r ON r.story = ? AND r.key = wanted.value",
        )
        .bind(Json(Vec::from_iter(keys.iter().map(ToString::to_string))))
        .bind(story.0)
        .fetch_all(&self.readers)
        .await?;
        Ok(rows
            .into_iter()
            .map(|(index, rewrite)| (keys[index as usize], rewrite.0))
            .collect())
    }

    pub async fn add_rewrites(
        &self,
        story: StoryId,
        made: &[(blake3::Hash, Rewrite)],
    ) -> Result<()> {
        for made in made.chunks(ROWS) {
            QueryBuilder::new("INSERT OR IGNORE INTO rewrites (story, key, value) ")
                .push_values(made, |mut row, (key, rewrite)| {
                    row.push_bind(story.0)
                        .push_bind(key.to_string())
                        .push_bind(Json(rewrite));
                })
                .build()
                .execute(self.writer().await?)
                .await?;
        }
        Ok(())
    }
}
