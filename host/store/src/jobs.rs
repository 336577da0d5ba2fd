//! Follow-up work. Nothing is queued: what is pending is derived from the path and the results.

use footlight_story::{Entry, PluginId, TurnKind, Write};
use uuid::Uuid;

use crate::path::PointRow;
use crate::state::{self, Phase};
use crate::turns::{TurnRow, parse_kind};
use crate::{Point, Result, Store, entries, path};

pub struct PendingTurn {
    pub at: Point,
    pub kind: TurnKind,
    pub entries: Vec<Entry>,
}

/// Where a job's result goes.
#[derive(Clone, Copy)]
pub struct JobResult {
    pub source: Point,
    /// 0 for a follow-up. A plugin's tasks at one turn count from 1.
    pub step: u32,
}

/// The depth up to which plugin `?2` has nothing to follow up in story `?1`, imported to depth `?4`.
macro_rules! handled {
    () => {
        "max(?4, coalesce((
             SELECT r.depth FROM results r CROSS JOIN path q
               ON q.story = r.story AND q.depth = r.depth AND q.turn = r.turn
             WHERE r.story = ?1 AND r.plugin = ?2 AND r.step = 0 AND r.depth > ?4 AND r.depth <= ?5
             ORDER BY r.depth DESC LIMIT 1), -1))"
    };
}

macro_rules! pending_turns {
    ($order:literal) => {
        concat!(
            "SELECT t.* FROM path p CROSS JOIN turns t ON t.id = p.turn
             WHERE p.story = ?1 AND EXISTS (SELECT 1 FROM entries e WHERE e.turn = t.id)
               AND p.depth <= ?5 AND p.depth > ",
            handled!(),
            " ORDER BY p.depth ",
            $order,
            " LIMIT ?3"
        )
    };
}

impl Store {
    /// Up to `limit` turns with entries, since any import, that the plugin has not handled, in story order:
    /// the oldest of them, or with `newest` the newest.
    pub async fn pending(
        &self,
        head: Point,
        plugin: &PluginId,
        limit: u32,
        newest: bool,
    ) -> Result<Vec<PendingTurn>> {
        let mut db = self.read_at(head).await?;
        let query = match newest {
            true => pending_turns!("DESC"),
            false => pending_turns!("ASC"),
        };
        let rows: Vec<TurnRow> = sqlx::query_as(query)
            .bind(head.story.0)
            .bind(plugin.as_str())
            .bind(limit)
            .bind(head.imported.map_or(-1, i64::from))
            .bind(head.depth)
            .fetch_all(&mut *db)
            .await?;
        let mut turns = Vec::new();
        for row in rows {
            let at = Point::from(row.point);
            turns.push(PendingTurn {
                at,
                kind: parse_kind(&row.kind),
                entries: entries::of_turn(&mut db, at.turn).await?,
            });
        }
        turns.sort_by_key(|turn| turn.at.depth);
        Ok(turns)
    }

    /// The positions that those turns have revised.
    pub async fn unseen_edits(&self, at: Point, plugin: &PluginId, limit: u32) -> Result<Vec<u32>> {
        let mut db = self.read_at(at).await?;
        Ok(sqlx::query_scalar(concat!(
            "SELECT DISTINCT e.position FROM path p CROSS JOIN turns t ON t.id = p.turn
             CROSS JOIN turns parent ON parent.id = t.parent CROSS JOIN entries e ON e.turn = t.id
             WHERE p.story = ?1 AND e.position < parent.length AND p.depth <= ?5 AND p.depth > ",
            handled!(),
            " LIMIT ?3"
        ))
        .bind(at.story.0)
        .bind(plugin.as_str())
        .bind(limit)
        .bind(at.imported.map_or(-1, i64::from))
        .bind(at.depth)
        .fetch_all(&mut *db)
        .await?)
    }

    /// Where the result of a task about the entries before `end` belongs: at the first turn from
    /// which those entries, the plugin's data and the chapters are all as they are at `head`.
    pub async fn place_task(&self, head: Point, plugin: &PluginId, end: u32) -> Result<JobResult> {
        let mut db = self.read_at(head).await?;
        let source: PointRow = sqlx::query_as(
            "SELECT t.* FROM path p CROSS JOIN turns t ON t.id = p.turn
             WHERE p.story = ?1 AND p.depth <= ?2 AND (p.depth = 0
               OR EXISTS (SELECT 1 FROM entries e WHERE e.turn = p.turn AND e.position < ?3)
               OR EXISTS (SELECT 1 FROM writes w CROSS JOIN fields f ON f.id = w.field
                          WHERE w.turn = p.turn AND f.owner IN (?4, ?5)))
             ORDER BY p.depth DESC LIMIT 1",
        )
        .bind(head.story.0)
        .bind(head.depth)
        .bind(end)
        .bind(plugin.as_str())
        .bind(state::CHAPTERS)
        .fetch_one(&mut *db)
        .await?;
        let source = Point::from(source);
        let step = sqlx::query_scalar(
            "SELECT coalesce(max(step), 0) + 1 FROM results
             WHERE story = ? AND plugin = ? AND depth = ? AND turn = ?",
        )
        .bind(head.story.0)
        .bind(plugin.as_str())
        .bind(source.depth)
        .bind(source.turn.0)
        .fetch_one(&mut *db)
        .await?;
        Ok(JobResult { source, step })
    }

    /// Attaches a job's result to its source turn, wherever the head is now.
    /// If another process got there first, its result stands. A turn that has been erased gets none.
    pub async fn add_result(
        &self,
        JobResult { source, step }: JobResult,
        plugin: &PluginId,
        writes: &[Write],
    ) -> Result<()> {
        let mut write = self.write().await?;
        let added = sqlx::query(
            "INSERT INTO results (story, plugin, depth, turn, step, id)
             SELECT story, ?, depth, id, ?, ? FROM turns WHERE id = ? ON CONFLICT DO NOTHING",
        )
        .bind(plugin.as_str())
        .bind(step)
        .bind(Uuid::now_v7())
        .bind(source.turn.0)
        .execute(&mut *write)
        .await?;
        if added.rows_affected() > 0 && !writes.is_empty() {
            let placed = |write| (source, Phase::Result(plugin, step), write);
            state::insert(&mut write, &Vec::from_iter(writes.iter().map(placed))).await?;
            path::revise(&mut write, source.story).await?;
        }
        Ok(write.commit().await?)
    }

    /// Whether the path still leads through this turn.
    pub async fn is_on_path(&self, point: Point) -> Result<bool> {
        let mut db = self.readers.acquire().await?;
        Ok(path::up_to(&mut db, point.story, point.depth).await? == point)
    }
}
