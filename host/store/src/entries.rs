//! Reading and writing entries.

use std::ops::Range;

use footlight_story::{Body, Entry, Scene, StoryId, TurnId};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::{Point, Result, Store};

#[derive(sqlx::FromRow)]
struct EntryRow {
    position: u32,
    tokens: u32,
    scene: Json<Scene>,
    body: Json<Body>,
}

impl From<EntryRow> for Entry {
    fn from(row: EntryRow) -> Self {
        Self {
            position: row.position,
            body: row.body.0,
            scene: row.scene.0,
            tokens: row.tokens,
        }
    }
}

impl Store {
    /// The entries at these positions, each in the wording that it has at `at`.
    pub async fn entries(&self, at: Point, positions: Range<u32>) -> Result<Vec<Entry>> {
        let mut db = self.read_at(at).await?;
        // Beside `max`, SQLite takes the other columns from the row that has the maximum.
        let rows: Vec<EntryRow> = sqlx::query_as(
            "SELECT e.position, e.tokens, e.scene, e.body, max(e.depth)
             FROM entries e CROSS JOIN path p
               ON p.story = e.story AND p.depth = e.depth AND p.turn = e.turn
             WHERE e.story = ? AND e.position >= ? AND e.position < ? AND e.depth <= ?
             GROUP BY e.position ORDER BY e.position",
        )
        .bind(at.story.0)
        .bind(positions.start)
        .bind(positions.end)
        .bind(at.depth)
        .fetch_all(&mut *db)
        .await?;
        Ok(rows.into_iter().map(Entry::from).collect())
    }
}

pub(crate) async fn of_turn(db: &mut SqliteConnection, turn: TurnId) -> Result<Vec<Entry>> {
    let rows: Vec<EntryRow> = sqlx::query_as(
        "SELECT position, tokens, scene, body FROM entries WHERE turn = ? ORDER BY position",
    )
    .bind(turn.0)
    .fetch_all(db)
    .await?;
    Ok(rows.into_iter().map(Entry::from).collect())
}

pub(crate) async fn words_at(
    db: &mut SqliteConnection,
    story: StoryId,
    position: u32,
) -> Result<u32> {
    Ok(sqlx::query_scalar(
        "SELECT e.words FROM entries e CROSS JOIN path p
           ON p.story = e.story AND p.depth = e.depth AND p.turn = e.turn
         WHERE e.story = ? AND e.position = ? ORDER BY e.depth DESC LIMIT 1",
    )
    .bind(story.0)
    .bind(position)
    .fetch_one(db)
    .await?)
}

pub(crate) async fn insert(
    db: &mut SqliteConnection,
    at: Point,
    entry: &Entry,
    words: u32,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO entries (story, position, depth, turn, tokens, words, scene, body)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(at.story.0)
    .bind(entry.position)
    .bind(at.depth)
    .bind(at.turn.0)
    .bind(entry.tokens)
    .bind(words)
    .bind(Json(&entry.scene))
    .bind(Json(&entry.body))
    .execute(db)
    .await?;
    Ok(())
}
