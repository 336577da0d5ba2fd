//! The inspector's records: compressed, and bounded in turns and in bytes.
//!
//! One request repeats most of the last. So records are kept in families, whose first is stored whole
//! and the rest as differences from it. The oldest family goes when a limit is passed.

mod packing;

use footlight_story::{StoryId, TurnId};
use sqlx::{SqliteConnection, SqliteExecutor};
use uuid::Uuid;

use crate::{Result, Store, StoreError};

/// The most turns, and stored bytes, in the whole library.
pub const TRACED_TURNS: u32 = 500;
pub const TRACED_BYTES: u32 = 16 << 20;
/// A family is full at this many turns, or bytes of differences.
const FAMILY_TURNS: u32 = 20;
const FAMILY_BYTES: u32 = 512 << 10;

/// The record of a turn, or of a job that followed one.
pub struct NewTrace {
    pub story: StoryId,
    /// A turn that failed has an id too, which is in no tree.
    pub turn: TurnId,
    pub is_job: bool,
    /// The positions of its action and its reply. Without an action, both are the reply's.
    pub first: u32,
    pub position: u32,
    /// Milliseconds since 1970.
    pub began: i64,
    pub body: Vec<u8>,
}

#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct TraceRow {
    /// Later records have higher ones.
    pub id: i64,
    #[sqlx(try_from = "Uuid")]
    pub turn: TurnId,
    pub is_job: bool,
    pub first: u32,
    pub position: u32,
    pub is_committed: bool,
    pub is_on_path: bool,
}

impl Store {
    /// Leaves out those whose story has gone, or has had something erased since they began.
    pub async fn add_traces(&self, traces: Vec<NewTrace>) -> Result<()> {
        // Packing comes first, so that no turn waits for it to commit.
        let mut packed = Vec::new();
        let mut family: Option<Family> = None;
        for trace in traces {
            // It would take the rest of its family with it.
            if is_forgotten(&self.readers, &trace).await? {
                continue;
            }
            if family.as_ref().is_none_or(|it| it.story != trace.story) {
                family = self.last_family(trace.story).await?;
            }
            let turns = u32::from(!trace.is_job);
            let has_room =
                |it: &Family| it.turns + turns <= FAMILY_TURNS && it.bytes < FAMILY_BYTES;
            // A turn has most in common with another turn.
            family = family.filter(|it| has_room(it) && (trace.is_job || it.turns > 0));
            let against = family.as_ref().map_or(&[][..], |it| &it.body);
            let bytes = packing::pack(&trace.body, against).map_err(StoreError::Trace)?;
            if bytes.len() > TRACED_BYTES as usize / 2 {
                continue;
            }
            let own = Uuid::now_v7();
            let family = match &mut family {
                Some(family) => {
                    family.bytes += bytes.len() as u32;
                    family
                }
                None => family.insert(Family {
                    id: own,
                    story: trace.story,
                    turns: 0,
                    bytes: 0,
                    body: trace.body.clone(),
                }),
            };
            family.turns += turns;
            packed.push((trace, family.id, family.id == own, bytes));
        }

        let mut write = self.write().await?;
        for (trace, family, is_whole, bytes) in packed {
            if is_forgotten(&mut *write, &trace).await? {
                continue;
            }
            let row = sqlx::query_scalar::<_, i64>(
                "INSERT INTO traces (story, turn, is_job, first, position, family, is_whole, size)
                 SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM stories WHERE id = ?1
                   AND (?7 OR EXISTS (SELECT 1 FROM traces WHERE family = ?6))
                 RETURNING id",
            )
            .bind(trace.story.0)
            .bind(trace.turn.0)
            .bind(trace.is_job)
            .bind(trace.first)
            .bind(trace.position)
            .bind(family)
            .bind(is_whole)
            .bind(bytes.len() as u32);
            if let Some(id) = row.fetch_optional(&mut *write).await? {
                let body = sqlx::query("INSERT INTO trace_bodies VALUES (?, ?)");
                body.bind(id).bind(bytes).execute(&mut *write).await?;
            }
        }
        sqlx::query(
            "DELETE FROM traces WHERE family IN (
                 SELECT family FROM (
                     SELECT family, sum(sum(NOT is_job)) OVER newer AS turns,
                            sum(sum(size)) OVER newer AS bytes
                     FROM traces GROUP BY family WINDOW newer AS (ORDER BY max(id) DESC)
                 ) WHERE turns > ? OR bytes > ?
             )",
        )
        .bind(TRACED_TURNS)
        .bind(TRACED_BYTES)
        .execute(&mut *write)
        .await?;
        Ok(write.commit().await?)
    }

    /// Oldest first.
    pub async fn traces(&self, story: StoryId) -> Result<Vec<TraceRow>> {
        let query = sqlx::query_as(
            "SELECT id, turn, is_job, first, position,
                    EXISTS (SELECT 1 FROM turns WHERE turns.id = traces.turn) AS is_committed,
                    EXISTS (SELECT 1 FROM path WHERE path.turn = traces.turn) AS is_on_path
             FROM traces WHERE story = ? ORDER BY id",
        );
        Ok(query.bind(story.0).fetch_all(&self.readers).await?)
    }

    /// `None` if it has been dropped.
    pub async fn trace(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar::<_, Vec<u8>>(
            "SELECT bytes FROM traces t CROSS JOIN trace_bodies USING (id)
             WHERE family = (SELECT family FROM traces WHERE id = ?1) AND (is_whole OR t.id = ?1)
             ORDER BY t.id",
        );
        let mut body = None;
        for bytes in query.bind(id).fetch_all(&self.readers).await? {
            let unpacked = packing::unpack(&bytes, body.as_deref().unwrap_or_default());
            body = Some(unpacked.map_err(StoreError::Trace)?);
        }
        Ok(body)
    }

    async fn last_family(&self, story: StoryId) -> Result<Option<Family>> {
        let query = sqlx::query_as::<_, (Uuid, i64, u32, u32)>(
            "SELECT family, min(id), sum(NOT is_job), sum(size * (NOT is_whole)) FROM traces
             WHERE family = (SELECT family FROM traces WHERE story = ? ORDER BY id DESC)
             GROUP BY family",
        );
        let last = query.bind(story.0).fetch_optional(&self.readers).await?;
        let Some((id, whole, turns, bytes)) = last else {
            return Ok(None);
        };
        // One that cannot be read is no reason to stop recording.
        let body = self.trace(whole).await.ok().flatten();
        Ok(body.map(|body| Family {
            id,
            story,
            turns,
            bytes,
            body,
        }))
    }
}

struct Family {
    id: Uuid,
    story: StoryId,
    turns: u32,
    bytes: u32,
    /// Of its first record.
    body: Vec<u8>,
}

async fn is_forgotten(db: impl SqliteExecutor<'_>, trace: &NewTrace) -> Result<bool> {
    let query =
        sqlx::query_scalar("SELECT count(*) FROM traces_forgotten WHERE story = ? AND at > ?");
    Ok(query
        .bind(trace.story.0)
        .bind(trace.began)
        .fetch_one(db)
        .await?)
}

/// Drops a story's records, since any of them may quote what is being erased.
pub(crate) async fn forget(db: &mut SqliteConnection, story: StoryId) -> Result<()> {
    let delete = sqlx::query("DELETE FROM traces WHERE story = ?");
    delete.bind(story.0).execute(&mut *db).await?;
    let note = sqlx::query("INSERT OR REPLACE INTO traces_forgotten VALUES (?, ?)");
    note.bind(story.0).bind(crate::now()).execute(db).await?;
    Ok(())
}
