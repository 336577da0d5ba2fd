//! Adding turns to the tree.

use footlight_story::{StoryId, Turn, TurnId, TurnKind};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::path::{self, PointRow};
use crate::state::{self, Phase};
use crate::{Point, Result, Store, entries, navigation, now};

/// The last played turn and what came after it: what a retry sets aside.
pub struct LastPlayed {
    pub parent: Point,
    pub first_attempt: TurnId,
    /// From the played turn to the head, with their entries and corrections only.
    pub turns: Vec<Turn>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct TurnRow {
    #[sqlx(flatten)]
    pub point: PointRow,
    pub kind: String,
    pub first_attempt: Uuid,
}

impl Store {
    /// Adds a turn under `parent`, which is the head or, for a retry, one of its ancestors,
    /// and makes it the head. Returns it with the story's new revision.
    pub async fn commit(&self, head: Point, parent: Point, turn: &Turn) -> Result<(Point, i64)> {
        let mut write = self.write_at(head).await?;
        if parent != head {
            navigation::leave(&mut write, head, parent.depth + 1).await?;
        }
        let point = insert(&mut write, head.story, Some(parent), turn).await?;
        sqlx::query("UPDATE stories SET played_at = ? WHERE id = ?")
            .bind(now())
            .bind(head.story.0)
            .execute(&mut *write)
            .await?;
        let revision = path::revise(&mut write, head.story).await?;
        write.commit().await?;
        Ok((point, revision))
    }

    pub async fn last_played(&self, head: Point) -> Result<Option<LastPlayed>> {
        let mut db = self.read_at(head).await?;
        let Some((played, first_attempt)) = last_played(&mut db, head).await? else {
            return Ok(None);
        };
        let rows: Vec<TurnRow> = sqlx::query_as(
            "SELECT t.* FROM path p CROSS JOIN turns t ON t.id = p.turn
             WHERE p.story = ? AND p.depth BETWEEN ? AND ? ORDER BY p.depth",
        )
        .bind(head.story.0)
        .bind(played.depth)
        .bind(head.depth)
        .fetch_all(&mut *db)
        .await?;
        let mut turns = Vec::new();
        for row in rows {
            let id = Point::from(row.point).turn;
            turns.push(Turn {
                id,
                entries: entries::of_turn(&mut db, id).await?,
                corrections: state::corrections(&mut db, id).await?,
                ..Turn::new(parse_kind(&row.kind))
            });
        }
        Ok(Some(LastPlayed {
            parent: path::up_to(&mut db, head.story, played.depth - 1).await?,
            first_attempt,
            turns,
        }))
    }
}

/// The deepest played turn on the path, and its first attempt.
pub(crate) async fn last_played(
    db: &mut SqliteConnection,
    head: Point,
) -> Result<Option<(Point, TurnId)>> {
    let row: Option<TurnRow> = sqlx::query_as(
        "SELECT t.* FROM path p CROSS JOIN turns t ON t.id = p.turn
         WHERE p.story = ? AND p.depth <= ? AND t.kind = 'played' ORDER BY p.depth DESC LIMIT 1",
    )
    .bind(head.story.0)
    .bind(head.depth)
    .fetch_optional(db)
    .await?;
    Ok(row.map(|row| (row.point.into(), TurnId(row.first_attempt))))
}

/// Stores a turn and puts it at the end of the path, which must end at `parent`.
pub(crate) async fn insert(
    db: &mut SqliteConnection,
    story: StoryId,
    parent: Option<Point>,
    turn: &Turn,
) -> Result<Point> {
    let mut point = Point {
        story,
        turn: turn.id,
        depth: parent.map_or(0, |parent| parent.depth + 1),
        length: parent.map_or(0, |parent| parent.length),
        words: parent.map_or(0, |parent| parent.words),
    };
    let words: Vec<u32> = turn.entries.iter().map(|entry| entry.words()).collect();
    for (entry, words) in turn.entries.iter().zip(&words) {
        if entry.position < point.length {
            point.words -= entries::words_at(db, story, entry.position).await?;
        }
        point.length = point.length.max(entry.position + 1);
        point.words += words;
    }

    sqlx::query(
        "INSERT INTO turns (id, story, parent, depth, kind, first_attempt, length, words, created_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(turn.id.0)
    .bind(story.0)
    .bind(parent.map(|parent| parent.turn.0))
    .bind(point.depth)
    .bind(kind_name(turn.kind))
    .bind(turn.retry_of.unwrap_or(turn.id).0)
    .bind(point.length)
    .bind(point.words)
    .bind(now())
    .execute(&mut *db)
    .await?;
    for (entry, words) in turn.entries.iter().zip(words) {
        entries::insert(db, point, entry, words).await?;
    }
    state::insert(db, point, Phase::Correction, &turn.corrections).await?;
    state::insert(db, point, Phase::Turn, &turn.writes).await?;
    path::extend_to(db, turn.id).await?;
    Ok(point)
}

fn kind_name(kind: TurnKind) -> &'static str {
    match kind {
        TurnKind::Opening => "opening",
        TurnKind::Played => "played",
        TurnKind::Continued => "continued",
        TurnKind::Corrected => "corrected",
    }
}

/// The schema allows no other names.
pub(crate) fn parse_kind(name: &str) -> TurnKind {
    match name {
        "opening" => TurnKind::Opening,
        "played" => TurnKind::Played,
        "continued" => TurnKind::Continued,
        _ => TurnKind::Corrected,
    }
}
