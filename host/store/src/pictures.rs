//! Pictures, each stored once under its hash.

use std::path::PathBuf;

use foldhash::HashSet;
use footlight_story::StoryId;
use futures::TryStreamExt;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::{Result, Store, StoreError};

/// Hexadecimal digits in a hash.
const HASH: usize = 2 * blake3::OUT_LEN;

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

pub(crate) async fn give_one(
    db: &mut SqliteConnection,
    story: StoryId,
    picture: Option<&[u8]>,
) -> Result<()> {
    if let Some(bytes) = picture {
        let pictures = Pictures {
            others: vec![bytes],
            ..Pictures::default()
        };
        pictures.give_to(db, story).await?;
    }
    Ok(())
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

/// Removes those of these pictures that no story or item of the vault has.
pub(crate) async fn drop_unused(db: &mut SqliteConnection, hashes: &[String]) -> Result<()> {
    let unlisted: Vec<String> = sqlx::query_scalar(
        "SELECT value FROM json_each(?)
         EXCEPT SELECT hash FROM story_pictures EXCEPT SELECT picture FROM vault",
    )
    .bind(Json(hashes))
    .fetch_all(&mut *db)
    .await?;
    if unlisted.is_empty() {
        return Ok(());
    }
    // The vault is read once, however many pictures there are.
    let mut unused = HashSet::<_>::from_iter(unlisted);
    let mut texts = sqlx::query_scalar::<_, String>(
        "SELECT material FROM vault_materials
         UNION ALL SELECT body FROM ledgers WHERE conflicts > 0",
    )
    .fetch(&mut *db);
    while let Some(text) = texts.try_next().await? {
        for digits in text.split(|c: char| !c.is_ascii_hexdigit()) {
            for end in HASH..=digits.len() {
                unused.remove(&digits[end - HASH..end]);
            }
        }
    }
    drop(texts);
    sqlx::query("DELETE FROM pictures WHERE hash IN (SELECT value FROM json_each(?))")
        .bind(Json(Vec::from_iter(unused)))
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
