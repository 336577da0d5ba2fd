//! What imports leave behind, so that the next one knows what is already here.

use footlight_story::vault::VaultKind;
use footlight_story::{StoryId, VaultId, fold_name};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Authored, Result, Store, now};

/// Says that a story holds a file. It is saved along with what the file held.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receipt {
    pub hash: String,
    /// For a chat: a hash that stays the same as it grows.
    pub line: String,
    pub messages: usize,
    /// The story's length just after those messages.
    pub end: u32,
}

impl Authored for Receipt {
    const KIND: &'static str = "receipt";

    fn id(&self) -> &str {
        &self.hash
    }
}

#[derive(Debug, sqlx::FromRow)]
pub struct ReceiptRow {
    #[sqlx(try_from = "Uuid")]
    pub story: StoryId,
    pub title: String,
    #[sqlx(json)]
    pub receipt: Receipt,
}

impl Store {
    /// Those that have the hash or the line of this one, the oldest first. A deleted story has none.
    pub async fn receipts_like(&self, receipt: &Receipt) -> Result<Vec<ReceiptRow>> {
        let query = sqlx::query_as(
            "SELECT a.story, s.title, a.body AS receipt
             FROM authored a CROSS JOIN stories s ON s.id = a.story
             WHERE s.deleted_at IS NULL AND a.rowid IN (
                 SELECT rowid FROM authored WHERE kind = 'receipt' AND id = ? UNION
                 SELECT rowid FROM authored
                 WHERE kind = 'receipt' AND body ->> 'line' = nullif(?, ''))
             ORDER BY a.rowid",
        );
        let query = query.bind(&receipt.hash).bind(&receipt.line);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Dates a story that was played elsewhere, in milliseconds since 1970.
    pub async fn set_played_at(&self, story: StoryId, at: i64) -> Result<()> {
        sqlx::query("UPDATE stories SET played_at = ? WHERE id = ?")
            .bind(at.min(now()))
            .bind(story.0)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }

    /// Whether it has ever been in the vault, even if it has been deleted since.
    pub async fn was_in_vault(&self, id: VaultId) -> Result<bool> {
        let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM vault WHERE id = ?)");
        Ok(query.bind(id.0).fetch_one(&self.readers).await?)
    }

    pub async fn has_namesake(&self, kind: VaultKind, name: &str) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM vault WHERE folded = ? AND kind = ? AND NOT deleted)",
        );
        let query = query.bind(fold_name(name)).bind(kind.as_str());
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// Makes an item link to `new` in place of `old`, unless `old` has been edited since it was
    /// imported. Returns whether it did.
    pub async fn relink(&self, item: VaultId, old: VaultId, new: VaultId) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE vault SET links = replace(links, ?, ?), revision = revision + 1
             WHERE id = ? AND (SELECT origin FROM vault WHERE id = ?) IS NOT NULL",
        );
        let query = query.bind(old.0.to_string()).bind(new.0.to_string());
        let done = query
            .bind(item.0)
            .bind(old.0)
            .execute(self.writer().await?)
            .await?;
        Ok(done.rows_affected() > 0)
    }

    /// Links a lorebook to the characters that ask for one of its name, and have none yet.
    /// Returns their names.
    pub async fn link_awaited_book(&self, book: VaultId, name: &str) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "UPDATE vault SET links = json_insert(links, '$[#]', ?1), revision = revision + 1
             WHERE id IN (SELECT id FROM vault_materials
                          WHERE lower(material ->> '$.character.linked_book') = lower(?2))
               AND NOT deleted AND NOT EXISTS (
                   SELECT 1 FROM json_each(vault.links) link
                   CROSS JOIN vault other ON other.id = unhex(link.value, '-')
                   WHERE NOT other.deleted AND other.kind = 'lorebook'
                     AND (lower(other.name) = lower(?2) OR link.value = ?1))
             RETURNING name",
        );
        let query = query.bind(book.0.to_string()).bind(name);
        Ok(query.fetch_all(self.writer().await?).await?)
    }
}
