//! A tree from its rows, in one query for each table.

use footlight_story::{JobWrites, StoryId, Tree, TreeTurn, Turn, TurnId};
use futures::TryStreamExt;
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::entries::EntryRow;
use crate::state::WriteRow;
use crate::sync::BAND;
use crate::turns::parse_kind;
use crate::{Result, marks, path};

#[derive(sqlx::FromRow)]
struct NodeRow {
    id: Uuid,
    parent: Option<Uuid>,
    kind: String,
    first_attempt: Uuid,
    length: u32,
    is_imported: bool,
    created_at: i64,
    redo: Option<Uuid>,
    tip: Option<Uuid>,
}

#[derive(sqlx::FromRow)]
struct TurnEntry {
    /// Its turn's, among those that were asked for.
    place: u32,
    #[sqlx(flatten)]
    entry: EntryRow,
}

#[derive(sqlx::FromRow)]
struct TurnWrite {
    place: u32,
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
    let (mut tree, _) = bare(db, story, &[]).await?;
    fill(db, &mut tree.turns, |_| true).await?;
    Ok(tree)
}

/// Its turns have no entries, writes or results, so the length of the path to each comes with
/// them. Those in the `skipped` bands are left out.
pub(crate) async fn bare(
    db: &mut SqliteConnection,
    story: StoryId,
    skipped: &[usize],
) -> Result<(Tree, Vec<u32>)> {
    let head = path::head(db, story).await?.turn;
    let rows: Vec<NodeRow> = sqlx::query_as(
        "SELECT t.id, t.parent, t.kind, t.first_attempt, t.length, t.created_at,
                t.imported IS t.depth AS is_imported, v.redo, v.tip
         FROM turns t LEFT JOIN visits v ON v.turn = t.id
         WHERE t.story = ? AND t.depth / ? NOT IN (SELECT value FROM json_each(?))
         ORDER BY t.rowid",
    )
    .bind(story.0)
    .bind(BAND as i64)
    .bind(Json(skipped))
    .fetch_all(&mut *db)
    .await?;
    let lengths = rows.iter().map(|row| row.length).collect();
    let turns = rows.into_iter().map(TreeTurn::from).collect();
    let marks = marks::all(db, story).await?;
    Ok((Tree { turns, head, marks }, lengths))
}

/// Gives the wanted ones among these bare turns their entries, writes and results.
pub(crate) async fn fill(
    db: &mut SqliteConnection,
    turns: &mut [TreeTurn],
    is_wanted: impl Fn(&TurnId) -> bool,
) -> Result<()> {
    let mut turns = Vec::from_iter(turns.iter_mut().filter(|node| is_wanted(&node.turn.id)));
    let ids = Vec::from_iter(turns.iter().map(|node| node.turn.id));

    let mut entries = sqlx::query_as(
        "SELECT wanted.key AS place, position, tokens, hidden, sent, scene, body
         FROM json_each(?) wanted CROSS JOIN entries e ON e.turn = unhex(wanted.value, '-')
         CROSS JOIN wordings ON entry = e.id",
    )
    .bind(Json(&ids))
    .fetch(&mut *db);
    while let Some(TurnEntry { place, entry }) = entries.try_next().await? {
        turns[place as usize].turn.entries.push(entry.into());
    }
    drop(entries);
    // Here, so that SQLite does not copy all of the text to sort it.
    for node in &mut turns {
        node.turn.entries.sort_by_key(|entry| entry.position);
    }

    let results: Vec<(u32, String, u32, Uuid)> = sqlx::query_as(
        "SELECT wanted.key, r.plugin, r.step, r.id
         FROM json_each(?) wanted CROSS JOIN results r ON r.turn = unhex(wanted.value, '-')
         ORDER BY r.plugin, r.step",
    )
    .bind(Json(&ids))
    .fetch_all(&mut *db)
    .await?;
    for (place, plugin, step, id) in results {
        turns[place as usize].results.push(JobWrites {
            id,
            plugin: serde_json::from_value(plugin.into())?,
            step,
            writes: Vec::new(),
        });
    }

    let mut writes = sqlx::query_as::<_, TurnWrite>(
        "SELECT wanted.key AS place, w.phase, w.plugin, w.step,
                f.owner, f.kind, f.record, f.name, w.value
         FROM json_each(?) wanted CROSS JOIN writes w ON w.turn = unhex(wanted.value, '-')
         CROSS JOIN fields f ON f.id = w.field ORDER BY w.id",
    )
    .bind(Json(&ids))
    .fetch(&mut *db);
    while let Some(row) = writes.try_next().await? {
        let node = &mut *turns[row.place as usize];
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
    Ok(())
}
