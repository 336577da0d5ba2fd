//! Pictures, each stored once under its hash.

use std::path::PathBuf;

use footlight_story::StoryId;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::{Result, Store, StoreError};

/// Pictures that are saved along with what refers to them.
#[derive(Default)]
pub struct Pictures<'a> {
    pub cover: Option<&'a [u8]>,
    pub others: Vec<&'a [u8]>,
    /// Further ones, which are read one at a time.
    pub files: Vec<PathBuf>,
}

impl Pictures<'_> {
    /// What a picture is stored under.
    pub fn id(bytes: &[u8]) -> String {
        blake3::hash(bytes).to_string()
    }

    /// Returns their hashes, the cover's first.
    pub(crate) async fn insert(&self, db: &mut SqliteConnection) -> Result<Vec<String>> {
        let mut hashes = Vec::new();
        for bytes in self.cover.iter().chain(&self.others) {
            hashes.push(insert(db, bytes.to_vec()).await?);
        }
        for file in &self.files {
            let bytes = tokio::fs::read(file).await.map_err(StoreError::Picture)?;
            hashes.push(insert(db, bytes).await?);
        }
        Ok(hashes)
    }

    /// Returns the cover's hash.
    pub(crate) async fn give_to(
        &self,
        db: &mut SqliteConnection,
        story: StoryId,
    ) -> Result<Option<String>> {
        let hashes = self.insert(db).await?;
        sqlx::query("INSERT OR IGNORE INTO story_pictures SELECT ?, value FROM json_each(?)")
            .bind(story.0)
            .bind(Json(&hashes))
            .execute(db)
            .await?;
        Ok(self.cover.and(hashes.into_iter().next()))
    }
}

async fn insert(db: &mut SqliteConnection, bytes: Vec<u8>) -> Result<String> {
    let hash = Pictures::id(&bytes);
    sqlx::query("INSERT OR IGNORE INTO pictures (hash, bytes) VALUES (?, ?)")
        .bind(&hash)
        .bind(bytes)
        .execute(db)
        .await?;
    Ok(hash)
}

/// Removes a picture, unless a story or an item of the vault has it.
pub(crate) async fn drop_if_unused(db: &mut SqliteConnection, hash: &str) -> Result<()> {
    sqlx::query(
        "DELETE FROM pictures WHERE hash = ?1
           AND NOT EXISTS (SELECT 1 FROM story_pictures WHERE hash = ?1)
           AND NOT EXISTS (SELECT 1 FROM vault WHERE picture = ?1)
           AND NOT EXISTS (SELECT 1 FROM vault_materials WHERE instr(material, ?1))
           AND NOT EXISTS (SELECT 1 FROM ledgers WHERE conflicts > 0 AND instr(body, ?1))",
    )
    .bind(hash)
    .execute(db)
    .await?;
    Ok(())
}

impl Store {
    pub async fn picture(&self, hash: &str) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar("SELECT bytes FROM pictures WHERE hash = ?");
        Ok(query.bind(hash).fetch_optional(&self.readers).await?)
    }

    /// The hashes of all that the story has been given, on any branch.
    pub async fn pictures_of(&self, story: StoryId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT hash FROM story_pictures WHERE story = ?");
        Ok(query.bind(story.0).fetch_all(&self.readers).await?)
    }
}
