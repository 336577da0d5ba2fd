//! Embeddings of entries. They are made in the order in which entries were written.

use footlight_story::{Entry, StoryId};
use sqlx::QueryBuilder;

use crate::entries::{self, EntryRow};
use crate::{Point, Result, Store};

/// Numbers the entries of a library in the order in which they were written. It is local to it.
pub type EntryId = i64;

#[derive(sqlx::FromRow)]
pub struct Embedded {
    pub entry: EntryId,
    pub passages: u32,
    /// One for each passage, one after another, as signed bytes.
    pub vectors: Vec<u8>,
}

#[derive(sqlx::FromRow)]
struct NumberedRow {
    id: EntryId,
    #[sqlx(flatten)]
    entry: EntryRow,
}

impl Store {
    /// What a model has made of the entries after `after`, in order.
    pub async fn embeddings(
        &self,
        story: StoryId,
        model: &str,
        after: EntryId,
    ) -> Result<Vec<Embedded>> {
        Ok(sqlx::query_as(
            "SELECT entry, passages, vectors FROM embeddings
             WHERE story = ? AND model = ? AND entry > ? ORDER BY entry",
        )
        .bind(story.0)
        .bind(model)
        .bind(after)
        .fetch_all(&self.readers)
        .await?)
    }

    /// The next entries that the model has not embedded, from anywhere in the tree.
    pub async fn unembedded(
        &self,
        story: StoryId,
        model: &str,
        limit: u32,
    ) -> Result<Vec<(EntryId, Entry)>> {
        let rows: Vec<NumberedRow> = sqlx::query_as(
            "SELECT id, position, tokens, hidden, sent, scene, body
             FROM entries NOT INDEXED CROSS JOIN wordings ON entry = id
             WHERE id > coalesce((SELECT max(entry) FROM embeddings WHERE story = ?1 AND model = ?2), 0)
               AND story = ?1 AND NOT hidden ORDER BY id LIMIT ?3",
        )
        .bind(story.0)
        .bind(model)
        .bind(limit)
        .fetch_all(&self.readers)
        .await?;
        let numbered = |row: NumberedRow| (row.id, row.entry.into());
        Ok(rows.into_iter().map(numbered).collect())
    }

    pub async fn add_embeddings(
        &self,
        story: StoryId,
        model: &str,
        embedded: &[Embedded],
    ) -> Result<()> {
        QueryBuilder::new(
            "INSERT OR IGNORE INTO embeddings (story, model, entry, passages, vectors) ",
        )
        .push_values(embedded, |mut row, embedded| {
            row.push_bind(story.0)
                .push_bind(model)
                .push_bind(embedded.entry)
                .push_bind(embedded.passages)
                .push_bind(&embedded.vectors);
        })
        .build()
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Of these entries, the first that are on the path before a position: each as its index in
    /// `ids` and its position.
    pub async fn on_path(
        &self,
        at: Point,
        ids: &[EntryId],
        before: u32,
        limit: u32,
    ) -> Result<Vec<(usize, u32)>> {
        let mut db = self.read_at(at).await?;
        entries::on_path(&mut db, at, ids, 0..before, false, limit).await
    }
}
