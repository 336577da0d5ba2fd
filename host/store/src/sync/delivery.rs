//! Storing what has come from another computer: all of it, with its ledger, or none.

use foldhash::HashSet;
use footlight_story::{Growth, InvalidTree, StoryId, Tree, TurnId};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Shelf, StoredLedger, erased_turns, ledger, stamp};
use crate::tree::{read, write};
use crate::{
    AuthoredRecord, Pictures, Result, Revised, Store, StoreError, authored, erase, path, stories,
    vault,
};

pub struct Delivery<'a> {
    pub ledger: StoredLedger,
    pub pictures: Pictures<'a>,
    /// The hashes of the pictures that it refers to, whether they come with it or are here.
    pub refers_to: Vec<String>,
}

#[derive(Default)]
pub struct StoryChanges {
    /// The story's stamp when these were worked out. `None` if it is new here.
    pub stamp: Option<String>,
    /// When the other copy was created and last played.
    pub dates: (i64, i64),
    pub title: Option<String>,
    pub cover: Option<Option<String>>,
    pub authored: Vec<AuthoredRecord>,
    pub growth: Growth,
}

impl Store {
    /// Returns the names that lead to the new turns, unless the whole story is new.
    pub async fn deliver_story(
        &self,
        story: StoryId,
        changes: StoryChanges,
        delivery: Delivery<'_>,
    ) -> Result<Vec<String>> {
        let mut db = self.write().await?;
        if stamp(&mut db, story).await? != changes.stamp {
            return Err(StoreError::Overtaken);
        }
        let growth = changes.growth;
        let has_turns = !growth.turns.is_empty();
        let branches = match changes.stamp {
            None => {
                stories::insert(&mut db, story, "Untitled", Some(changes.dates)).await?;
                plant(&mut db, story, growth).await?;
                Vec::new()
            }
            Some(_) if has_turns || !growth.marks.is_empty() => {
                grow(&mut db, story, growth).await?
            }
            Some(_) => Vec::new(),
        };
        delivery.pictures.insert(&mut db).await?;
        sqlx::query(
            "INSERT OR IGNORE INTO story_pictures
             SELECT ?, hash FROM pictures WHERE hash IN (SELECT value FROM json_each(?))",
        )
        .bind(story.0)
        .bind(Json(&delivery.refers_to))
        .execute(&mut *db)
        .await?;
        authored::insert(&mut db, story, &changes.authored).await?;
        sqlx::query(
            "UPDATE stories SET title = coalesce(?2, title), played_at = max(played_at, ?3),
               cover = iif(?4, (SELECT hash FROM pictures WHERE hash = ?5), cover),
               play_revision = play_revision + 1, authored_revision = authored_revision + ?6
             WHERE id = ?1",
        )
        .bind(story.0)
        .bind(changes.title)
        .bind(if has_turns { changes.dates.1 } else { 0 })
        .bind(changes.cover.is_some())
        .bind(changes.cover.flatten())
        .bind(!changes.authored.is_empty())
        .execute(&mut *db)
        .await?;
        let shelf = Shelf::Story(story);
        ledger::write(&mut db, shelf, &delivery.ledger, &branches).await?;
        db.commit().await?;
        Ok(branches)
    }

    pub async fn deliver_vault(&self, items: Vec<Revised>, delivery: Delivery<'_>) -> Result<()> {
        let mut db = self.write().await?;
        delivery.pictures.insert(&mut db).await?;
        for mut revised in items {
            let picture = sqlx::query_scalar("SELECT hash FROM pictures WHERE hash = ?");
            let picture = picture.bind(revised.item.picture);
            revised.item.picture = picture.fetch_optional(&mut *db).await?;
            vault::save(&mut db, &revised, None).await?;
        }
        ledger::write(&mut db, Shelf::Vault, &delivery.ledger, &[]).await?;
        Ok(db.commit().await?)
    }
}

async fn plant(db: &mut SqliteConnection, story: StoryId, growth: Growth) -> Result<()> {
    let mut tree = Tree {
        turns: Vec::new(),
        head: growth.head.ok_or(InvalidTree::Head)?,
        marks: Vec::new(),
    };
    tree.grow(growth, &[])?;
    write::tree(db, story, &tree, &[]).await?;
    path::extend_to(db, tree.head).await?;
    Ok(())
}

async fn grow(db: &mut SqliteConnection, story: StoryId, growth: Growth) -> Result<Vec<String>> {
    let erased = erased_turns(db, story).await?;
    if growth.turns.iter().any(|it| erased.contains(&it.turn.id)) {
        return Err(StoreError::Overtaken);
    }
    let entries = "SELECT turn, position FROM erased WHERE story = ? AND position IS NOT NULL";
    let entries = sqlx::query_as(entries).bind(story.0);
    let entries: Vec<(Uuid, u32)> = entries.fetch_all(&mut *db).await?;
    let entries = Vec::from_iter(entries.into_iter().map(|(turn, at)| (TurnId(turn), at)));

    // The text and state of the other turns have no bearing on what arrives.
    let touched = growth.turns.iter().map(|node| node.turn.id);
    let touched = HashSet::<_>::from_iter(touched.chain(entries.iter().map(|(turn, _)| *turn)));
    let (mut tree, lengths) = read::bare(db, story, &[]).await?;
    read::fill(db, &mut tree.turns, |turn| touched.contains(turn)).await?;
    let grown = tree.grow(growth, &lengths)?;
    tree.keep_erased(&grown, &entries);

    for (turn, plugin, step) in &grown.displaced {
        erase::result(db, story, *turn, plugin, *step).await?;
    }
    write::tree(db, story, &tree, &grown.kept).await?;
    Ok(grown.branches)
}
