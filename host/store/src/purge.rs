//! Erasing a deleted story, or a deleted item of the vault, for good.

use footlight_story::{StoryId, VaultId};
use sqlx::{QueryBuilder, SqliteConnection};
use uuid::Uuid;

use crate::{Result, Store, erase, index, path, pictures, stories};

/// Beyond this many turns, rewriting the search index is quicker than taking each term out of it.
const SHORT: usize = 500;

impl Store {
    /// Returns false, and erases nothing, unless the story is among the deleted ones.
    pub async fn purge_story(&self, story: StoryId) -> Result<bool> {
        let mut db = self.write().await?;
        if !stories::is_deleted(&mut db, story).await? {
            return Ok(false);
        }
        // The tables are emptied in no particular order. This lasts until the commit.
        sqlx::query("PRAGMA defer_foreign_keys = ON")
            .execute(&mut *db)
            .await?;
        let pictures = sqlx::query_scalar("SELECT hash FROM story_pictures WHERE story = ?");
        let pictures: Vec<String> = pictures.bind(story.0).fetch_all(&mut *db).await?;
        let turns = sqlx::query_scalar("SELECT id FROM turns WHERE story = ?");
        let turns: Vec<Uuid> = turns.bind(story.0).fetch_all(&mut *db).await?;

        path::truncate(&mut db, story, 0).await?;
        let is_short = turns.len() <= SHORT;
        index::remove_in_place(&mut db, is_short).await?;
        erase::erase(&mut db, story, &turns).await?;
        match is_short {
            true => index::remove_in_place(&mut db, false).await?,
            false => index::merge(&mut db).await?,
        }
        for table in tables_of_stories(&mut db).await? {
            QueryBuilder::new(format!("DELETE FROM {table} WHERE story = "))
                .push_bind(story.0)
                .build()
                .execute(&mut *db)
                .await?;
        }
        for statement in [
            "DELETE FROM stories WHERE id = ?",
            "INSERT OR IGNORE INTO erased_stories VALUES (?)",
        ] {
            let query = sqlx::query(statement).bind(story.0);
            query.execute(&mut *db).await?;
        }
        pictures::drop_unused(&mut db, &pictures).await?;
        db.commit().await?;
        self.empty_log().await?;
        Ok(true)
    }

    /// Returns false, and erases nothing, unless the item is among the deleted ones.
    pub async fn purge_from_vault(&self, item: VaultId) -> Result<bool> {
        let mut db = self.write().await?;
        let is_deleted =
            sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM vault WHERE id = ? AND deleted)");
        let is_deleted: bool = is_deleted.bind(item.0).fetch_one(&mut *db).await?;
        if !is_deleted {
            return Ok(false);
        }
        let pictures = sqlx::query_scalar(
            "SELECT p.hash FROM vault v CROSS JOIN vault_materials m ON m.id = v.id
             CROSS JOIN pictures p ON p.hash = v.picture OR instr(m.material, p.hash)
             WHERE v.id = ?",
        );
        let pictures: Vec<String> = pictures.bind(item.0).fetch_all(&mut *db).await?;
        for statement in [
            "DELETE FROM vault_past WHERE item = ?",
            "DELETE FROM vault_materials WHERE id = ?",
            "DELETE FROM vault WHERE id = ?",
        ] {
            let query = sqlx::query(statement).bind(item.0);
            query.execute(&mut *db).await?;
        }
        pictures::drop_unused(&mut db, &pictures).await?;
        db.commit().await?;
        self.empty_log().await?;
        Ok(true)
    }
}

/// They are read from the schema, so that a new one cannot be forgotten. What was spent stays spent.
async fn tables_of_stories(db: &mut SqliteConnection) -> Result<Vec<String>> {
    let query = sqlx::query_scalar(
        "SELECT t.name FROM sqlite_schema t CROSS JOIN pragma_table_info(t.name) c
         WHERE t.type = 'table' AND c.name = 'story' AND t.name != 'model_calls'",
    );
    Ok(query.fetch_all(db).await?)
}
