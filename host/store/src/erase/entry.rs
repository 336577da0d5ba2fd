//! Erasing one entry for good, while the turns around it stay.

use footlight_story::{Badge, Owner, StoryId};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use super::{NumberedWrite, forget_caches, listed, release, unindex_entries, unindex_writes};
use crate::state::{BADGES, CHAPTERS, ILLUSTRATIONS};
use crate::{Point, Result, Store, navigation, outline};

impl Store {
    /// Overwrites every wording of an entry with its tombstone, on every line that shares it, and
    /// removes what was made from those words.
    pub async fn erase_entry(&self, head: Point, position: u32) -> Result<()> {
        let (story, mut write) = (head.story, self.begin_erasing(head).await?);
        let origin = outline::origin(&mut write, head, position).await?;
        let roots = holders(&mut write, origin, position).await?;
        let lines = uncount(&mut write, story, &roots, position).await?;
        let worded = overwrite(&mut write, story, &lines, position).await?;
        remove_writes(&mut write, story, &lines, &worded, position).await?;
        blank_summaries(&mut write, story, &lines, position).await?;
        sqlx::query(concat!(
            "DELETE FROM translations WHERE turn IN ",
            listed!()
        ))
        .bind(Json(&worded))
        .execute(&mut *write)
        .await?;
        sqlx::query("INSERT INTO erased VALUES (?, ?, ?)")
            .bind(story.0)
            .bind(origin.turn.0)
            .bind(position)
            .execute(&mut *write)
            .await?;
        forget_caches(&mut write, story).await?;
        self.finish_erasing(write, head).await
    }
}

/// The turn that added an entry. Each attempt at a turn has its own reply, but the same action.
async fn holders(db: &mut SqliteConnection, origin: Point, position: u32) -> Result<Vec<Uuid>> {
    let is_action: bool = sqlx::query_scalar(
        "SELECT body ->> 'kind' = 'action' FROM entries CROSS JOIN wordings ON entry = id
         WHERE turn = ? AND position = ?",
    )
    .bind(origin.turn.0)
    .bind(position)
    .fetch_one(&mut *db)
    .await?;
    Ok(match is_action && origin.depth > 0 {
        true => Vec::from_iter(
            navigation::attempts(db, origin.turn)
                .await?
                .iter()
                .map(|it| it.0),
        ),
        false => vec![origin.turn.0],
    })
}

/// Takes the entry out of the word count of these turns and of all under them, which it returns.
async fn uncount(
    db: &mut SqliteConnection,
    story: StoryId,
    roots: &[Uuid],
    position: u32,
) -> Result<Vec<Uuid>> {
    macro_rules! own_words {
        () => {
            "(SELECT e.words FROM entries e
              WHERE e.story = ?2 AND e.position = ?3 AND e.depth = t.depth AND e.turn = t.id)"
        };
    }
    let query = sqlx::query_scalar(concat!(
        "WITH RECURSIVE under (id, lost) AS (SELECT t.id, coalesce(",
        own_words!(),
        ", 0) FROM turns t WHERE t.id IN ",
        listed!(),
        " UNION ALL SELECT t.id, coalesce(",
        own_words!(),
        ", u.lost) FROM under u JOIN turns t ON t.parent = u.id)
         UPDATE turns SET words = words - lost FROM under WHERE under.id = turns.id
         RETURNING turns.id"
    ));
    let query = query.bind(Json(roots)).bind(story.0).bind(position);
    Ok(query.fetch_all(db).await?)
}

/// Returns the turns that had a wording.
async fn overwrite(
    db: &mut SqliteConnection,
    story: StoryId,
    lines: &[Uuid],
    position: u32,
) -> Result<Vec<Uuid>> {
    let mut worded = Vec::new();
    for row in unindex_entries(db, story, lines, Some(position)).await? {
        let tombstone = row.entry.tombstone();
        sqlx::query("UPDATE wordings SET sent = NULL, scene = ?, body = ? WHERE entry = ?")
            .bind(Json(&tombstone.scene))
            .bind(Json(&tombstone.body))
            .bind(row.id)
            .execute(&mut *db)
            .await?;
        for statement in [
            "UPDATE entries SET hidden = 1, words = 0, tokens = 0 WHERE id = ?",
            "DELETE FROM embeddings WHERE entry = ?",
        ] {
            sqlx::query(statement)
                .bind(row.id)
                .execute(&mut *db)
                .await?;
        }
        worded.push(row.turn);
    }
    Ok(worded)
}

/// Removes the entry's badges, illustrations and tags, and what follow-ups of its turns kept for search.
async fn remove_writes(
    db: &mut SqliteConnection,
    story: StoryId,
    lines: &[Uuid],
    worded: &[Uuid],
    position: u32,
) -> Result<()> {
    let rows: Vec<NumberedWrite> = sqlx::query_as(concat!(
        "SELECT w.id, f.owner, f.kind, f.record, f.name, w.value
         FROM fields f CROSS JOIN writes w ON w.field = f.id
         WHERE f.story = ?2 AND (f.owner IN (?3, ?4) OR f.kind = ?8)
           AND f.record >= ?5 AND f.record < ?6 AND +w.turn IN ",
        listed!(),
        " UNION
         SELECT w.id, f.owner, f.kind, f.record, f.name, w.value
         FROM json_each(?7) worded CROSS JOIN writes w ON w.turn = unhex(worded.value, '-')
         CROSS JOIN fields f ON f.id = w.field
         WHERE w.phase = 2 AND f.owner = w.plugin AND w.value ->> 'searchable' IS NOT NULL
         ORDER BY 1"
    ))
    .bind(Json(lines))
    .bind(story.0)
    .bind(BADGES)
    .bind(ILLUSTRATIONS)
    .bind(Badge::prefix(position))
    .bind(Badge::prefix(position + 1))
    .bind(Json(worded))
    .bind(Owner::TAGS)
    .fetch_all(&mut *db)
    .await?;
    sqlx::query("DELETE FROM writes WHERE id IN (SELECT value FROM json_each(?))")
        .bind(Json(Vec::from_iter(rows.iter().map(|row| row.id))))
        .execute(&mut *db)
        .await?;
    let pictures = unindex_writes(db, story, rows).await?;
    release(db, story, pictures).await
}

/// Empties the chapters that cover the entry, unless the player wrote them, and the prompt's
/// copies of plugins' blocks, which are made again when they are missing.
async fn blank_summaries(
    db: &mut SqliteConnection,
    story: StoryId,
    lines: &[Uuid],
    position: u32,
) -> Result<()> {
    sqlx::query(concat!(
        "UPDATE writes SET value = json_remove(value, '$.summary', '$.keywords', '$.threads')
         WHERE field IN (SELECT id FROM fields WHERE story = ?2 AND owner = ?3) AND phase != 0
           AND value ->> 'start' <= ?4 AND value ->> 'end' > ?4 AND +turn IN ",
        listed!()
    ))
    .bind(Json(lines))
    .bind(story.0)
    .bind(CHAPTERS)
    .bind(position)
    .execute(&mut *db)
    .await?;
    sqlx::query(concat!(
        "UPDATE writes SET value = NULL WHERE field IN (
             SELECT id FROM fields
             WHERE story = ?2 AND owner = '' AND kind = 'prompt' AND record GLOB 'blocks/*')
           AND value IS NOT NULL AND +turn IN ",
        listed!()
    ))
    .bind(Json(lines))
    .bind(story.0)
    .execute(db)
    .await?;
    Ok(())
}
