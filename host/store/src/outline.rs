//! The shape of a story's tree without its prose, and the prose of a few turns anywhere in it.

use footlight_story::{Entry, Mark, StoryId, TurnId, TurnKind};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::entries::EntryRow;
use crate::turns::parse_kind;
use crate::{MarkError, Point, Result, Store, marks, path};

pub struct Outline {
    /// In the order in which they were made, so each comes after its parent.
    pub turns: Vec<OutlinedTurn>,
    pub head: TurnId,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub struct OutlinedTurn {
    pub id: TurnId,
    pub parent: Option<TurnId>,
    pub kind: TurnKind,
    /// A turn and its retries share this.
    pub first_attempt: TurnId,
}

impl Store {
    pub async fn outline(&self, story: StoryId) -> Result<Outline> {
        let mut db = self.readers.begin().await?;
        let head = path::head(&mut db, story).await?.turn;
        let rows: Vec<(Uuid, Option<Uuid>, String, Uuid)> = sqlx::query_as(
            "SELECT id, parent, kind, first_attempt FROM turns WHERE story = ? ORDER BY rowid",
        )
        .bind(story.0)
        .fetch_all(&mut *db)
        .await?;
        let turns = rows
            .into_iter()
            .map(|(id, parent, kind, first)| OutlinedTurn {
                id: TurnId(id),
                parent: parent.map(TurnId),
                kind: parse_kind(&kind),
                first_attempt: TurnId(first),
            });
        Ok(Outline {
            turns: turns.collect(),
            head,
            marks: marks::all(&mut db, story).await?,
        })
    }

    /// The entries that each of these turns wrote, as it worded them.
    pub async fn written_by(&self, turns: &[TurnId]) -> Result<Vec<Vec<Entry>>> {
        #[derive(sqlx::FromRow)]
        struct Row {
            key: u32,
            #[sqlx(flatten)]
            entry: EntryRow,
        }
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT wanted.key, e.position, e.tokens, e.hidden, w.sent, w.scene, w.body
             FROM json_each(?) wanted CROSS JOIN entries e ON e.turn = unhex(wanted.value, '-')
             CROSS JOIN wordings w ON w.entry = e.id ORDER BY e.position",
        )
        .bind(Json(turns))
        .fetch_all(&self.readers)
        .await?;
        let mut written = vec![Vec::new(); turns.len()];
        for row in rows {
            written[row.key as usize].push(row.entry.into());
        }
        Ok(written)
    }

    /// Where the path stood with this entry's turn as its last, just before it went on.
    pub async fn turn_of(&self, head: Point, position: u32) -> Result<TurnId> {
        let mut db = self.read_at(head).await?;
        let next = origin(&mut db, head, position).await?.length;
        if next == head.length {
            return Ok(head.turn);
        }
        let depth = origin(&mut db, head, next).await?.depth;
        Ok(path::up_to(&mut db, head.story, depth - 1).await?.turn)
    }
}

/// The turn on the path that added the entry at a position.
pub(crate) async fn origin(db: &mut SqliteConnection, head: Point, position: u32) -> Result<Point> {
    let depth = sqlx::query_scalar(
        "SELECT e.depth FROM entries e CROSS JOIN path p
           ON p.story = e.story AND p.depth = e.depth AND p.turn = e.turn
         WHERE e.story = ? AND e.position = ? ORDER BY e.depth LIMIT 1",
    )
    .bind(head.story.0)
    .bind(position)
    .fetch_optional(&mut *db)
    .await?;
    path::up_to(db, head.story, depth.ok_or(MarkError::NoEntry(position))?).await
}
