//! The ledgers in which sync keeps the revisions of authored records.

use std::collections::HashSet;

use footlight_story::StoryId;
use serde::{Deserialize, Serialize};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::{Result, Store, StoreError};

/// What is synced all or nothing, and has a ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Story(StoryId),
    Vault,
}

#[derive(Default, sqlx::FromRow)]
pub struct StoredLedger {
    /// How often it had been written when it was read.
    pub generation: i64,
    /// How many versions wait for the player to choose.
    pub conflicts: u32,
    /// JSON.
    pub body: String,
}

/// What the player is told on opening a story.
pub struct SyncNews {
    /// Where other computers' play has arrived.
    pub branches: Vec<String>,
    pub conflicts: u32,
}

impl Shelf {
    /// The vault's is nil.
    pub fn id(self) -> Uuid {
        match self {
            Self::Story(story) => story.0,
            Self::Vault => Uuid::nil(),
        }
    }
}

impl Store {
    pub async fn ledger(&self, shelf: Shelf) -> Result<Option<StoredLedger>> {
        let query = sqlx::query_as("SELECT * FROM ledgers WHERE story = ?").bind(shelf.id());
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// Refused if it has been written since it was read.
    pub async fn set_ledger(&self, shelf: Shelf, ledger: &StoredLedger) -> Result<()> {
        let mut connection = self.writer().await?.acquire().await?;
        write(&mut connection, shelf, ledger, &[]).await
    }

    /// Deleted stories are left out.
    pub async fn shelves_in_conflict(&self) -> Result<Vec<Shelf>> {
        let query = sqlx::query_scalar(
            "SELECT s.id FROM ledgers l LEFT JOIN stories s ON s.id = l.story
             WHERE l.conflicts > 0 AND s.deleted_at IS NULL ORDER BY s.played_at DESC",
        );
        let stories: Vec<Option<Uuid>> = query.fetch_all(&self.readers).await?;
        let shelf = |id: Option<Uuid>| id.map_or(Shelf::Vault, |id| Shelf::Story(StoryId(id)));
        Ok(stories.into_iter().map(shelf).collect())
    }

    /// Each branch is given only once.
    pub async fn take_sync_news(&self, story: StoryId) -> Result<SyncNews> {
        let query = sqlx::query_as("SELECT branch, conflicts FROM ledgers WHERE story = ?");
        let row = query.bind(story.0).fetch_optional(&self.readers).await?;
        let (untold, conflicts): (Option<String>, u32) = row.unwrap_or_default();
        let mut branches = Vec::new();
        if let Some(untold) = untold {
            let query = "UPDATE ledgers SET branch = NULL WHERE story = ? AND branch = ?";
            let query = sqlx::query(query).bind(story.0).bind(&untold);
            query.execute(self.writer().await?).await?;
            let mut seen = HashSet::new();
            let names = untold.lines().filter(|name| seen.insert(*name));
            branches.extend(names.map(str::to_owned));
        }
        Ok(SyncNews {
            branches,
            conflicts,
        })
    }
}

/// `branches` join those that the player has yet to be told of, one on each line.
pub(super) async fn write(
    db: &mut SqliteConnection,
    shelf: Shelf,
    ledger: &StoredLedger,
    branches: &[String],
) -> Result<()> {
    let written = sqlx::query(
        "INSERT INTO ledgers VALUES (?1, ?2 + 1, ?3, ?4, ?5) ON CONFLICT DO UPDATE
         SET (generation, conflicts, branch, body) =
             (?2 + 1, ?3, coalesce(branch || char(10) || ?4, ?4, branch), ?5)
         WHERE generation = ?2",
    )
    .bind(shelf.id())
    .bind(ledger.generation)
    .bind(ledger.conflicts)
    .bind((!branches.is_empty()).then(|| branches.join("\n")))
    .bind(&ledger.body)
    .execute(db)
    .await?;
    match written.rows_affected() {
        0 => Err(StoreError::Overtaken),
        _ => Ok(()),
    }
}
