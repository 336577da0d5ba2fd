//! The vault assistant's conversation and pending changes, which are one record.

use footlight_story::VaultId;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Revised, Store, StoreError, vault};

impl Store {
    /// With its revision, which is 0 until it has been saved.
    pub async fn assistant<T: DeserializeOwned + Default>(&self) -> Result<(T, i64)> {
        // The writer's, so that it follows a save whose caller has stopped waiting.
        let query = sqlx::query_as("SELECT record, revision FROM assistant");
        let row: Option<(String, i64)> = query.fetch_optional(&self.writer).await?;
        Ok(match row {
            Some((json, revision)) => (serde_json::from_str(&json)?, revision),
            None => (T::default(), 0),
        })
    }

    /// Saves the record along with what was approved in it, or nothing. Refused if the record or
    /// one of the items has changed or gone since it was read.
    pub async fn save_assistant(
        &self,
        record: &impl Serialize,
        revision: i64,
        items: &[Revised],
        deleted: &[VaultId],
    ) -> Result<()> {
        let json = serde_json::to_string(record)?;
        let mut write = self.write().await?;
        let saved = sqlx::query(
            "INSERT INTO assistant VALUES (1, ?1 + 1, ?2)
             ON CONFLICT DO UPDATE SET (revision, record) = (?1 + 1, ?2) WHERE revision = ?1",
        );
        let saved = saved.bind(revision).bind(json).execute(&mut *write).await?;
        if saved.rows_affected() == 0 {
            return Err(StoreError::Edited("The conversation".to_owned()));
        }
        for revised in items {
            let gone = sqlx::query("SELECT 1 FROM vault WHERE id = ? AND deleted");
            let gone = gone.bind(revised.item.id.0).fetch_optional(&mut *write);
            if gone.await?.is_some() {
                return Err(StoreError::Edited(revised.item.name.clone()));
            }
            vault::save(&mut write, revised, None).await?;
        }
        for id in deleted {
            let delete = sqlx::query("UPDATE vault SET deleted = 1 WHERE id = ?");
            delete.bind(id.0).execute(&mut *write).await?;
        }
        Ok(write.commit().await?)
    }
}
