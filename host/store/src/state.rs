//! Reading and writing the fields of play state.

use std::ops::Range;

use footlight_story::{Direction, Key, Owner, PluginId, RecordId, Space, Table, TurnId, Write};
use serde_json::{Value, json};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::index::Indexer;
use crate::{Point, ROWS, Result, Store, StoreError};

/// Where a write falls among those of its turn.
#[derive(Clone, Copy)]
pub(crate) enum Phase<'a> {
    Correction,
    Turn,
    /// Results are ordered by plugin, so that the order in which they arrived never matters.
    Result(&'a PluginId, u32),
}

/// The owners of the fields of chapters, badges and illustrations. No plugin can have these ids.
pub(crate) const CHAPTERS: &str = "#chapters";
pub(crate) const BADGES: &str = "#badges";
pub(crate) const ILLUSTRATIONS: &str = "#illustrations";

/// A column of the write that holds for field `f` in story `?1` as of depth `?2`: one index seek,
/// however long the story.
macro_rules! current {
    ($column:literal) => {
        concat!(
            "(SELECT w.",
            $column,
            " FROM writes w CROSS JOIN path p
                ON p.story = ?1 AND p.depth = w.depth AND p.turn = w.turn
              WHERE w.field = f.id AND w.depth <= ?2
              ORDER BY w.depth DESC, w.turn DESC, w.phase DESC, w.plugin DESC, w.step DESC LIMIT 1)"
        )
    };
}
pub(crate) use current;

/// One statement, since a turn makes many of these reads. It has no row if turn `?8` is off the path.
macro_rules! stored_values {
    ($order:literal) => {
        concat!(
            "SELECT (SELECT json_group_array(json_array(record, json(value))) FROM (SELECT f.record, ",
            current!("value"),
            " AS value FROM fields f
             WHERE f.story = ?1 AND f.owner = ?3 AND f.kind = ?7
               AND f.record >= ?4 AND f.record < ?5 AND value IS NOT NULL
             ORDER BY f.record ",
            $order,
            " LIMIT ?6)) FROM path WHERE story = ?1 AND depth = ?2 AND turn = ?8"
        )
    };
}

/// A space's `owner` and `kind` in the table of fields.
pub(crate) fn columns(space: &Space) -> (&str, String) {
    match space {
        Space::Shared(table) => ("", json!(table).as_str().unwrap_or_default().to_owned()),
        Space::Plugin(owner) => (owner.plugin.as_str(), owner.character.0.clone()),
        Space::Chapters => (CHAPTERS, String::new()),
        Space::Badges => (BADGES, String::new()),
        Space::Illustrations => (ILLUSTRATIONS, String::new()),
    }
}

#[derive(sqlx::FromRow)]
pub(crate) struct WriteRow {
    owner: String,
    kind: String,
    record: String,
    name: String,
    value: Option<Json<Value>>,
}

impl WriteRow {
    pub fn decode(self) -> Result<Write> {
        let space = match self.owner.as_str() {
            CHAPTERS => Space::Chapters,
            BADGES => Space::Badges,
            ILLUSTRATIONS => Space::Illustrations,
            "" => Space::Shared(serde_json::from_value::<Table>(self.kind.into())?),
            _ => Space::Plugin(Owner {
                plugin: serde_json::from_value(self.owner.into())?,
                character: RecordId(self.kind),
            }),
        };
        Ok(Write {
            key: Key {
                space,
                record: self.record,
                field: self.name,
            },
            value: self.value.map_or(Value::Null, |value| value.0),
        })
    }
}

impl Store {
    /// Every field of shared state that the path to `at` has set or cleared.
    pub async fn shared_state(&self, at: Point) -> Result<Vec<Write>> {
        let mut db = self.read_at(at).await?;
        let rows: Vec<WriteRow> = sqlx::query_as(concat!(
            "SELECT f.owner, f.kind, f.record, f.name, last.value
             FROM fields f CROSS JOIN writes last ON last.id = ",
            current!("id"),
            " WHERE f.story = ?1 AND f.owner = ''"
        ))
        .bind(at.story.0)
        .bind(at.depth)
        .fetch_all(&mut *db)
        .await?;
        rows.into_iter().map(WriteRow::decode).collect()
    }

    /// The values at `at` in a space that stays on disk, with keys in a range.
    pub async fn stored(
        &self,
        at: Point,
        space: &Space,
        keys: &Range<String>,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<(String, Value)>> {
        let (owner, kind) = columns(space);
        let Json(values) = sqlx::query_scalar(match direction {
            Direction::Forward => stored_values!("ASC"),
            Direction::Backward => stored_values!("DESC"),
        })
        .bind(at.story.0)
        .bind(at.depth)
        .bind(owner)
        .bind(&keys.start)
        .bind(&keys.end)
        .bind(limit)
        .bind(kind)
        .bind(at.turn.0)
        .fetch_optional(&self.readers)
        .await?
        .ok_or(StoreError::Moved)?;
        Ok(values)
    }
}

/// The corrections of a turn, or else its own writes.
pub(crate) async fn of_turn(
    db: &mut SqliteConnection,
    turn: TurnId,
    corrections: bool,
) -> Result<Vec<Write>> {
    let rows: Vec<WriteRow> = sqlx::query_as(
        "SELECT f.owner, f.kind, f.record, f.name, w.value
         FROM writes w JOIN fields f ON f.id = w.field WHERE w.turn = ? AND w.phase = ?",
    )
    .bind(turn.0)
    .bind(u8::from(!corrections))
    .fetch_all(db)
    .await?;
    rows.into_iter().map(WriteRow::decode).collect()
}

/// A write, with where it falls in its story.
pub(crate) type PlacedWrite<'a> = (Point, Phase<'a>, &'a Write);

/// Stores writes of one story in a few statements. No two in one place may have the same key.
pub(crate) async fn insert(db: &mut SqliteConnection, writes: &[PlacedWrite<'_>]) -> Result<()> {
    for writes in writes.chunks(ROWS * 16) {
        let story = writes[0].0.story;
        let rows = Value::from_iter(writes.iter().map(row)).to_string();
        sqlx::query(
            "INSERT OR IGNORE INTO fields (story, owner, kind, record, name)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)",
        )
        .bind(story.0)
        .bind(&rows)
        .execute(&mut *db)
        .await?;
        let last = sqlx::query(
            "INSERT INTO writes (field, value, depth, turn, phase, plugin, step)
             SELECT f.id, r.value ->> 4, r.value ->> 5, unhex(r.value ->> 6), r.value ->> 7,
                    r.value ->> 8, r.value ->> 9
             FROM json_each(?) r CROSS JOIN fields f
               ON f.story = ? AND f.owner = r.value ->> 0 AND f.kind = r.value ->> 1
              AND f.record = r.value ->> 2 AND f.name = r.value ->> 3",
        )
        .bind(&rows)
        .bind(story.0)
        .execute(&mut *db)
        .await?
        .last_insert_rowid();
        // They were given consecutive ids, in order.
        let ids = last + 1 - writes.len() as i64..;
        let numbered = Vec::from_iter(ids.zip(writes.iter().map(|placed| placed.2)));
        Indexer::new(story).add_data(db, &numbered).await?;
    }
    Ok(())
}

fn row((at, phase, Write { key, value }): &PlacedWrite) -> Value {
    let (owner, kind) = columns(&key.space);
    let value = (!value.is_null()).then(|| value.to_string());
    let (phase, plugin, step) = match *phase {
        Phase::Correction => (0, "", 0),
        Phase::Turn => (1, "", 0),
        Phase::Result(plugin, step) => (2, plugin.as_str(), step),
    };
    let turn = at.turn.to_string();
    json!([
        owner, kind, key.record, key.field, value, at.depth, turn, phase, plugin, step
    ])
}
