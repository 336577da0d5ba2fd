//! Restoring: the new library is unpacked and checked in full before the old one is touched.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_store::{Store, StoreError};
use footlight_story::text::counted;
use jiff::Timestamp;
use tempfile::TempDir;

use super::opening::{Door, Presence};
use super::shelf::time_in_words;
use super::unpack::{newer, unsound};
use super::{Backups, DATABASE, FOLDERS, Schema, swap, trust};
use crate::blocking::blocking;
use crate::{Error, Result};

/// Whose backups keep their plugin approvals, and their models on other computers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Those that this library made.
    Own,
    /// The player vouches for this one.
    Given,
}

#[derive(Debug)]
pub struct Restored {
    /// When the backup was made. `None` for a fresh start.
    pub made: Option<Timestamp>,
    pub stories: usize,
    /// The folder that holds what was replaced, if there was anything.
    pub kept: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Restored {
    pub fn summary(&self) -> String {
        let stories = counted(self.stories, "story", "stories");
        match self.made.map(time_in_words) {
            Some(made) => format!("Restored the library of {made}, with {stories}."),
            None => "Started a new library. Your worlds, packs, plugins and prompts stay.".into(),
        }
    }
}

impl Backups {
    /// Puts a backup, or a folder that holds a library, in the place of this library. That must
    /// be closed, in this process as in every other.
    pub async fn restore(&self, from: &Path, trust: Trust) -> Result<Restored> {
        let (presence, scratch) = self.prepare().await?;
        let (mut file, mut may_be_own) = (from.to_owned(), true);
        let repacked = self.0.scratch()?;
        if from.join(DATABASE).is_file() {
            file = repacked.path().join("backup");
            let packed = self.pack(from, &file, &Schema::current()).await;
            packed.map_err(|error| refusal(from, error))?;
            // Packing it here has sealed it, which says nothing of where it came from.
            let real = (from.canonicalize(), self.0.replaced().canonicalize());
            may_be_own = matches!(real, (Ok(from), Ok(replaced)) if from.starts_with(&replaced));
        }
        let new = scratch.path().join(swap::NEW);
        let (backups, into) = (self.clone(), new.clone());
        let (made, is_own) = blocking(move || {
            let _repacked = repacked;
            let mut packed = backups.read(&file)?;
            packed.unpack(Some(&into))?;
            // An empty folder takes the place of one that the backup has nothing for.
            for folder in FOLDERS.map(|name| into.join(name)) {
                fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
            }
            Ok::<_, Error>((packed.manifest.made, backups.is_own(&packed.checksum)))
        })
        .await?;
        let is_trusted = trust == Trust::Given || is_own && may_be_own;
        let settled = settle(&new.join(DATABASE), is_trusted).await;
        let (stories, warnings) = settled.map_err(|error| refusal(from, error))?;
        Ok(Restored {
            made: Some(made),
            stories,
            kept: self.put_in_place(presence, scratch).await?,
            warnings,
        })
    }

    /// Puts an empty database in the place of this library's, which is kept.
    pub async fn start_afresh(&self) -> Result<Restored> {
        let (presence, scratch) = self.prepare().await?;
        let database = scratch.path().join(swap::NEW).join(DATABASE);
        Store::open(&database).await?.close().await;
        let backups = self.clone();
        blocking(move || backups.keep_newest()).await?;
        Ok(Restored {
            made: None,
            stories: 0,
            kept: self.put_in_place(presence, scratch).await?,
            warnings: Vec::new(),
        })
    }

    /// Being present keeps a process that opens the library meanwhile from sweeping the folder.
    async fn prepare(&self) -> Result<(Presence, TempDir)> {
        let backups = self.clone();
        blocking(move || {
            backups.0.create()?;
            let door = Door::lock(&backups.0)?;
            let presence = door.enter()?;
            door.check_alone(&presence)?;
            let scratch = backups.0.scratch()?;
            let new = scratch.path().join(swap::NEW);
            fs::create_dir(&new).map_err(Error::io(new))?;
            Ok((presence, scratch))
        })
        .await
    }

    async fn put_in_place(&self, presence: Presence, scratch: TempDir) -> Result<Option<PathBuf>> {
        let backups = self.clone();
        blocking(move || {
            let door = Door::lock(&backups.0)?;
            door.check_alone(&presence)?;
            // An automatic backup may outlast the closing of its library.
            let _shelf = backups.lock_shelf().ok();
            swap::commit(&backups.0, scratch)
        })
        .await
    }
}

/// Checks and migrates an unpacked database. Returns how many stories it has, and any warnings.
async fn settle(database: &Path, is_trusted: bool) -> Result<(usize, Vec<String>)> {
    let schema = Schema::current();
    schema.verify(database).await?;
    let store = Store::open(database).await?;
    let settled = async {
        let warnings = match is_trusted {
            true => Vec::new(),
            false if store.has_foreign_code(&schema).await? => {
                let cause = "it has triggers or views that Footlight did not make";
                return Err(StoreError::Damaged(cause.to_owned()).into());
            }
            false => trust::withdraw_consent(&store).await?,
        };
        Ok((store.titles().await?.len(), warnings))
    };
    let settled = settled.await;
    store.close().await;
    settled
}

/// Words that blame the backup, and not the library.
fn refusal(from: &Path, error: Error) -> Error {
    match error {
        Error::Store(StoreError::Newer(_)) => newer(from),
        Error::Store(StoreError::Damaged(cause)) => {
            unsound(from, format!("its database is damaged ({cause})"))
        }
        Error::Store(StoreError::Open { cause, .. }) => unsound(from, cause),
        Error::Store(StoreError::Full) => error,
        Error::Store(other) => unsound(from, other),
        other => other,
    }
}
