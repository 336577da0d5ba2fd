//! The library database: every story's tree, its authored material, and settings.
//!
//! Play state is never stored as such. It is read through the path, so moving the head is all
//! that undo, redo and retry have to do.

mod activity;
mod assistant;
mod attempts;
mod authored;
mod backup;
mod damage;
mod dictionary;
mod drafts;
mod embeddings;
mod entries;
mod erase;
mod failed_requests;
mod illustrations;
mod index;
mod jobs;
mod literal;
mod marks;
mod navigation;
mod opening;
mod outline;
mod path;
mod pictures;
mod plans;
mod purge;
mod ranking;
mod receipts;
mod rewrites;
mod settings;
mod spending;
mod state;
mod stories;
mod sync;
mod traces;
mod translations;
mod tree;
mod turns;
mod vault;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use sqlx::{Sqlite, SqlitePool};

pub use activity::{Activity, LOG_LINES, LogLevel, LogLine, Usage};
pub use attempts::OtherAttempt;
pub use authored::{Authored, AuthoredRecord};
pub use embeddings::{Embedded, EntryId};
pub use erase::Erased;
pub use failed_requests::FailedRequest;
pub use jobs::{JobResult, PendingTurn};
pub use marks::{ListedMark, MarkError, UNNAMED_LINE};
pub use navigation::Navigation;
pub use opening::{Opening, Schema};
pub use outline::{Outline, OutlinedTurn};
pub use path::Point;
pub use pictures::Pictures;
pub use ranking::Candidates;
pub use receipts::{Receipt, ReceiptRow};
pub use rewrites::Rewrite;
pub use spending::{ModelCall, Spending, StorySpending};
pub use stories::{NewStory, Status, StoryRow};
pub use sync::{Delivery, Known, Shelf, StoredLedger, StoryChanges, SyncNews, Writings};
pub use traces::{NewTrace, TRACED_BYTES, TRACED_TURNS, TraceRow};
pub use translations::Translation;
pub use tree::{NewTree, StoredRecord, WholeStory};
pub use turns::LastPlayed;
pub use vault::{Revised, VaultFilter, VaultRow};

/// Rows in one statement.
const ROWS: usize = 256;

pub type Result<T> = std::result::Result<T, StoreError>;
type Transaction = sqlx::Transaction<'static, Sqlite>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("The story has moved on in another window or terminal, so this was not saved.")]
    Moved,
    #[error("{0} has been changed in another window or terminal, so this was not saved.")]
    Edited(String),
    #[error("It was changed while it was being synced, and is as it was. Try again.")]
    Overtaken,
    #[error("A picture could not be read: {0}")]
    Picture(io::Error),
    #[error("The record of that turn is damaged: {0}")]
    Trace(io::Error),
    #[error("That story is not in the library.")]
    NoStory,
    #[error(
        "This story has been deleted. Restore it from Recently deleted in the window, or with \
         `footlight story restore {0}`."
    )]
    Deleted(footlight_story::StoryId),
    #[error("The story's turns do not fit together: {0}.")]
    Tree(#[from] footlight_story::InvalidTree),
    #[error("Another story in the library has some of these turns. Import the file as a copy.")]
    SharedTurns,
    #[error(transparent)]
    Mark(#[from] MarkError),
    #[error("The library at {} was written by a newer Footlight. Update Footlight to open it.", .0.display())]
    Newer(PathBuf),
    #[error(
        "The library's database is damaged: {0}. Restore a backup, in the window's Settings or \
         with `footlight restore --newest`."
    )]
    Damaged(String),
    #[error("The library at {} could not be opened: {cause}.", path.display())]
    Open { path: PathBuf, cause: String },
    #[error("The library's disk is full. Make room on it, and try again.")]
    Full,
    #[error("The library could not be read or written: {0}")]
    Database(sqlx::Error),
    #[error("The library holds a record that cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const CORRUPT: u32 = 11;
        const FULL: u32 = 13;
        const NOT_A_DATABASE: u32 = 26;
        /// The log's index could not grow, which is how a full disk shows on opening.
        const INDEX_SIZE: u32 = 4874;
        let Some(cause) = error.as_database_error() else {
            return Self::Database(error);
        };
        let code = cause.code().and_then(|code| code.parse::<u32>().ok());
        match code {
            Some(FULL | INDEX_SIZE) => Self::Full,
            // An extended result code has its kind in the lowest byte.
            Some(code) if matches!(code & 0xff, CORRUPT | NOT_A_DATABASE) => {
                damage::sighted(cause.message())
            }
            _ => Self::Database(error),
        }
    }
}

#[derive(Clone)]
pub struct Store {
    /// One connection, so that this process's writers queue instead of polling SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
    guard: Arc<damage::Guard>,
}

impl Store {
    /// For a database that no other process is opening. See [`Opening`].
    pub async fn open(path: &Path) -> Result<Self> {
        let schema = Schema::current();
        Opening::begin(path, &schema).await?.finish().await
    }

    /// Folds the write-ahead log into the database file, leaving that file whole on its own.
    pub async fn close(&self) {
        if !self.is_closed() {
            self.guard.close().await;
        }
        self.readers.close().await;
        self.writer.close().await;
    }

    pub fn is_closed(&self) -> bool {
        self.writer.is_closed()
    }

    /// Every change goes through this.
    async fn writer(&self) -> Result<&SqlitePool> {
        self.guard.allow_writing().await?;
        Ok(&self.writer)
    }

    async fn write(&self) -> Result<Transaction> {
        Ok(self.writer().await?.begin_with("BEGIN IMMEDIATE").await?)
    }
}

/// Milliseconds since 1970.
fn now() -> i64 {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    elapsed.as_millis() as i64
}
