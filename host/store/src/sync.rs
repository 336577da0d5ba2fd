//! What sync needs to know of a story, to tell what another computer's copy lacks.

mod delivery;
mod ledger;

use foldhash::{HashMap, HashSet};
use footlight_story::{Mark, MarkKind, StoryId, Tree, TurnId};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

pub use delivery::{Delivery, StoryChanges};
pub use ledger::{Shelf, StoredLedger, SyncNews};

use crate::{Result, Store, StoreError, StoredRecord, marks, tree};

/// Depths in a band. Two copies of a story compare their trees band by band.
pub(crate) const BAND: usize = 32;

/// All that a player can change about a story without playing it, as of one moment.
pub struct Writings {
    /// See [`Store::stamp`].
    pub stamp: String,
    pub title: String,
    pub cover: Option<String>,
    pub checkpoints: Vec<Mark>,
    pub authored: Vec<StoredRecord>,
}

/// What a story has of some turns.
#[derive(Default)]
pub struct Known {
    /// With the ids of their results, by plugin and step.
    pub turns: HashMap<TurnId, HashMap<(String, u32), Uuid>>,
    pub erased: HashSet<TurnId>,
}

impl Store {
    /// It changes whenever the story's [`Writings`] do. `None` if there is no such story.
    pub async fn stamp(&self, story: StoryId) -> Result<Option<String>> {
        stamp(&mut *self.readers.acquire().await?, story).await
    }

    pub async fn writings(&self, story: StoryId) -> Result<Writings> {
        let mut db = self.readers.begin().await?;
        let stamp = stamp(&mut db, story).await?.ok_or(StoreError::NoStory)?;
        let row = sqlx::query_as("SELECT title, cover FROM stories WHERE id = ?").bind(story.0);
        let (title, cover) = row.fetch_one(&mut *db).await?;
        let mut checkpoints = marks::all(&mut db, story).await?;
        checkpoints.retain(|mark| mark.kind == MarkKind::Checkpoint);
        Ok(Writings {
            stamp,
            title,
            cover,
            checkpoints,
            authored: tree::records(&mut db, story).await?,
        })
    }

    /// For each band, the sum of the ids of its turns and results. Ids are random enough that
    /// equal sums mean equal bands.
    pub async fn bands(&self, story: StoryId) -> Result<Vec<Uuid>> {
        bands(&mut *self.readers.acquire().await?, story).await
    }

    /// The tree, with only the turns of the bands that differ from these. `None` if none does.
    pub async fn tree_unlike(&self, story: StoryId, theirs: &[Uuid]) -> Result<Option<Tree>> {
        let mut db = self.readers.begin().await?;
        let own = bands(&mut db, story).await?;
        let same = Vec::from_iter((0..own.len()).filter(|&at| theirs.get(at) == Some(&own[at])));
        if same.len() == own.len() {
            return Ok(None);
        }
        let (mut tree, _) = tree::read::bare(&mut db, story, &same).await?;
        tree::read::fill(&mut db, &mut tree.turns, |_| true).await?;
        Ok(Some(tree))
    }

    pub async fn known(&self, story: StoryId, turns: &[TurnId]) -> Result<Known> {
        let mut db = self.readers.begin().await?;
        let rows = sqlx::query_as::<_, (Uuid, Option<String>, Option<u32>, Option<Uuid>)>(
            "SELECT t.id, r.plugin, r.step, r.id
             FROM json_each(?1) CROSS JOIN turns t ON t.id = unhex(value, '-') AND +t.story = ?2
             LEFT JOIN results r ON r.turn = t.id",
        )
        .bind(Json(turns))
        .bind(story.0)
        .fetch_all(&mut *db)
        .await?;
        let mut known = Known {
            erased: erased_turns(&mut db, story).await?,
            ..Known::default()
        };
        for (turn, plugin, step, id) in rows {
            let results = known.turns.entry(TurnId(turn)).or_default();
            results.extend(plugin.zip(step).zip(id));
        }
        Ok(known)
    }

    /// Whether the story has been deleted here, or erased for good.
    pub async fn was_deleted(&self, story: StoryId) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT coalesce((SELECT deleted_at IS NOT NULL FROM stories WHERE id = ?1),
                             EXISTS (SELECT 1 FROM erased_stories WHERE id = ?1))",
        );
        Ok(query.bind(story.0).fetch_one(&self.readers).await?)
    }

    /// Those of these hashes that are of pictures in the library.
    pub async fn pictures_among(&self, hashes: &[String]) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT hash FROM pictures WHERE hash IN (SELECT value FROM json_each(?))",
        );
        Ok(query.bind(Json(hashes)).fetch_all(&self.readers).await?)
    }
}

async fn bands(db: &mut SqliteConnection, story: StoryId) -> Result<Vec<Uuid>> {
    let bands: Vec<Vec<u8>> = sqlx::query_scalar(
        "SELECT unhex(group_concat(hex(id), '')) FROM (
                 SELECT depth, id FROM turns WHERE story = ?1
                 UNION ALL SELECT depth, id FROM results WHERE story = ?1
             ) GROUP BY depth / ?2 ORDER BY depth / ?2",
    )
    .bind(story.0)
    .bind(BAND as i64)
    .fetch_all(db)
    .await?;
    let sum = |ids: Vec<u8>| {
        let ids = ids.as_chunks().0.iter().copied().map(u128::from_be_bytes);
        Uuid::from_u128(ids.fold(0, u128::wrapping_add))
    };
    Ok(bands.into_iter().map(sum).collect())
}

async fn stamp(db: &mut SqliteConnection, story: StoryId) -> Result<Option<String>> {
    let query = sqlx::query_scalar(
        "SELECT json_array(authored_revision, title, cover, (
             SELECT group_concat(hex(turn) ORDER BY turn) FROM marks
             WHERE story = ?1 AND kind = 'checkpoint'
         )) FROM stories WHERE id = ?1",
    );
    let parts: Option<String> = query.bind(story.0).fetch_optional(db).await?;
    Ok(parts.map(|parts| blake3::hash(parts.as_bytes()).to_string()))
}

/// An import may have brought some of them back since.
async fn erased_turns(db: &mut SqliteConnection, story: StoryId) -> Result<HashSet<TurnId>> {
    let query = sqlx::query_scalar(
        "SELECT turn FROM erased e WHERE story = ? AND position IS NULL
           AND NOT EXISTS (SELECT 1 FROM turns WHERE id = e.turn)",
    );
    let turns: Vec<Uuid> = query.bind(story.0).fetch_all(db).await?;
    Ok(turns.into_iter().map(TurnId).collect())
}
