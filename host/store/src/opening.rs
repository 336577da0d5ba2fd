//! Opening the database. Nothing is written to one that is damaged or from a newer version.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqlSafeStr, SqlitePool};

use crate::backup::check_sound;
use crate::damage::Guard;
use crate::plans::keep_plans;
use crate::{Result, Store, StoreError};

/// SQLite's smallest page. Every page size is a multiple of it.
const PAGE: u64 = 512;

/// The migrations that a database is brought up to.
pub struct Schema(pub(crate) Migrator);

impl Schema {
    pub fn current() -> Self {
        Self(sqlx::migrate!("../../migrations"))
    }

    /// The schema of a release that has one more migration.
    pub fn followed_by(self, sql: &'static str) -> Self {
        let (version, kind) = (self.version() + 1, MigrationType::Simple);
        let next = Migration::new(version, "next".into(), kind, sql.into_sql_str(), false);
        let all = self.0.iter().cloned().chain([next]);
        Self(Migrator::with_migrations(all.collect()))
    }

    pub fn version(&self) -> i64 {
        self.0.iter().last().map_or(0, |last| last.version)
    }

    /// The version of a database, if this schema can take it on. It only reads.
    pub(crate) async fn version_of(&self, pool: &SqlitePool, path: &Path) -> Result<i64> {
        let query = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY 1");
        let applied: Vec<(i64, Vec<u8>)> = match query.fetch_all(pool).await {
            Err(sqlx::Error::Database(error)) if error.message().starts_with("no such") => vec![],
            applied => applied?,
        };
        let Some(&(version, _)) = applied.last() else {
            return Err(damaged("it holds none of Footlight's tables"));
        };
        if version > self.version() {
            return Err(StoreError::Newer(path.to_owned()));
        }
        let mut pairs = applied.iter().zip(self.0.iter());
        match pairs.all(|((_, checksum), known)| *checksum == *known.checksum) {
            true => Ok(version),
            false => Err(failed(
                path,
                "another build of Footlight made its tables. Open it with that build, or set it \
                 aside with `footlight restore --afresh`",
            )),
        }
    }
}

/// A database that has been looked at, and not yet written to.
pub struct Opening<'a> {
    path: &'a Path,
    schema: &'a Schema,
    version: i64,
    writer: SqlitePool,
}

impl<'a> Opening<'a> {
    /// Creates the database if there is no trace of one. The caller keeps other processes from
    /// opening it meanwhile: SQLite's locks cover neither that nor a run of migrations.
    pub async fn begin(path: &'a Path, schema: &'a Schema) -> Result<Self> {
        let has_log = length(&beside(path, "-wal"))?.is_some_and(|length| length > 0);
        // SQLite takes an empty file for an empty database, and deletes the log beside it.
        match length(path)? {
            None if has_log => return Err(damaged("it is missing, though its log is there")),
            None => create(path, schema).await?,
            Some(0) => return Err(damaged("it is empty")),
            Some(length) if length % PAGE != 0 && !has_log => {
                return Err(damaged("it is cut short, or is not a database"));
            }
            Some(_) => {}
        }
        // A connection that can write folds the log into the file as it closes.
        let probe = pool(1).connect_lazy_with(options(path).read_only(has_log));
        let mut version = schema.version_of(&probe, path).await;
        if has_log && version.is_ok() && seems_cut_short(path).await {
            version = check_sound(&probe).await.and(version);
        }
        if has_log || version.is_err() {
            probe.close().await;
        }
        let version = version.map_err(|error| match error {
            StoreError::Database(cause) => failed(path, cause),
            other => other,
        })?;
        let writer = match has_log {
            true => pool(1).connect_lazy_with(options(path)),
            false => probe,
        };
        Ok(Self {
            path,
            schema,
            version,
            writer,
        })
    }

    pub fn will_migrate(&self) -> bool {
        self.version < self.schema.version()
    }

    pub async fn finish(self) -> Result<Store> {
        let switch = sqlx::query("PRAGMA journal_mode = WAL");
        let mut ready = switch.execute(&self.writer).await.map(drop);
        if ready.is_ok() && self.will_migrate() {
            ready = self.schema.0.run(&self.writer).await.map_err(Into::into);
        }
        if let Err(cause) = ready {
            self.writer.close().await;
            return Err(failed(self.path, cause));
        }
        Ok(Store {
            writer: self.writer,
            readers: pool(3).connect_lazy_with(options(self.path)),
            guard: Arc::new(Guard::new(self.path)),
        })
    }

    pub async fn abandon(self) {
        self.writer.close().await;
    }
}

/// A log can hide that the file is shorter than its header says, so this looks at the file alone.
/// It is no proof: the file is like that too while the log is being folded in.
async fn seems_cut_short(path: &Path) -> bool {
    let alone = SqliteConnectOptions::new().filename(path).immutable(true);
    let alone = pool(1).connect_lazy_with(alone.read_only(true));
    let header = sqlx::query("PRAGMA schema_version").execute(&alone).await;
    alone.close().await;
    header.is_err()
}

/// It is whole before it has its name, so that an empty file can only mean damage.
async fn create(path: &Path, schema: &Schema) -> Result<()> {
    let new = beside(path, "-new");
    let file = fs::File::create(&new).map_err(|cause| failed(path, cause))?;
    let unguarded = options(&new)
        .journal_mode(SqliteJournalMode::Memory)
        .synchronous(SqliteSynchronous::Off);
    let pool = pool(1).connect_lazy_with(unguarded);
    let migrated = schema.0.run(&pool).await;
    pool.close().await;
    migrated.map_err(|cause| failed(path, cause))?;
    let synced = file.sync_all();
    drop(file);
    let named = synced.and_then(|()| fs::rename(new, path));
    named.map_err(|cause| failed(path, cause))
}

pub(crate) fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .synchronous(SqliteSynchronous::Full)
        // Always, or pages that were freed before an erasure would still hold what it erased.
        .pragma("secure_delete", "ON")
        .busy_timeout(Duration::from_secs(20))
}

pub(crate) fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .after_connect(|connection, _| Box::pin(keep_plans(connection)))
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

/// The file is not opened: closing it again would release this process's SQLite locks.
fn length(path: &Path) -> Result<Option<u64>> {
    match fs::metadata(path) {
        Ok(metadata) => Ok(Some(metadata.len())),
        // A link to a disk that is not there is no reason to start a new library.
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        Err(error) => Err(failed(path, error)),
    }
}

pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn damaged(cause: &str) -> StoreError {
    StoreError::Damaged(cause.to_owned())
}

pub(crate) fn failed(path: &Path, cause: impl ToString) -> StoreError {
    StoreError::Open {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}
