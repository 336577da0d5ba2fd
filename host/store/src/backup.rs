//! Copying a database that may be in use, and checking a copy.

use std::path::Path;

use sqlx::SqlitePool;
use sqlx::sqlite::SqliteConnectOptions;

use crate::opening::{failed, options, pool};
use crate::{Result, Schema, Store, damage};

impl Schema {
    /// Copies the database as it is at one moment, without holding up its writers or changing it.
    pub async fn snapshot(&self, database: &Path, to: &Path) -> Result<()> {
        let source = reader(database);
        let copied = async {
            self.version_of(&source, database).await?;
            let copy = sqlx::query("VACUUM INTO ?").bind(to.to_string_lossy());
            copy.execute(&source).await?;
            Ok(())
        };
        let copied = copied.await;
        source.close().await;
        copied
    }

    /// Reads the whole of a database, and returns its version if it is sound and not newer.
    pub async fn verify(&self, database: &Path) -> Result<i64> {
        let copy = reader(database);
        let verified = async {
            let version = self.version_of(&copy, database).await?;
            check_sound(&copy).await.map(|()| version)
        };
        let verified = verified.await;
        copy.close().await;
        verified
    }
}

impl Store {
    /// Fails with the first damage that SQLite finds. It reads the whole database.
    pub async fn check_sound(&self) -> Result<()> {
        check_sound(&self.readers).await
    }

    /// Whether it has triggers or views beyond the schema's, which could undo any later change.
    pub async fn has_foreign_code(&self, schema: &Schema) -> Result<bool> {
        let memory = Path::new(":memory:");
        let fresh = pool(1).connect_lazy_with(SqliteConnectOptions::new().filename(memory));
        let migrated = schema.0.run(&fresh).await;
        migrated.map_err(|cause| failed(memory, cause))?;
        Ok(code(&self.writer).await? != code(&fresh).await?)
    }
}

pub(crate) fn reader(database: &Path) -> SqlitePool {
    pool(1).connect_lazy_with(options(database).read_only(true))
}

pub(crate) async fn check_sound(pool: &SqlitePool) -> Result<()> {
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)");
    // A finding follows a line that names the database.
    match check
        .fetch_one(pool)
        .await?
        .lines()
        .last()
        .unwrap_or_default()
    {
        "ok" => Ok(()),
        finding => Err(damage::sighted(finding)),
    }
}

async fn code(pool: &SqlitePool) -> Result<Vec<String>> {
    let query =
        "SELECT sql FROM sqlite_schema WHERE lower(type) NOT IN ('table', 'index') ORDER BY 1";
    Ok(sqlx::query_scalar(query).fetch_all(pool).await?)
}
