//! Adding turns to the tree.

use std::collections::BTreeSet;

use foldhash::HashMap;
use footlight_story::{Entry, ImportedTurn, StoryId, Turn, TurnId, TurnKind};
use sqlx::{QueryBuilder, SqliteConnection};
use uuid::Uuid;

use crate::entries::Size;
use crate::path::{self, PointRow};
use crate::state::{self, Phase};
use crate::{
    AuthoredRecord, Point, ROWS, Result, Status, Store, authored, entries, marks, navigation, now,
    pictures,
};

/// The last played turn and what came after it: what a retry sets aside.
pub struct LastPlayed {
    pub parent: Point,
    pub first_attempt: TurnId,
    /// From the played turn to the head.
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
        self.commit_with(head, parent, turn, None).await
    }

    /// The same, with a picture that the turn refers to.
    pub async fn commit_with(
        &self,
        head: Point,
        parent: Point,
        turn: &Turn,
        picture: Option<&[u8]>,
    ) -> Result<(Point, i64)> {
        let mut write = self.write_at(head).await?;
        pictures::give_one(&mut write, head.story, picture).await?;
        match parent == head {
            true => marks::keep_undone(&mut write, head).await?,
            false => navigation::leave(&mut write, head, parent.depth + 1).await?,
        }
        let point = insert(&mut write, head.story, Some(parent), turn).await?;
        marks::follow(&mut write, head).await?;
        sqlx::query("UPDATE stories SET played_at = ? WHERE id = ?")
            .bind(now())
            .bind(head.story.0)
            .execute(&mut *write)
            .await?;
        let revision = path::revise(&mut write, head.story).await?;
        write.commit().await?;
        Ok((point, revision))
    }

    /// Adds imported turns under the head, with authored records that go with them.
    pub async fn import(
        &self,
        status: &Status,
        turns: Vec<ImportedTurn>,
        records: &[AuthoredRecord],
    ) -> Result<()> {
        let story = status.head.story;
        let mut write = self.write_at(status.head).await?;
        authored::revise(&mut write, story, status.authored_revision, records).await?;
        insert_imported(&mut write, status.head, turns).await?;
        marks::follow(&mut write, status.head).await?;
        path::revise(&mut write, story).await?;
        Ok(write.commit().await?)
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
            turns.push(read(&mut db, id, parse_kind(&row.kind)).await?);
        }
        Ok(Some(LastPlayed {
            parent: path::up_to(&mut db, head.story, played.depth - 1).await?,
            first_attempt,
            turns,
        }))
    }
}

pub(crate) async fn read(db: &mut SqliteConnection, id: TurnId, kind: TurnKind) -> Result<Turn> {
    Ok(Turn {
        id,
        entries: entries::of_turn(db, id).await?,
        corrections: state::of_turn(db, id, true).await?,
        writes: state::of_turn(db, id, false).await?,
        ..Turn::new(kind)
    })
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

/// A turn with its place in the tree.
pub(crate) struct Placed<'a> {
    pub turn: &'a Turn,
    pub point: Point,
    pub parent: Option<TurnId>,
    /// Of each of its entries.
    pub sizes: Vec<Size>,
    pub created_at: i64,
}

impl<'a> Placed<'a> {
    /// `size_before` gives the size of the entry before a position, on the path to `parent`. It is
    /// asked about [`positions_read`] alone.
    pub fn new(
        turn: &'a Turn,
        story: StoryId,
        parent: Option<Point>,
        size_before: impl Fn(u32) -> Size,
    ) -> Self {
        let before = parent.map_or(0, |parent| parent.length);
        let mut point = Point {
            story,
            turn: turn.id,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            length: before,
            words: parent.map_or(0, |parent| parent.words),
            imported: parent.and_then(|parent| parent.imported),
        };
        let (mut sizes, mut running, mut next) = (Vec::new(), 0, None);
        for entry in &turn.entries {
            // A run of entries counts on from the one before it, and a revision replaces words.
            if next != Some(entry.position) {
                running = size_before(entry.position).running;
            }
            if entry.position < before {
                point.words -= size_before(entry.position + 1).words;
            }
            let words = entry.words();
            running += if entry.hidden { 0 } else { entry.tokens };
            next = Some(entry.position + 1);
            point.length = point.length.max(entry.position + 1);
            point.words += words;
            sizes.push(Size { words, running });
        }
        Self {
            turn,
            point,
            parent: parent.map(|parent| parent.turn),
            sizes,
            created_at: now(),
        }
    }
}

/// The positions whose preceding entries decide a turn's sizes, under a path of this length.
pub(crate) fn positions_read(turn: &Turn, length: u32) -> BTreeSet<u32> {
    let around = |entry: &Entry| [entry.position, entry.position + 1];
    let positions = turn.entries.iter().flat_map(around);
    positions.filter(|position| *position <= length).collect()
}

/// Stores a turn and puts it at the end of the path, which must end at `parent`.
pub(crate) async fn insert(
    db: &mut SqliteConnection,
    story: StoryId,
    parent: Option<Point>,
    turn: &Turn,
) -> Result<Point> {
    let mut sizes = HashMap::default();
    if let Some(parent) = parent {
        for end in positions_read(turn, parent.length) {
            sizes.insert(end, entries::size_before(db, parent, end).await?);
        }
    }
    let size_before = |end| sizes.get(&end).copied().unwrap_or_default();
    let placed = Placed::new(turn, story, parent, size_before);
    let point = placed.point;
    insert_placed(db, &[placed]).await?;
    path::extend_to(db, turn.id).await?;
    Ok(point)
}

/// Stores every attempt at each turn, and extends the path, which must end at `head`, through
/// those that were shown.
pub(crate) async fn insert_imported(
    db: &mut SqliteConnection,
    mut head: Point,
    imported: Vec<ImportedTurn>,
) -> Result<()> {
    if imported.is_empty() {
        return Ok(());
    }
    let mut turns = Vec::new();
    for ImportedTurn { attempts, shown } in imported {
        let (mut first, last) = (None, attempts.len().saturating_sub(1));
        let attempt = |entries| {
            let turn = Turn::new(TurnKind::Played);
            let retry_of = first;
            first = first.or(Some(turn.id));
            Turn {
                entries,
                retry_of,
                ..turn
            }
        };
        turns.push((
            Vec::from_iter(attempts.into_iter().map(attempt)),
            shown.min(last),
        ));
    }

    let mut last = entries::size_before(db, head, head.length).await?;
    let mut placed = Vec::new();
    for (attempts, shown) in &turns {
        let (parent, before) = (head, last);
        for (index, turn) in attempts.iter().enumerate() {
            let mut attempt = Placed::new(turn, head.story, Some(parent), |_| before);
            attempt.point.imported = Some(attempt.point.depth);
            if index == *shown {
                head = attempt.point;
                last = attempt.sizes.last().copied().unwrap_or(before);
            }
            placed.push(attempt);
        }
    }
    insert_placed(db, &placed).await?;
    path::extend_to(db, head.turn).await
}

/// Stores turns with their entries, corrections and writes. Each must come after its parent.
pub(crate) async fn insert_placed(db: &mut SqliteConnection, turns: &[Placed<'_>]) -> Result<()> {
    for turns in turns.chunks(ROWS) {
        QueryBuilder::new(
            "INSERT INTO turns
             (id, story, parent, depth, kind, first_attempt, length, words, imported, created_at) ",
        )
        .push_values(turns, |mut row, placed| {
            let Placed { turn, point, .. } = placed;
            row.push_bind(turn.id.0)
                .push_bind(point.story.0)
                .push_bind(placed.parent.map(|parent| parent.0))
                .push_bind(point.depth)
                .push_bind(kind_name(turn.kind))
                .push_bind(turn.retry_of.unwrap_or(turn.id).0)
                .push_bind(point.length)
                .push_bind(point.words)
                .push_bind(point.imported)
                .push_bind(placed.created_at);
        })
        .build()
        .execute(&mut *db)
        .await?;
    }
    entries::insert(db, turns).await?;
    let mut writes = Vec::new();
    for Placed { turn, point, .. } in turns {
        let corrections = turn.corrections.iter();
        writes.extend(corrections.map(|write| (*point, Phase::Correction, write)));
        writes.extend(turn.writes.iter().map(|write| (*point, Phase::Turn, write)));
    }
    state::insert(db, &writes).await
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
