//! When the entries on the path were written, and what else was tried in their place.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_story::Entry;

use crate::entries::EntryRow;
use crate::{Point, Result, Store};

/// The last entry of another attempt at a turn, as the player left it.
#[derive(Debug)]
pub struct OtherAttempt {
    pub entry: Entry,
    /// Whether it was made before the attempt that is on the path.
    pub is_earlier: bool,
    /// Milliseconds since 1970, unless it was played in another app.
    pub played_at: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct AttemptRow {
    rival: u32,
    is_earlier: bool,
    played_at: Option<i64>,
    #[sqlx(flatten)]
    entry: EntryRow,
}

impl Store {
    /// When each of these entries was first written. Those played in another app are left out.
    pub async fn played_at(&self, at: Point, positions: Range<u32>) -> Result<BTreeMap<u32, i64>> {
        let rows: Vec<(u32, i64)> = sqlx::query_as(
            "SELECT position, created_at FROM (
                 SELECT e.position, t.created_at, t.imported IS t.depth AS is_imported, min(e.depth)
                 FROM entries e
                 CROSS JOIN path p ON p.story = ?1 AND p.depth = e.depth AND p.turn = e.turn
                 CROSS JOIN turns t ON t.id = e.turn
                 WHERE e.story = ?1 AND e.position >= ?3 AND e.position < ?4 AND e.depth <= ?2
                 GROUP BY e.position)
             WHERE NOT is_imported",
        )
        .bind(at.story.0)
        .bind(at.depth)
        .bind(positions.start)
        .bind(positions.end)
        .fetch_all(&mut *self.read_at(at).await?)
        .await?;
        Ok(rows.into_iter().collect())
    }

    /// For each of these positions that ends a played turn, the other attempts, oldest first.
    pub async fn other_attempts(
        &self,
        at: Point,
        positions: Range<u32>,
    ) -> Result<BTreeMap<u32, Vec<OtherAttempt>>> {
        let rows: Vec<AttemptRow> = sqlx::query_as(
            "SELECT own.position AS rival, other.rowid < t.rowid AS is_earlier,
                    iif(other.imported IS other.depth, NULL, other.created_at) AS played_at,
                    e.position, e.tokens, e.hidden, w.sent, w.scene, w.body
             FROM entries own
             CROSS JOIN path p ON p.story = ?1 AND p.depth = own.depth AND p.turn = own.turn
             CROSS JOIN turns t ON t.id = own.turn AND t.kind = 'played'
                 AND t.length - 1 = own.position
             CROSS JOIN turns other ON other.parent = t.parent
                 AND other.first_attempt = t.first_attempt AND other.id != t.id
             CROSS JOIN entries e ON e.id = (
                 WITH RECURSIVE chain (id) AS (
                     SELECT coalesce((SELECT tip FROM visits WHERE turn = other.id), other.id)
                     UNION ALL
                     SELECT u.parent FROM chain c CROSS JOIN turns u ON u.id = c.id
                     WHERE u.depth > other.depth
                 )
                 SELECT v.id FROM chain CROSS JOIN entries v ON v.turn = chain.id
                 WHERE v.position = other.length - 1 ORDER BY v.depth DESC LIMIT 1)
             CROSS JOIN wordings w ON w.entry = e.id
             WHERE own.story = ?1 AND own.position >= ?3 AND own.position < ?4 AND own.depth <= ?2
             ORDER BY own.position, other.rowid",
        )
        .bind(at.story.0)
        .bind(at.depth)
        .bind(positions.start)
        .bind(positions.end)
        .fetch_all(&mut *self.read_at(at).await?)
        .await?;
        let mut attempts = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            attempts.entry(row.rival).or_default().push(OtherAttempt {
                entry: row.entry.into(),
                is_earlier: row.is_earlier,
                played_at: row.played_at,
            });
        }
        Ok(attempts)
    }
}
