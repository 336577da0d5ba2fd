//! A story's authored material, which is not on the timeline.

use footlight_story::{CharacterSheet, LoreEntry, RemovedLore, StoryId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{QueryBuilder, SqliteConnection};

use crate::{ROWS, Result, Store};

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

impl Authored for RemovedLore {
    const KIND: &'static str = "removed-lore";
}

/// An authored record of any kind, ready to be stored.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AuthoredRecord {
    kind: &'static str,
    id: String,
    /// `None` removes it.
    body: Option<String>,
}

impl AuthoredRecord {
    pub fn new<T: Authored>(record: &T) -> Result<Self> {
        Ok(Self {
            kind: T::KIND,
            id: record.id().to_owned(),
            body: Some(serde_json::to_string(record)?),
        })
    }

    /// Its kind and id.
    pub fn key(&self) -> (&'static str, &str) {
        (self.kind, &self.id)
    }

    /// Its JSON, unless it is a removal.
    pub fn body(&self) -> Option<&str> {
        self.body.as_deref()
    }

    pub fn removal<T: Authored>(id: &str) -> Self {
        Self {
            kind: T::KIND,
            id: id.to_owned(),
            body: None,
        }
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

    /// Adds, replaces and removes records together. Refused if another process has changed any
    /// since `revision`.
    pub async fn set_authored(
        &self,
        story: StoryId,
        revision: i64,
        records: &[AuthoredRecord],
    ) -> Result<()> {
        let mut write = self.write().await?;
        revise(&mut write, story, revision, records).await?;
        Ok(write.commit().await?)
    }
}

pub(crate) async fn revise(
    db: &mut SqliteConnection,
    story: StoryId,
    revision: i64,
    records: &[AuthoredRecord],
) -> Result<()> {
    let revised = sqlx::query(
        "UPDATE stories SET authored_revision = authored_revision + 1
         WHERE id = ? AND authored_revision = ?",
    )
    .bind(story.0)
    .bind(revision)
    .execute(&mut *db)
    .await?;
    match revised.rows_affected() {
        0 => Err(crate::StoreError::Moved),
        _ => insert(db, story, records).await,
    }
}

pub(crate) async fn insert(
    db: &mut SqliteConnection,
    story: StoryId,
    records: &[AuthoredRecord],
) -> Result<()> {
    let (kept, removed): (Vec<_>, Vec<_>) = records.iter().partition(|r| r.body.is_some());
    for record in removed {
        sqlx::query("DELETE FROM authored WHERE story = ? AND kind = ? AND id = ?")
            .bind(story.0)
            .bind(record.kind)
            .bind(&record.id)
            .execute(&mut *db)
            .await?;
    }
    for records in kept.chunks(ROWS) {
        QueryBuilder::new("INSERT INTO authored (story, kind, id, body) ")
            .push_values(records, |mut row, record| {
                row.push_bind(story.0)
                    .push_bind(record.kind)
                    .push_bind(&record.id)
                    .push_bind(&record.body);
            })
            .push(" ON CONFLICT DO UPDATE SET body = excluded.body")
            .build()
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
