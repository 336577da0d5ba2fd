//! Backups, restoring them, and databases that will not open.

mod automatic;
mod damage;
mod restoring;

use std::fs;
use std::path::PathBuf;

use footlight_engine::backup::{Backups, Schema};
use footlight_engine::content::Source;
use footlight_engine::{Config, Library, Result};
use footlight_tests::{QUAY, Rig};

/// A rig whose library has one story.
async fn played() -> Rig {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    rig
}

fn backups(rig: &Rig) -> Backups {
    rig.library.home().backups()
}

fn database(rig: &Rig) -> PathBuf {
    rig.home().join("library.db")
}

async fn back_up(rig: &Rig) -> PathBuf {
    let file = rig.home().with_file_name("copy.footlight-backup");
    backups(rig).write(&file).await.unwrap().path
}

async fn open(rig: &Rig, schema: &Schema) -> Result<Library> {
    let config = Config {
        home: rig.library.home().clone(),
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        environment: rig.environment.clone(),
    };
    Library::open_with(config, schema).await
}

async fn stories(rig: &Rig) -> usize {
    let library = rig.reopen().await;
    let stories = library.stories().await.unwrap();
    library.close().await;
    stories.len()
}

/// Overwrites the first page of a table in a database that is closed.
async fn spoil_table(rig: &Rig, table: &str) {
    let connection = connect(&database(rig));
    let query = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE name = ?");
    let page: u32 = query.bind(table).fetch_one(&connection).await.unwrap();
    connection.close().await;
    let mut bytes = fs::read(database(rig)).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0x55);
    fs::write(database(rig), bytes).unwrap();
}

async fn execute(database: &std::path::Path, sql: &'static str) {
    let connection = connect(database);
    sqlx::raw_sql(sql).execute(&connection).await.unwrap();
    connection.close().await;
}

fn connect(database: &std::path::Path) -> sqlx::SqlitePool {
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(database);
    let pool = sqlx::sqlite::SqlitePoolOptions::new().max_connections(1);
    pool.connect_lazy_with(options)
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, words: &str) {
    let error = outcome.err().expect("it should have failed").to_string();
    assert!(error.contains(words), "{error}");
}
