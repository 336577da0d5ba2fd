//! A tree from its rows, in one query for each table.

use foldhash::HashMap;
use footlight_story::{JobWrites, StoryId, Tree, TreeTurn, Turn, TurnId};
use futures::TryStreamExt;
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::entries::EntryRow;
use crate::state::WriteRow;
use crate::turns::parse_kind;
use crate::{Result, marks, path};

#[derive(sqlx::FromRow)]
struct NodeRow {
    id: Uuid,
    parent: Option<Uuid>,
    kind: String,
    first_attempt: Uuid,
    is_imported: bool,
    created_at: i64,
    redo: Option<Uuid>,
    tip: Option<Uuid>,
}

#[derive(sqlx::FromRow)]
struct TurnEntry {
    turn: Uuid,
    #[sqlx(flatten)]
    entry: EntryRow,
}

#[derive(sqlx::FromRow)]
struct TurnWrite {
    turn: Uuid,
    phase: u8,
    plugin: String,
    step: u32,
    #[sqlx(flatten)]
    write: WriteRow,
}

impl From<NodeRow> for TreeTurn {
    fn from(row: NodeRow) -> Self {
        let turn = Turn {
            id: TurnId(row.id),
            retry_of: (row.first_attempt != row.id).then_some(TurnId(row.first_attempt)),
            ..Turn::new(parse_kind(&row.kind))
        };
        Self {
            imported: row.is_imported,
            created_at: row.created_at,
            redo: row.redo.map(TurnId),
            tip: row.tip.map(TurnId),
            ..Self::new(turn, row.parent.map(TurnId))
        }
    }
}

pub(crate) async fn tree(db: &mut SqliteConnection, story: StoryId) -> Result<Tree> {
    let head = path::head(db, story).await?.turn;
    let rows: Vec<NodeRow> = sqlx::query_as(
        "SELECT t.*, t.imported IS t.depth AS is_imported, v.redo, v.tip
         FROM turns t LEFT JOIN visits v ON v.turn = t.id WHERE t.story = ? ORDER BY t.rowid",
    )
    .bind(story.0)
    .fetch_all(&mut *db)
    .await?;
    let index: HashMap<Uuid, usize> = rows.iter().map(|row| row.id).zip(0..).collect();
    let index = |turn| index.get(&turn).copied().ok_or(sqlx::Error::RowNotFound);
    let mut turns = Vec::from_iter(rows.into_iter().map(TreeTurn::from));

    let mut entries = sqlx::query_as(
        "SELECT turn, position, tokens, hidden, sent, scene, body
         FROM entries CROSS JOIN wordings ON entry = id WHERE story = ? ORDER BY position",
    )
    .bind(story.0)
    .fetch(&mut *db);
    while let Some(TurnEntry { turn, entry }) = entries.try_next().await? {
        turns[index(turn)?].turn.entries.push(entry.into());
    }
    drop(entries);

    let results: Vec<(Uuid, String, u32, Uuid)> = sqlx::query_as(
        "SELECT turn, plugin, step, id FROM results WHERE story = ?
         ORDER BY plugin, depth, turn, step",
    )
    .bind(story.0)
    .fetch_all(&mut *db)
    .await?;
    for (turn, plugin, step, id) in results {
        turns[index(turn)?].results.push(JobWrites {
            id,
            plugin: serde_json::from_value(plugin.into())?,
            step,
            writes: Vec::new(),
        });
    }

    let mut writes = sqlx::query_as::<_, TurnWrite>(
        "SELECT w.turn, w.phase, w.plugin, w.step, f.owner, f.kind, f.record, f.name, w.value
         FROM fields f CROSS JOIN writes w ON w.field = f.id WHERE f.story = ? ORDER BY w.id",
    )
    .bind(story.0)
    .fetch(&mut *db);
    while let Some(row) = writes.try_next().await? {
        let node = &mut turns[index(row.turn)?];
        let list = match row.phase {
            0 => &mut node.turn.corrections,
            1 => &mut node.turn.writes,
            _ => {
                let wanted = (row.plugin.as_str(), row.step);
                let found = node
                    .results
                    .binary_search_by(|it| (it.plugin.as_str(), it.step).cmp(&wanted));
                &mut node.results[found.map_err(|_| sqlx::Error::RowNotFound)?].writes
            }
        };
        list.push(row.write.decode()?);
    }
    drop(writes);

    let marks = marks::all(db, story).await?;
    Ok(Tree { turns, head, marks })
}
