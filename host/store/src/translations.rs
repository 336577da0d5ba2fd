//! Translations of what has been on screen. They can all be made again.

use footlight_story::StoryId;
use sqlx::types::Json;

use crate::entries::id_at;
use crate::{Point, Result, Store, StoreError};

/// How many texts of views a story keeps, since those come and go without end.
const VIEW_TEXTS: u32 = 4_096;

pub struct Translation {
    pub key: blake3::Hash,
    /// The entry that has the text, or `None` for a view's.
    pub position: Option<u32>,
    pub text: String,
}

impl Store {
    /// Those that have been stored, each with its index in `keys`.
    pub async fn translations(
        &self,
        story: StoryId,
        keys: &[blake3::Hash],
    ) -> Result<Vec<(usize, String)>> {
        let rows: Vec<(u32, String)> = sqlx::query_as(
            "SELECT wanted.key, t.text FROM json_each(?) wanted
             CROSS JOIN translations t ON t.story = ? AND t.key = wanted.value",
        )
        .bind(listed(keys))
        .bind(story.0)
        .fetch_all(&self.readers)
        .await?;
        let found = rows.into_iter().map(|(index, text)| (index as usize, text));
        Ok(found.collect())
    }

    /// Each is erased with the turn that wrote its entry, and a view's with the turn at `at`.
    pub async fn add_translations(&self, at: Point, made: &[Translation]) -> Result<()> {
        if made.is_empty() {
            return Ok(());
        }
        let rows = made
            .iter()
            .map(|t| (t.key.to_string(), t.position, &t.text));
        let mut write = self.write().await?;
        let added = sqlx::query(concat!(
            "INSERT OR REPLACE INTO translations (story, key, turn, of_view, text)
             SELECT ?1, made.value ->> 0, coalesce((SELECT turn FROM entries WHERE id = ",
            id_at!("(made.value ->> 1)"),
            "), ?3), (made.value ->> 1) IS NULL, made.value ->> 2 FROM json_each(?4) made
             WHERE EXISTS (SELECT 1 FROM path WHERE story = ?1 AND depth = ?2 AND turn = ?3)"
        ))
        .bind(at.story.0)
        .bind(at.depth)
        .bind(at.turn.0)
        .bind(Json(Vec::from_iter(rows)))
        .execute(&mut *write)
        .await?;
        if added.rows_affected() == 0 {
            return Err(StoreError::Moved);
        }
        sqlx::query(
            "DELETE FROM translations WHERE id IN (
                 SELECT id FROM translations WHERE story = ? AND of_view
                 ORDER BY id DESC LIMIT -1 OFFSET ?)",
        )
        .bind(at.story.0)
        .bind(VIEW_TEXTS)
        .execute(&mut *write)
        .await?;
        Ok(write.commit().await?)
    }

    pub async fn remove_translations(&self, story: StoryId, keys: &[blake3::Hash]) -> Result<()> {
        sqlx::query(
            "DELETE FROM translations WHERE story = ? AND key IN (SELECT value FROM json_each(?))",
        )
        .bind(story.0)
        .bind(listed(keys))
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }
}

fn listed(keys: &[blake3::Hash]) -> Json<Vec<String>> {
    Json(keys.iter().map(ToString::to_string).collect())
}
