//! A story's authored material, which is not on the timeline.

use footlight_story::{CharacterSheet, LoreEntry, StoryId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;

use crate::{Result, Store};

/// A kind of authored record.
pub trait Authored: Serialize + DeserializeOwned {
    const KIND: &'static str;

    /// Empty for a kind that a story has only one of.
    fn id(&self) -> &str {
        ""
    }
}

impl Authored for CharacterSheet {
    const KIND: &'static str = "character";

    fn id(&self) -> &str {
        &self.id.0
    }
}

impl Authored for LoreEntry {
    const KIND: &'static str = "lore";

    fn id(&self) -> &str {
        &self.id.0
    }
}

/// An authored record of any kind, ready to be stored.
pub struct AuthoredRecord {
    kind: &'static str,
    id: String,
    body: String,
}

impl AuthoredRecord {
    pub fn new<T: Authored>(record: &T) -> Result<Self> {
        Ok(Self {
            kind: T::KIND,
            id: record.id().to_owned(),
            body: serde_json::to_string(record)?,
        })
    }
}

impl Store {
    /// Every record of a kind, in the order in which they were first written.
    pub async fn authored<T: Authored>(&self, story: StoryId) -> Result<Vec<T>> {
        let bodies: Vec<String> = sqlx::query_scalar(
            "SELECT body FROM authored WHERE story = ? AND kind = ? ORDER BY rowid",
        )
        .bind(story.0)
        .bind(T::KIND)
        .fetch_all(&self.readers)
        .await?;
        let decode = |body: &String| Ok(serde_json::from_str(body)?);
        bodies.iter().map(decode).collect()
    }

    /// Adds or replaces a record. Refused if another process has changed any since `revision`.
    pub async fn set_authored(
        &self,
        story: StoryId,
        revision: i64,
        record: AuthoredRecord,
    ) -> Result<()> {
        let mut write = self.write().await?;
        let revised = sqlx::query(
            "UPDATE stories SET authored_revision = authored_revision + 1
             WHERE id = ? AND authored_revision = ?",
        )
        .bind(story.0)
        .bind(revision)
        .execute(&mut *write)
        .await?;
        if revised.rows_affected() == 0 {
            return Err(crate::StoreError::Moved);
        }
        insert(&mut write, story, &record).await?;
        Ok(write.commit().await?)
    }
}

pub(crate) async fn insert(
    db: &mut SqliteConnection,
    story: StoryId,
    record: &AuthoredRecord,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO authored (story, kind, id, body) VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET body = excluded.body",
    )
    .bind(story.0)
    .bind(record.kind)
    .bind(&record.id)
    .bind(&record.body)
    .execute(db)
    .await?;
    Ok(())
}
