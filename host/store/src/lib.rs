//! The library database: every story's tree, its authored material, and settings.
//!
//! Play state is never stored as such. It is read through the path, so moving the head is all
//! that undo, redo and retry have to do.

mod activity;
mod authored;
mod embeddings;
mod entries;
mod index;
mod jobs;
mod literal;
mod navigation;
mod path;
mod pictures;
mod ranking;
mod rewrites;
mod settings;
mod spending;
mod state;
mod stories;
mod turns;
mod vault;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool};

pub use activity::{Activity, LOG_LINES, LogLevel, LogLine, Usage};
pub use authored::{Authored, AuthoredRecord};
pub use embeddings::{Embedded, EntryId};
pub use jobs::{JobResult, PendingTurn};
pub use navigation::Navigation;
pub use path::Point;
pub use pictures::Pictures;
pub use ranking::Candidates;
pub use rewrites::Rewrite;
pub use spending::{ModelCall, Spending, StorySpending};
pub use stories::{NewStory, Status, StoryRow};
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
    #[error("A picture could not be read: {0}")]
    Picture(io::Error),
    #[error("That story is not in the library.")]
    NoStory,
    #[error("The library at {} was written by a newer Footlight. Update Footlight to open it.", .0.display())]
    Newer(PathBuf),
    #[error(
        "The library at {} could not be opened: {cause}. If it is damaged, put a backup in its \
         place, or move it away to start a new one.",
        path.display()
    )]
    Open { path: PathBuf, cause: String },
    #[error("The library could not be read or written: {0}")]
    Database(#[from] sqlx::Error),
    #[error("The library holds a record that cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
}

#[derive(Clone)]
pub struct Store {
    /// One connection, so that this process's writers queue instead of polling SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    pub async fn open(path: &Path) -> Result<Self> {
        let failed = |cause: &dyn ToString| StoreError::Open {
            path: path.to_owned(),
            cause: cause.to_string(),
        };
        let options = SqliteConnectOptions::new()
            .filename(path)
            .create_if_missing(true)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(Duration::from_secs(20));
        let pool = |connections| {
            SqlitePoolOptions::new()
                .max_connections(connections)
                .test_before_acquire(false)
                .idle_timeout(None)
                .max_lifetime(None)
        };

        // SQLite's own locks do not cover the switch to WAL and a run of migrations.
        let _lock = lock(path).await.map_err(|error| failed(&error))?;
        let writer = pool(1)
            .connect_with(options.clone().journal_mode(SqliteJournalMode::Wal))
            .await
            .map_err(|error| failed(&error))?;
        match sqlx::migrate!("../../migrations").run(&writer).await {
            Err(MigrateError::VersionMissing(_)) => return Err(StoreError::Newer(path.to_owned())),
            other => other.map_err(|error| failed(&error))?,
        }
        Ok(Self {
            writer,
            readers: pool(3).connect_lazy_with(options),
        })
    }

    /// Folds the write-ahead log into the database file, leaving that file whole on its own.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// The first damage that SQLite finds. It reads the whole database.
    pub async fn damage(&self) -> Result<Option<String>> {
        let check = sqlx::query_scalar("PRAGMA quick_check(1)");
        let verdict: String = check.fetch_one(&self.readers).await?;
        Ok(Some(verdict).filter(|verdict| verdict != "ok"))
    }

    async fn write(&self) -> Result<Transaction> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }
}

async fn lock(database: &Path) -> io::Result<fs::File> {
    let file = fs::File::create(database.with_extension("lock"))?;
    tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await?
}

/// Milliseconds since 1970.
fn now() -> i64 {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    elapsed.as_millis() as i64
}
