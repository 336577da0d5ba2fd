//! The vault's items, and lists of them.

use std::collections::HashMap;

use footlight_story::macros::Macros;
use footlight_story::text::fold;
use footlight_story::vault::{Material, VaultItem, VaultKind};
use footlight_story::{LoreEntry, VaultId, fold_name};
use serde_json::json;
use sqlx::types::Json;
use sqlx::{QueryBuilder, Sqlite, SqliteConnection};
use uuid::Uuid;

use crate::{Pictures, Result, Store, StoreError, now};

/// Characters in a row's summary.
const SUMMARY: usize = 200;

/// An item as a list shows it.
#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct VaultRow {
    #[sqlx(try_from = "Uuid")]
    pub id: VaultId,
    #[sqlx(json)]
    pub kind: VaultKind,
    pub name: String,
    /// The start of its description, on one line.
    pub summary: String,
    #[sqlx(json)]
    pub tags: Vec<String>,
    #[sqlx(json)]
    pub links: Vec<VaultId>,
    pub picture: Option<String>,
    pub revision: i64,
    /// Milliseconds since 1970.
    pub changed_at: i64,
}

/// What is listed has all of these.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VaultFilter {
    pub kind: Option<VaultKind>,
    /// In any case.
    pub tags: Vec<String>,
    /// Words that its name, tags or text have, in any order.
    pub words: String,
    /// In any case.
    pub name: Option<String>,
    /// What its id starts with.
    pub id_prefix: Option<String>,
    /// It is one of these.
    pub ids: Option<Vec<VaultId>>,
    pub links_to: Option<VaultId>,
    /// The hash of the file that it was imported from, if it has not been edited since.
    pub origin: Option<String>,
    /// Lists what has been deleted instead.
    pub deleted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Revised {
    pub item: VaultItem,
    /// The revision that was read. An item that has never been saved has 0.
    pub revision: i64,
}

impl From<VaultItem> for Revised {
    fn from(item: VaultItem) -> Self {
        Self { item, revision: 0 }
    }
}

fn select_rows() -> QueryBuilder<Sqlite> {
    QueryBuilder::new(
        "SELECT id, json_quote(kind) AS kind, name, summary, tags, links, picture, revision,
                changed_at FROM vault v WHERE ",
    )
}

impl Store {
    /// By name, and of those with one name the last changed first.
    pub async fn vault_rows(&self, filter: &VaultFilter) -> Result<Vec<VaultRow>> {
        let mut query = select_rows();
        query.push("deleted = ").push_bind(filter.deleted);
        let mut require = |before, value: Option<String>, after| {
            if let Some(value) = value {
                query
                    .push(" AND ")
                    .push(before)
                    .push_bind(value)
                    .push(after);
            }
        };
        require("kind = ", filter.kind.map(|kind| kind.to_string()), "");
        require("folded = ", filter.name.as_deref().map(fold_name), "");
        require("origin = ", filter.origin.clone(), "");
        let prefix = filter.id_prefix.as_deref().map(str::to_uppercase);
        require("instr(hex(id), ", prefix, ") = 1");
        let hex = |ids: &Vec<VaultId>| Vec::from_iter(ids.iter().map(VaultId::to_string));
        let ids = filter.ids.as_ref().map(|ids| json!(hex(ids)).to_string());
        require("id IN (SELECT unhex(value) FROM json_each(", ids, "))");
        let linked = filter.links_to.map(|id| id.0.to_string());
        require("instr(links, ", linked, ")");
        // One condition for all of the words, so that each item's text is read once.
        let words = fold(&filter.words);
        let words = Vec::from_iter(words.split_whitespace());
        require(
            "(SELECT (SELECT min(instr(m.searchable, value)) FROM json_each(",
            (!words.is_empty()).then(|| json!(words).to_string()),
            ")) FROM vault_materials m WHERE m.id = v.id)",
        );
        query.push(" ORDER BY folded, changed_at DESC, rowid DESC");
        let mut rows: Vec<VaultRow> = query.build_query_as().fetch_all(&self.readers).await?;
        for wanted in filter.tags.iter().map(|tag| fold(tag.trim())) {
            rows.retain(|row| row.tags.iter().any(|tag| fold(tag) == wanted));
        }
        Ok(rows)
    }

    /// `None` if it is not there, or has been deleted.
    pub async fn vault_item(&self, id: VaultId) -> Result<Option<Revised>> {
        let mut snapshot = self.readers.begin().await?;
        let mut query = select_rows();
        query.push("NOT deleted AND id = ").push_bind(id.0);
        let row = query.build_query_as().fetch_optional(&mut *snapshot);
        let Some(row): Option<VaultRow> = row.await? else {
            return Ok(None);
        };
        let Json::<Material>(material) =
            sqlx::query_scalar("SELECT material FROM vault_materials WHERE id = ?")
                .bind(id.0)
                .fetch_one(&mut *snapshot)
                .await?;
        let item = VaultItem {
            id,
            name: row.name,
            tags: row.tags,
            picture: row.picture,
            links: row.links,
            material,
        };
        let revision = row.revision;
        Ok(Some(Revised { item, revision }))
    }

    /// Of a deleted item too. One that has never been saved has 0.
    pub async fn vault_revision(&self, id: VaultId) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT revision FROM vault WHERE id = ?").bind(id.0);
        Ok(query.fetch_optional(&self.readers).await?.unwrap_or(0))
    }

    /// Saves all of the items or none. Refused if one has changed since it was read.
    pub async fn save_in_vault(
        &self,
        items: &[Revised],
        pictures: Pictures<'_>,
        origin: Option<&str>,
    ) -> Result<()> {
        let mut write = self.write().await?;
        pictures.insert(&mut write).await?;
        for revised in items {
            save(&mut write, revised, origin).await?;
        }
        Ok(write.commit().await?)
    }

    /// The versions of lore entries that an item has had and has since lost or changed.
    pub async fn past_lore(&self, id: VaultId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT version FROM vault_past WHERE item = ?");
        Ok(query.bind(id.0).fetch_all(&self.readers).await?)
    }

    /// A deleted item is kept, so that it can be brought back.
    pub async fn set_deleted_in_vault(&self, id: VaultId, deleted: bool) -> Result<()> {
        sqlx::query("UPDATE vault SET deleted = ? WHERE id = ?")
            .bind(deleted)
            .bind(id.0)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }
}

pub(crate) async fn save(
    db: &mut SqliteConnection,
    revised: &Revised,
    origin: Option<&str>,
) -> Result<()> {
    let Revised { item, revision } = revised;
    let texts = item.texts();
    let first = texts.iter().find(|text| !text.trim().is_empty());
    let mut macros = Macros {
        name: &item.name,
        user: "you",
        ..Macros::default()
    };
    let first = macros.expand(first.unwrap_or(&""), "").text;
    let words = first.split_whitespace();
    let summary = String::from_iter(words.flat_map(|w| w.chars().chain([' '])).take(SUMMARY));
    let saved = sqlx::query(
        "INSERT INTO vault
         (id, kind, name, folded, summary, tags, links, picture, origin, revision, changed_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 + 1, ?11)
         ON CONFLICT DO UPDATE SET
         (kind, name, folded, summary, tags, links, picture, origin, revision, changed_at, deleted)
         = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 + 1, ?11, 0) WHERE revision = ?10",
    )
    .bind(item.id.0)
    .bind(item.kind().as_str())
    .bind(&item.name)
    .bind(fold_name(&item.name))
    .bind(summary.trim_end())
    .bind(Json(&item.tags))
    .bind(Json(&item.links))
    .bind(&item.picture)
    .bind(origin)
    .bind(revision)
    .bind(now())
    .execute(&mut *db)
    .await?;
    if saved.rows_affected() == 0 {
        return Err(StoreError::Edited(item.name.clone()));
    }
    remember_lore(db, item).await?;
    let searchable = [&item.name, &item.tags.join(" "), &texts.join(" ")].map(|text| fold(text));
    sqlx::query("INSERT OR REPLACE INTO vault_materials VALUES (?, ?, ?)")
        .bind(item.id.0)
        .bind(searchable.join(" "))
        .bind(Json(&item.material))
        .execute(db)
        .await?;
    Ok(())
}

/// Notes the entries that saving this item will change or remove.
async fn remember_lore(db: &mut SqliteConnection, item: &VaultItem) -> Result<()> {
    let stored = sqlx::query_scalar("SELECT material FROM vault_materials WHERE id = ?");
    let Some(Json(material)) = stored.bind(item.id.0).fetch_optional(&mut *db).await? else {
        return Ok(());
    };
    let before = VaultItem::new("", material);
    let now = HashMap::<_, _>::from_iter(item.lore().iter().map(|entry| (&entry.id, entry)));
    let is_past = |entry: &&LoreEntry| now.get(&entry.id) != Some(entry);
    let past = before.lore().iter().filter(is_past).map(LoreEntry::version);
    sqlx::query("INSERT OR IGNORE INTO vault_past SELECT ?, value FROM json_each(?)")
        .bind(item.id.0)
        .bind(Json(Vec::from_iter(past)))
        .execute(db)
        .await?;
    Ok(())
}
