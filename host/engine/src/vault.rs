//! The vault: characters, personas, lorebooks and scenarios that any story can start from.

mod editing;
mod fields;
mod saving;
mod start;

use std::collections::{BTreeMap, HashSet};

pub use editing::{
    Links, add_entry, blank_item, entries_with, entry_title, find_entry, read_picture,
};
pub use fields::{Field, Part};
use footlight_store::Pictures;
pub use footlight_store::{Revised, VaultFilter, VaultRow};
use footlight_story::text::fold;
pub use footlight_story::vault::*;
use footlight_story::{VaultId, clip_name};
pub use saving::{Effect, Namesake, Piece, SavedBack, SavedItem, StoryPiece};
pub use start::{Brought, Joined};

use crate::{Error, Library, Result};

/// The fewest characters of an id that name an item, so that a short name is not taken for one.
const SHORTEST_PREFIX: usize = 4;

const USUAL_PERSONA: &str = "usual-persona";

#[derive(Clone)]
pub struct Vault(pub(crate) Library);

impl Library {
    pub fn vault(&self) -> Vault {
        Vault(self.clone())
    }
}

impl Vault {
    /// By name. In a search, those whose names have the words come first.
    pub async fn list(&self, filter: &VaultFilter) -> Result<Vec<VaultRow>> {
        let mut rows = self.0.store().vault_rows(filter).await?;
        let words = fold(&filter.words);
        if !words.is_empty() {
            rows.sort_by_cached_key(|row| {
                let name = fold(&row.name);
                !words.split_whitespace().all(|word| name.contains(word))
            });
        }
        Ok(rows)
    }

    /// Every tag in use, in order, with how many items have it.
    pub async fn tags(&self) -> Result<Vec<(String, usize)>> {
        Ok(count_tags(&self.list(&VaultFilter::default()).await?))
    }

    pub async fn get(&self, id: VaultId) -> Result<Revised> {
        let item = self.0.store().vault_item(id).await?;
        item.ok_or_else(|| Error::request("That is no longer in the vault."))
    }

    /// Those within a filter that have this name, the last changed first, or else this start of an id.
    pub async fn named(&self, name: &str, within: &VaultFilter) -> Result<Vec<VaultRow>> {
        let (name, mut filter) = (name.trim(), within.clone());
        filter.name = Some(name.to_owned());
        let rows = self.list(&filter).await?;
        if !rows.is_empty() || name.len() < SHORTEST_PREFIX {
            return Ok(rows);
        }
        filter.id_prefix = filter.name.take();
        self.list(&filter).await
    }

    /// The one item that a name or an id means.
    pub async fn find(&self, name: &str, within: &VaultFilter) -> Result<VaultRow> {
        let mut rows = self.named(name, within).await?;
        match rows.len() {
            1 => Ok(rows.remove(0)),
            0 => Err(Error::request(format!(
                "No {}{} in the vault has the name or id {name:?}. `footlight vault list{}` shows them.",
                if within.deleted { "deleted " } else { "" },
                within.kind.map_or("item", VaultKind::as_str),
                if within.deleted { " --deleted" } else { "" },
            ))),
            count => {
                let line = |row: &VaultRow| format!("\n  {}  {} ({})", row.id, row.name, row.kind);
                Err(Error::request(format!(
                    "{name:?} could mean {count} items in the vault. Use an id:{}",
                    String::from_iter(rows.iter().take(10).map(line))
                )))
            }
        }
    }

    /// Saves all of the items or none, with the pictures that are new to them. Returns them as saved.
    pub async fn save(&self, items: Vec<Revised>, pictures: &[Vec<u8>]) -> Result<Vec<Revised>> {
        let pictures = Pictures {
            others: pictures.iter().map(Vec::as_slice).collect(),
            ..Pictures::default()
        };
        self.save_from(items, pictures, None).await
    }

    /// The same, for items that come from the file with this hash.
    pub(crate) async fn save_from(
        &self,
        mut items: Vec<Revised>,
        pictures: Pictures<'_>,
        origin: Option<&str>,
    ) -> Result<Vec<Revised>> {
        items.iter_mut().try_for_each(|r| tidy(&mut r.item))?;
        let store = self.0.store();
        store.save_in_vault(&items, pictures, origin).await?;
        items.iter_mut().for_each(|saved| saved.revision += 1);
        Ok(items)
    }

    /// Who the player is in a story that names no other persona. `None` while it is deleted.
    pub async fn usual_persona(&self) -> Result<Option<VaultId>> {
        let marked = self.0.store().setting::<Option<VaultId>>(USUAL_PERSONA);
        let filter = VaultFilter {
            kind: Some(VaultKind::Persona),
            ids: Some(Vec::from_iter(marked.await?.flatten())),
            ..VaultFilter::default()
        };
        Ok(self.list(&filter).await?.first().map(|row| row.id))
    }

    pub async fn set_usual_persona(&self, persona: Option<VaultId>) -> Result<()> {
        Ok(self.0.store().set_setting(USUAL_PERSONA, &persona).await?)
    }

    /// Stories that were started from it keep their own copy. `restore` brings it back.
    pub async fn delete(&self, id: VaultId) -> Result<()> {
        Ok(self.0.store().set_deleted_in_vault(id, true).await?)
    }

    pub async fn restore(&self, id: VaultId) -> Result<()> {
        Ok(self.0.store().set_deleted_in_vault(id, false).await?)
    }

    /// Erases a deleted item for good, with the pictures that nothing else has.
    pub async fn purge(&self, id: VaultId) -> Result<()> {
        match self.0.store().purge_from_vault(id).await? {
            true => Ok(()),
            false => Err(Error::request(
                "That item is not among the deleted ones, so it was not erased.",
            )),
        }
    }
}

/// Every tag of these items, in order, with how many have it.
pub fn count_tags(rows: &[VaultRow]) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for tag in rows.iter().flat_map(|row| &row.tags) {
        let count = counts.entry(fold(tag));
        count.or_insert_with(|| (tag.clone(), 0)).1 += 1;
    }
    counts.into_values().collect()
}

/// Trims its name and tags, and drops tags, links and greetings that are blank or repeated.
pub(crate) fn tidy(item: &mut VaultItem) -> Result<()> {
    let unnamed = || Error::request(format!("Give the {} a name.", item.kind()));
    item.name = clip_name(&item.name.replace(char::is_control, " ")).ok_or_else(unnamed)?;
    let mut seen = HashSet::new();
    let tags = item.tags.iter().filter_map(|tag| clip_name(tag));
    item.tags = tags.filter(|tag| seen.insert(fold(tag))).collect();
    let mut seen = HashSet::from([item.id]);
    item.links.retain(|link| seen.insert(*link));
    let series = match &mut item.material {
        Material::Character(card) => vec![&mut card.greetings, &mut card.group_greetings],
        Material::Scenario(scenario) => vec![&mut scenario.openings],
        Material::Persona(_) | Material::Lorebook(_) => Vec::new(),
    };
    for texts in series {
        texts.retain(|text| !text.trim().is_empty());
    }
    Ok(())
}
