//! Reading and writing entries.

use std::ops::Range;

use footlight_story::{
    Badge, Body, Direction, Entry, Illustration, PictureStatus, Scene, Space, TurnId,
};
use jiff::civil::DateTime;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::types::Json;
use sqlx::{QueryBuilder, SqliteConnection};

use crate::index::Indexer;
use crate::turns::Placed;
use crate::{EntryId, Point, ROWS, Result, Store};

#[derive(sqlx::FromRow)]
pub(crate) struct EntryRow {
    position: u32,
    tokens: u32,
    hidden: bool,
    sent: Option<Json<DateTime>>,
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
            hidden: row.hidden,
            badges: Vec::new(),
            illustrations: Vec::new(),
            sent: row.sent.map(|sent| sent.0),
        }
    }
}

#[derive(Clone, Copy, Default, sqlx::FromRow)]
pub(crate) struct Size {
    pub words: u32,
    /// The tokens of the path up to the entry's end.
    pub running: u32,
}

/// The id of the entry that story `?1` has at a position as of depth `?2`.
macro_rules! id_at {
    ($position:literal) => {
        concat!(
            "(SELECT v.id FROM entries v CROSS JOIN path p
                ON p.story = ?1 AND p.depth = v.depth AND p.turn = v.turn
              WHERE v.story = ?1 AND v.position = ",
            $position,
            " AND v.depth <= ?2 ORDER BY v.depth DESC LIMIT 1)"
        )
    };
}
pub(crate) use id_at;

impl Store {
    /// The entries at these positions, each in the wording and with the badges and illustrations
    /// that it has at `at`.
    pub async fn entries(&self, at: Point, positions: Range<u32>) -> Result<Vec<Entry>> {
        let positions = positions.start..positions.end.min(at.length);
        let keys = Badge::prefix(positions.start)..Badge::prefix(positions.end);
        let positions = Vec::from_iter(positions);
        let all = |space| self.stored(at, space, &keys, Direction::Forward, u32::MAX);
        let (mut entries, badges, illustrations) = futures::try_join!(
            self.entries_at(at, &positions),
            all(&Space::Badges),
            all(&Space::Illustrations)
        )?;
        attach(&mut entries, badges, |entry, _, badge| {
            entry.badges.push(badge)
        })?;
        attach(
            &mut entries,
            illustrations,
            |entry, key, stored: Illustration| {
                if stored.status != PictureStatus::Removed {
                    entry.illustrations.push(Illustration { key, ..stored });
                }
            },
        )?;
        Ok(entries)
    }

    /// The same without those, for positions in any order, which the entries keep.
    pub async fn entries_at(&self, at: Point, positions: &[u32]) -> Result<Vec<Entry>> {
        let mut db = self.read_at(at).await?;
        let rows: Vec<EntryRow> = sqlx::query_as(concat!(
            "SELECT e.position, e.tokens, e.hidden, w.sent, w.scene, w.body
             FROM json_each(?3) wanted CROSS JOIN entries e ON e.id = ",
            id_at!("wanted.value"),
            " CROSS JOIN wordings w ON w.entry = e.id"
        ))
        .bind(at.story.0)
        .bind(at.depth)
        .bind(Json(positions))
        .fetch_all(&mut *db)
        .await?;
        Ok(rows.into_iter().map(Entry::from).collect())
    }

    /// The size of a run of entries, leaving out what later edits did to it.
    pub async fn tokens(&self, at: Point, positions: Range<u32>) -> Result<u32> {
        let mut db = self.read_at(at).await?;
        let start = size_before(&mut db, at, positions.start).await?;
        let end = size_before(&mut db, at, positions.end).await?;
        Ok(end.running.saturating_sub(start.running))
    }
}

/// Gives each value to the entry whose position its key starts with.
fn attach<T: DeserializeOwned>(
    entries: &mut [Entry],
    values: Vec<(String, Value)>,
    give: impl Fn(&mut Entry, String, T),
) -> Result<()> {
    for (key, value) in values {
        let index = entries.partition_point(|entry| Badge::prefix(entry.position) < key);
        if let Some(entry) = entries[..index].last_mut().filter(|it| !it.is_deleted()) {
            give(entry, key, serde_json::from_value(value)?);
        }
    }
    Ok(())
}

/// Of these entries, those that are on the path and have not been revised, as their indexes in
/// `ids` and their positions. It stops at `limit`.
pub(crate) async fn on_path(
    db: &mut SqliteConnection,
    at: Point,
    ids: &[EntryId],
    positions: Range<u32>,
    with_hidden: bool,
    limit: u32,
) -> Result<Vec<(usize, u32)>> {
    // As one value, since thousands of rows would each cross a channel.
    let Json(found) = sqlx::query_scalar(concat!(
        "SELECT json_group_array(json_array(key, position)) FROM (
             SELECT wanted.key, e.position
             FROM json_each(?3) wanted CROSS JOIN entries e ON e.id = wanted.value
             WHERE e.position >= ?4 AND e.position < ?5 AND e.hidden <= ?6 AND e.id = ",
        id_at!("e.position"),
        " LIMIT ?7)"
    ))
    .bind(at.story.0)
    .bind(at.depth)
    .bind(Json(ids))
    .bind(positions.start)
    .bind(positions.end)
    .bind(with_hidden)
    .bind(limit)
    .fetch_one(db)
    .await?;
    Ok(found)
}

pub(crate) async fn of_turn(db: &mut SqliteConnection, turn: TurnId) -> Result<Vec<Entry>> {
    let rows: Vec<EntryRow> = sqlx::query_as(
        "SELECT position, tokens, hidden, sent, scene, body
         FROM entries CROSS JOIN wordings ON entry = id WHERE turn = ? ORDER BY position",
    )
    .bind(turn.0)
    .fetch_all(db)
    .await?;
    Ok(rows.into_iter().map(Entry::from).collect())
}

/// The size of the last entry before a position, or zeros.
pub(crate) async fn size_before(db: &mut SqliteConnection, at: Point, end: u32) -> Result<Size> {
    let size = sqlx::query_as(concat!(
        "SELECT words, running FROM entries WHERE id = ",
        id_at!("?3 - 1")
    ))
    .bind(at.story.0)
    .bind(at.depth)
    .bind(end.min(at.length))
    .fetch_optional(db)
    .await?;
    Ok(size.unwrap_or_default())
}

/// Stores the turns' entries, and adds them to the search index.
pub(crate) async fn insert(db: &mut SqliteConnection, turns: &[Placed<'_>]) -> Result<()> {
    let mut entries = Vec::new();
    for placed in turns {
        let sized = placed.turn.entries.iter().zip(&placed.sizes);
        entries.extend(sized.map(|(entry, size)| (placed.point, entry, size)));
    }
    let Some((first, ..)) = entries.first() else {
        return Ok(());
    };
    let mut indexer = Indexer::new(first.story);
    for entries in entries.chunks(ROWS) {
        let last = QueryBuilder::new(
            "INSERT INTO entries (story, position, depth, turn, hidden, words, tokens, running) ",
        )
        .push_values(entries, |mut row, (at, entry, size)| {
            row.push_bind(at.story.0)
                .push_bind(entry.position)
                .push_bind(at.depth)
                .push_bind(at.turn.0)
                .push_bind(entry.hidden)
                .push_bind(size.words)
                .push_bind(entry.tokens)
                .push_bind(size.running);
        })
        .build()
        .execute(&mut *db)
        .await?
        .last_insert_rowid();
        let ids = last + 1 - entries.len() as i64..;
        let numbered: Vec<_> = ids.zip(entries).map(|(id, row)| (id, row.1)).collect();
        QueryBuilder::new("INSERT INTO wordings (entry, sent, scene, body) ")
            .push_values(&numbered, |mut row, (id, entry)| {
                row.push_bind(id)
                    .push_bind(entry.sent.map(Json))
                    .push_bind(Json(&entry.scene))
                    .push_bind(Json(&entry.body));
            })
            .build()
            .execute(&mut *db)
            .await?;
        indexer.add_entries(db, &numbered).await?;
    }
    Ok(())
}
