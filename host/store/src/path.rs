//! The current path, and the checks that keep readers and writers on it.

use footlight_story::{StoryId, TurnId};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::{Result, Store, StoreError, Transaction};

/// A turn, as a place to read the story from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub story: StoryId,
    pub turn: TurnId,
    pub depth: u32,
    /// Entries on the path that ends here.
    pub length: u32,
    pub words: u32,
    /// The depth of the last imported turn on that path.
    pub imported: Option<u32>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct PointRow {
    story: Uuid,
    id: Uuid,
    depth: u32,
    length: u32,
    words: u32,
    imported: Option<u32>,
}

impl From<PointRow> for Point {
    fn from(row: PointRow) -> Self {
        Self {
            story: StoryId(row.story),
            turn: TurnId(row.id),
            depth: row.depth,
            length: row.length,
            words: row.words,
            imported: row.imported,
        }
    }
}

impl Store {
    /// The position after the last imported entry.
    pub async fn imported_length(&self, at: Point) -> Result<u32> {
        let Some(depth) = at.imported else {
            return Ok(0);
        };
        Ok(up_to(&mut *self.read_at(at).await?, at.story, depth)
            .await?
            .length)
    }

    /// A snapshot in which the path leads through `at`.
    pub(crate) async fn read_at(&self, at: Point) -> Result<Transaction> {
        let mut snapshot = self.readers.begin().await?;
        match up_to(&mut snapshot, at.story, at.depth).await? == at {
            true => Ok(snapshot),
            false => Err(StoreError::Moved),
        }
    }

    /// A write that goes ahead only if the head is still where the caller saw it.
    pub(crate) async fn write_at(&self, expected: Point) -> Result<Transaction> {
        let mut write = self.write().await?;
        match head(&mut write, expected.story).await? == expected {
            true => Ok(write),
            false => Err(StoreError::Moved),
        }
    }
}

pub(crate) async fn head(db: &mut SqliteConnection, story: StoryId) -> Result<Point> {
    up_to(db, story, u32::MAX).await
}

/// The deepest turn on the path that is no deeper than `depth`.
pub(crate) async fn up_to(db: &mut SqliteConnection, story: StoryId, depth: u32) -> Result<Point> {
    let row: Option<PointRow> = sqlx::query_as(
        "SELECT t.* FROM path p CROSS JOIN turns t ON t.id = p.turn
         WHERE p.story = (SELECT id FROM stories WHERE id = ? AND deleted_at IS NULL)
           AND p.depth <= ? ORDER BY p.depth DESC LIMIT 1",
    )
    .bind(story.0)
    .bind(depth)
    .fetch_optional(&mut *db)
    .await?;
    match row {
        Some(row) => Ok(row.into()),
        None => Err(crate::stories::absence(db, story).await?),
    }
}

/// Drops the part of the path from `depth` on.
pub(crate) async fn truncate(db: &mut SqliteConnection, story: StoryId, depth: u32) -> Result<()> {
    sqlx::query("DELETE FROM path WHERE story = ? AND depth >= ?")
        .bind(story.0)
        .bind(depth)
        .execute(db)
        .await?;
    Ok(())
}

/// Extends the path to a descendant of the head.
pub(crate) async fn extend_to(db: &mut SqliteConnection, turn: TurnId) -> Result<()> {
    sqlx::query(
        "WITH RECURSIVE chain AS (
             SELECT id, story, depth, parent FROM turns WHERE id = ?
             UNION ALL
             SELECT t.id, t.story, t.depth, t.parent FROM chain c JOIN turns t ON t.id = c.parent
             WHERE NOT EXISTS (SELECT 1 FROM path p WHERE p.story = t.story AND p.depth = t.depth)
         )
         INSERT INTO path (story, depth, turn) SELECT story, depth, id FROM chain",
    )
    .bind(turn.0)
    .execute(db)
    .await?;
    Ok(())
}

/// The depth of the last turn that the path shares with the way to `turn`, if the story has that.
pub(crate) async fn fork(
    db: &mut SqliteConnection,
    story: StoryId,
    turn: TurnId,
) -> Result<Option<u32>> {
    Ok(sqlx::query_scalar(
        "WITH RECURSIVE chain AS (
             SELECT id, depth, parent FROM turns WHERE id = ? AND story = ?
             UNION ALL
             SELECT t.id, t.depth, t.parent FROM chain c JOIN turns t ON t.id = c.parent
             WHERE NOT EXISTS (SELECT 1 FROM path WHERE turn = c.id)
         )
         SELECT min(depth) FROM chain",
    )
    .bind(turn.0)
    .bind(story.0)
    .fetch_one(db)
    .await?)
}

/// Has the path end at `turn`, whose way leaves it at the depth `fork`.
pub(crate) async fn switch(
    db: &mut SqliteConnection,
    story: StoryId,
    fork: u32,
    turn: TurnId,
) -> Result<()> {
    truncate(db, story, fork).await?;
    extend_to(db, turn).await
}

/// Records that play state changed, and returns the new revision.
pub(crate) async fn revise(db: &mut SqliteConnection, story: StoryId) -> Result<i64> {
    Ok(sqlx::query_scalar(
        "UPDATE stories SET play_revision = play_revision + 1 WHERE id = ? RETURNING play_revision",
    )
    .bind(story.0)
    .fetch_one(db)
    .await?)
}
