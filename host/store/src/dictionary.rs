//! The player's own words, for the spelling checker.

use crate::{Result, Store};

impl Store {
    /// As they were written, in the order of their folded forms.
    pub async fn dictionary(&self) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT word FROM dictionary ORDER BY folded");
        Ok(query.fetch_all(&self.writer).await?)
    }

    pub async fn add_to_dictionary(&self, folded: &str, word: &str) -> Result<()> {
        sqlx::query("INSERT OR REPLACE INTO dictionary (folded, word) VALUES (?, ?)")
            .bind(folded)
            .bind(word)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }

    /// Returns whether it was there.
    pub async fn remove_from_dictionary(&self, folded: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM dictionary WHERE folded = ?").bind(folded);
        Ok(query.execute(self.writer().await?).await?.rows_affected() > 0)
    }
}
