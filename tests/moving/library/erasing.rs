//! What erasing for good leaves in the database.

use std::collections::BTreeMap;

use footlight_engine::vault::VaultKind;
use footlight_store::Pictures;
use footlight_tests::{QUAY, Rig};
use sqlx::{Connection, QueryBuilder, SqliteConnection};

use super::{assert_refused, played};

/// Tables that a story's end does not empty of it. The full-text ones are looked into through `terms`.
const LASTING: [&str; 8] = [
    "erased_stories",
    "model_calls",
    "plugin_",
    "settings",
    "sqlite_",
    "_sqlx",
    "passage_terms",
    "data_terms",
];

async fn connect(rig: &Rig) -> SqliteConnection {
    let address = format!("sqlite:{}", rig.home().join("library.db").display());
    let mut db = SqliteConnection::connect(&address).await.unwrap();
    let terms = "CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, passage_terms, row)";
    sqlx::query(terms).execute(&mut db).await.unwrap();
    db
}

async fn count(db: &mut SqliteConnection, table: &str) -> i64 {
    let mut query = QueryBuilder::new(format!("SELECT count(*) FROM {table}"));
    query.build_query_scalar().fetch_one(db).await.unwrap()
}

async fn rows(db: &mut SqliteConnection) -> BTreeMap<String, i64> {
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' UNION SELECT 'terms'";
    let tables: Vec<String> = sqlx::query_scalar(tables)
        .fetch_all(&mut *db)
        .await
        .unwrap();
    let mut rows = BTreeMap::new();
    for table in tables {
        if !LASTING.iter().any(|start| table.starts_with(start)) {
            rows.insert(table.clone(), count(db, &table).await);
        }
    }
    rows
}

#[tokio::test]
async fn an_erased_story_leaves_nothing_in_any_table_but_its_spending() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    let mut db = connect(&rig).await;
    let future = sqlx::query("CREATE TABLE future (story BLOB NOT NULL)");
    future.execute(&mut db).await.unwrap();
    let before = rows(&mut db).await;

    let id = played(&rig).await;
    let row = sqlx::query("INSERT INTO future VALUES (unhex(?))").bind(id.to_string());
    row.execute(&mut db).await.unwrap();
    let during = rows(&mut db).await;
    for table in ["pictures", "embeddings", "marks", "results", "terms"] {
        assert!(during[table] > before[table], "{table}");
    }

    let month = rig.library.models().spending_this_month().await.unwrap();
    assert!(month.calls > 0);

    rig.library.delete_story(id).await.unwrap();
    rig.library.purge_story(id).await.unwrap();
    assert_eq!(rows(&mut db).await, before);
    assert_eq!(count(&mut db, "model_calls").await, month.calls);
    assert_refused(rig.library.restore_story(id).await, "not in the library");
}

#[tokio::test]
async fn no_word_of_an_erased_story_stays_in_the_files() {
    let rig = Rig::new().await;
    let has_word = || {
        let files = ["library.db", "library.db-wal"].map(|name| rig.home().join(name));
        let mut files = files.iter().filter_map(|file| std::fs::read(file).ok());
        files.any(|bytes| String::from_utf8_lossy(&bytes).contains("zyxqv"))
    };
    // Long stories leave the search index in another way.
    for length in [2, 600] {
        let messages = vec![(false, "The zyxqv surfaces."); length];
        let id = rig.import_chat(&messages, &[]).await;
        assert!(has_word());
        rig.library.delete_story(id).await.unwrap();
        rig.library.purge_story(id).await.unwrap();
        assert!(!has_word(), "{length}");
    }
}

#[tokio::test]
async fn an_erased_item_takes_only_the_pictures_that_nothing_else_has() {
    let rig = Rig::new().await;
    let (vault, mut db) = (rig.library.vault(), connect(&rig).await);
    let before = rows(&mut db).await;
    let picture = [b"<svg/>".to_vec()];
    let mut item = vault.new_item(VaultKind::Character, "Odo").await.unwrap();
    item.picture = Some(Pictures::id(&picture[0]));
    let id = vault.save_one(item.into(), &picture).await.unwrap().item.id;
    let twin = vault.duplicate(id).await.unwrap().item.id;

    assert_refused(vault.purge(id).await, "not among the deleted");
    for (id, pictures) in [(id, 1), (twin, 0)] {
        vault.delete(id).await.unwrap();
        vault.purge(id).await.unwrap();
        assert_eq!(count(&mut db, "pictures").await, pictures);
    }
    assert_eq!(rows(&mut db).await, before);
}
