//! Erasing an attempt or a branch for good, with all that lies under it.

mod entry;

use std::collections::BTreeSet;

use footlight_story::{Entry, MarkKind, PluginId, Space, StoryId, TurnId, Write};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::entries::EntryRow;
use crate::index::{self, Indexer};
use crate::navigation::{self, finish};
use crate::state::WriteRow;
use crate::{MarkError, Point, Result, Store, Transaction, marks, path, turns};

#[derive(Debug, PartialEq)]
pub struct Erased {
    pub turns: usize,
    /// The names of the other marks that were on them.
    pub marks: Vec<String>,
}

/// The turns whose ids are in the JSON list `?1`.
macro_rules! listed {
    () => {
        "(SELECT unhex(value, '-') FROM json_each(?1))"
    };
}
use listed;

#[derive(sqlx::FromRow)]
struct NumberedEntry {
    id: i64,
    turn: Uuid,
    #[sqlx(flatten, try_from = "EntryRow")]
    entry: Entry,
}

#[derive(sqlx::FromRow)]
struct NumberedWrite {
    id: i64,
    #[sqlx(flatten)]
    write: WriteRow,
}

impl Store {
    /// Erases the attempt at the last reply that is showing, and shows the one before it, or else
    /// the one after.
    pub async fn discard_attempt(&self, head: Point) -> Result<Erased> {
        let mut write = self.begin_erasing(head).await?;
        let played = turns::last_played(&mut write, head).await?;
        let (played, _) = played.ok_or(MarkError::OnlyAttempt)?;
        let mut others = navigation::attempts(&mut write, played.turn).await?;
        let earlier = others.iter().take_while(|it| it.0 != played.turn.0).count();
        others.remove(earlier);
        let next = others.get(earlier.saturating_sub(1));
        let (_, next) = next.ok_or(MarkError::OnlyAttempt)?;

        let doomed = with_descendants(&mut write, &[played.turn.0]).await?;
        if let Some((name, _)) = marks_on(&mut write, &doomed)
            .await?
            .into_iter()
            .find(|(_, length)| *length > head.length)
        {
            return Err(MarkError::InTheWay(name).into());
        }
        path::truncate(&mut write, head.story, played.depth).await?;
        path::extend_to(&mut write, TurnId(*next)).await?;
        marks::follow(&mut write, head).await?;
        let erased = erase(&mut write, head.story, &doomed).await?;
        self.finish_erasing(write, head).await?;
        Ok(erased)
    }

    /// Erases a branch back to where it leaves the path or the way to another mark. Checkpoints
    /// along it go with it.
    pub async fn erase_branch(&self, head: Point, name: &str) -> Result<Erased> {
        let mut write = self.begin_erasing(head).await?;
        let (_, mark) = marks::take(&mut write, head.story, name).await?;
        if mark.kind != MarkKind::Branch {
            return Err(MarkError::NotABranch(mark.name).into());
        }
        // Its first own turn, and the other attempts at that if nothing would lead to them.
        let roots: Vec<Uuid> = sqlx::query_scalar(
            "WITH RECURSIVE line (id) AS (
                 SELECT ?2 UNION ALL SELECT t.parent FROM line l JOIN turns t ON t.id = l.id
             ), kept (id) AS (
                 SELECT ?3
                 UNION
                 SELECT turn FROM marks WHERE story = ?1
                   AND (kind = 'branch' OR turn NOT IN (SELECT id FROM line WHERE id IS NOT NULL))
                 UNION
                 SELECT t.parent FROM kept k JOIN turns t ON t.id = k.id WHERE t.parent IS NOT NULL
             ), attempts AS (
                 SELECT other.id, other.id = own.id AS is_own
                 FROM line l CROSS JOIN turns own ON own.id = l.id CROSS JOIN turns other
                   ON other.parent = own.parent AND other.first_attempt = own.first_attempt
                 WHERE own.id NOT IN kept AND own.parent IN kept
             )
             SELECT id FROM attempts
             WHERE is_own OR NOT EXISTS (SELECT 1 FROM attempts WHERE id IN kept)",
        )
        .bind(head.story.0)
        .bind(mark.turn.0)
        .bind(head.turn.0)
        .fetch_all(&mut *write)
        .await?;
        if roots.is_empty() {
            return Err(MarkError::Shared(mark.name).into());
        }
        let doomed = with_descendants(&mut write, &roots).await?;
        let erased = erase(&mut write, head.story, &doomed).await?;
        self.finish_erasing(write, head).await?;
        Ok(erased)
    }

    /// Erases a turn that is off the path, and all that follows from it.
    pub async fn erase_from(&self, head: Point, turn: TurnId) -> Result<Erased> {
        let mut write = self.begin_erasing(head).await?;
        let fork = path::fork(&mut write, head.story, turn).await?;
        let fork = fork.ok_or_else(|| MarkError::Missing(turn.to_string()))?;
        if path::up_to(&mut write, head.story, fork).await?.turn == turn {
            return Err(MarkError::OnPath.into());
        }
        let doomed = with_descendants(&mut write, &[turn.0]).await?;
        let erased = erase(&mut write, head.story, &doomed).await?;
        self.finish_erasing(write, head).await?;
        Ok(erased)
    }

    async fn begin_erasing(&self, head: Point) -> Result<Transaction> {
        let mut write = self.write_at(head).await?;
        index::remove_in_place(&mut write, true).await?;
        Ok(write)
    }

    async fn finish_erasing(&self, mut write: Transaction, head: Point) -> Result<()> {
        index::remove_in_place(&mut write, false).await?;
        finish(write, head).await?;
        self.empty_log().await
    }

    /// The log holds earlier copies of the pages that have changed.
    pub(crate) async fn empty_log(&self) -> Result<()> {
        let checkpoint = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)");
        checkpoint.execute(self.writer().await?).await?;
        Ok(())
    }
}

async fn with_descendants(db: &mut SqliteConnection, roots: &[Uuid]) -> Result<Vec<Uuid>> {
    let query = sqlx::query_scalar(concat!(
        "WITH RECURSIVE under (id) AS (
             SELECT * FROM ",
        listed!(),
        " UNION ALL SELECT t.id FROM under u JOIN turns t ON t.parent = u.id
         )
         SELECT id FROM under"
    ));
    Ok(query.bind(Json(roots)).fetch_all(db).await?)
}

/// Their names, each with the entries on the path to it.
async fn marks_on(db: &mut SqliteConnection, turns: &[Uuid]) -> Result<Vec<(String, u32)>> {
    let query = sqlx::query_as(concat!(
        "SELECT m.name, t.length FROM marks m CROSS JOIN turns t ON t.id = m.turn WHERE m.turn IN ",
        listed!(),
        " ORDER BY m.id"
    ));
    Ok(query.bind(Json(turns)).fetch_all(db).await?)
}

/// None of the turns may be on the path, or have a child that is not among them.
pub(crate) async fn erase(
    db: &mut SqliteConnection,
    story: StoryId,
    turns: &[Uuid],
) -> Result<Erased> {
    let marks = marks_on(db, turns).await?;
    unindex_entries(db, story, turns, None).await?;
    let writes = sqlx::query_as(concat!(
        "SELECT w.id, f.owner, f.kind, f.record, f.name, w.value
         FROM writes w CROSS JOIN fields f ON f.id = w.field WHERE w.turn IN ",
        listed!(),
        " ORDER BY w.id"
    ));
    let writes = writes.bind(Json(turns)).fetch_all(&mut *db).await?;
    let pictures = unindex_writes(db, story, writes).await?;

    macro_rules! of_entries {
        ($table:literal) => {
            concat!(
                "DELETE FROM ",
                $table,
                " WHERE entry IN (SELECT id FROM entries WHERE turn IN ",
                listed!(),
                ")"
            )
        };
    }
    // Marks and visits go with their turns.
    for statement in [
        of_entries!("embeddings"),
        of_entries!("wordings"),
        concat!("DELETE FROM entries WHERE turn IN ", listed!()),
        concat!("DELETE FROM writes WHERE turn IN ", listed!()),
        concat!("DELETE FROM results WHERE turn IN ", listed!()),
        concat!("DELETE FROM turns WHERE id IN ", listed!()),
    ] {
        let query = sqlx::query(statement).bind(Json(turns));
        query.execute(&mut *db).await?;
    }
    sqlx::query(concat!(
        "INSERT INTO erased SELECT ?2, *, NULL FROM ",
        listed!()
    ))
    .bind(Json(turns))
    .bind(story.0)
    .execute(&mut *db)
    .await?;
    forget_caches(db, story).await?;
    release(db, story, pictures).await?;
    Ok(Erased {
        turns: turns.len(),
        marks: marks.into_iter().map(|(name, _)| name).collect(),
    })
}

/// Removes a job's result, to make room for another. Its pictures stay with the story.
pub(crate) async fn result(
    db: &mut SqliteConnection,
    story: StoryId,
    turn: TurnId,
    plugin: &PluginId,
    step: u32,
) -> Result<()> {
    let writes = sqlx::query_as(
        "SELECT w.id, f.owner, f.kind, f.record, f.name, w.value
         FROM writes w CROSS JOIN fields f ON f.id = w.field
         WHERE w.turn = ? AND w.plugin = ? AND w.step = ? ORDER BY w.id",
    );
    let writes = writes.bind(turn.0).bind(plugin.as_str()).bind(step);
    let writes = writes.fetch_all(&mut *db).await?;
    unindex_writes(db, story, writes).await?;
    for statement in [
        "DELETE FROM writes WHERE turn = ? AND plugin = ? AND step = ?",
        "DELETE FROM results WHERE turn = ? AND plugin = ? AND step = ?",
    ] {
        let query = sqlx::query(statement).bind(turn.0).bind(plugin.as_str());
        query.bind(step).execute(&mut *db).await?;
    }
    Ok(())
}

/// Drops what may quote erased words without saying whose they are, and fields that have no value.
async fn forget_caches(db: &mut SqliteConnection, story: StoryId) -> Result<()> {
    for statement in [
        "DELETE FROM rewrites WHERE story = ?",
        "DELETE FROM failed_requests WHERE story = ?",
        "DELETE FROM translations WHERE story = ? AND of_view",
        "DELETE FROM fields
         WHERE story = ? AND NOT EXISTS (SELECT 1 FROM writes WHERE field = fields.id)",
    ] {
        let query = sqlx::query(statement).bind(story.0);
        query.execute(&mut *db).await?;
    }
    crate::traces::forget(db, story).await
}

/// Takes these turns' entries, or those at one position, out of the search index.
async fn unindex_entries(
    db: &mut SqliteConnection,
    story: StoryId,
    turns: &[Uuid],
    position: Option<u32>,
) -> Result<Vec<NumberedEntry>> {
    let query = sqlx::query_as(concat!(
        "SELECT id, turn, position, tokens, hidden, sent, scene, body
         FROM entries CROSS JOIN wordings ON entry = id WHERE turn IN ",
        listed!(),
        " AND (?2 IS NULL OR position = ?2) ORDER BY id"
    ));
    let query = query.bind(Json(turns)).bind(position);
    let rows: Vec<NumberedEntry> = query.fetch_all(&mut *db).await?;
    let entries = Vec::from_iter(rows.iter().map(|row| (row.id, &row.entry)));
    Indexer::new(story).remove_entries(db, &entries).await?;
    Ok(rows)
}

/// Returns the pictures of the illustrations among them.
async fn unindex_writes(
    db: &mut SqliteConnection,
    story: StoryId,
    rows: Vec<NumberedWrite>,
) -> Result<BTreeSet<String>> {
    let decode = |row: NumberedWrite| Ok((row.id, row.write.decode()?));
    let writes: Vec<(i64, Write)> = rows.into_iter().map(decode).collect::<Result<_>>()?;
    let numbered = Vec::from_iter(writes.iter().map(|(id, write)| (*id, write)));
    Indexer::new(story).remove_data(db, &numbered).await?;

    let picture = |(_, write): &(i64, Write)| {
        let is_illustration = write.key.space == Space::Illustrations;
        let picture = write.value["picture"].as_str().filter(|_| is_illustration);
        picture.map(str::to_owned)
    };
    Ok(writes.iter().filter_map(picture).collect())
}

/// Takes pictures from a story that no longer refers to them, and from the library if nothing does.
async fn release(
    db: &mut SqliteConnection,
    story: StoryId,
    hashes: BTreeSet<String>,
) -> Result<()> {
    if hashes.is_empty() {
        return Ok(());
    }
    let released: Vec<String> = sqlx::query_scalar(
        "DELETE FROM story_pictures WHERE story = ?1 AND hash IN (SELECT value FROM json_each(?2))
           AND NOT EXISTS (SELECT 1 FROM stories WHERE id = ?1 AND cover = hash)
           AND NOT EXISTS (SELECT 1 FROM authored WHERE story = ?1 AND instr(body, hash))
           AND NOT EXISTS (SELECT 1 FROM ledgers WHERE story = ?1 AND instr(body, hash))
           AND NOT EXISTS (SELECT 1 FROM fields f CROSS JOIN writes w ON w.field = f.id
                           WHERE f.story = ?1 AND instr(w.value, hash))
         RETURNING hash",
    )
    .bind(story.0)
    .bind(Json(hashes))
    .fetch_all(&mut *db)
    .await?;
    crate::pictures::drop_unused(db, &released).await
}
