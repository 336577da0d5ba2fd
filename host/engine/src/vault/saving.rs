//! Saving a story's characters and lore in the vault.

mod merging;
mod pieces;

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use footlight_story::{CharacterSheet, LoreEntry, RecordId, StoryId, VaultId, fold_name};
pub use pieces::{Piece, StoryPiece};
use serde::Serialize;

use self::merging::{take_lore, take_sheet};
use super::{Revised, Vault, VaultFilter, VaultItem, VaultKind, blank_item};
use crate::story::Story;
use crate::{Error, Result};

/// What to do if something that is new to the vault has the name of an item there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namesake {
    Ask,
    Update,
    KeepBoth,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SavedBack {
    Saved(Vec<SavedItem>),
    /// Nothing was saved, because the vault has an item of this kind and name.
    Clash(VaultKind, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedItem {
    pub id: VaultId,
    pub kind: VaultKind,
    pub name: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Added,
    Updated,
    Unchanged,
}

/// What goes into one item.
struct Parcel {
    origin: Option<VaultId>,
    /// Tells it from the story's other parcels.
    key: String,
    /// These two are for a new item.
    kind: VaultKind,
    name: String,
    sheet: Option<CharacterSheet>,
    lore: Vec<LoreEntry>,
}

impl Vault {
    /// Updates the item that the piece came from or was last saved as, or else makes one. It is
    /// all or nothing, and never removes anything from an item.
    pub async fn save_back(
        &self,
        story: StoryId,
        piece: &Piece,
        namesake: Namesake,
    ) -> Result<SavedBack> {
        // Each as it was read, and as it is to be.
        let mut items = BTreeMap::<VaultId, (VaultItem, Revised)>::new();
        for mut parcel in self.parcels(story, piece).await? {
            let Some(home) = self.home_of(story, &parcel, namesake).await? else {
                return Ok(SavedBack::Clash(parcel.kind, parcel.name));
            };
            // What the story has left alone would undo later edits, unless that is what is asked.
            if !matches!(piece, Piece::Entry(_)) {
                let past = HashSet::<_>::from_iter(self.0.store().past_lore(home.item.id).await?);
                parcel.lore.retain(|entry| !past.contains(&entry.version()));
            }
            let known = items.entry(home.item.id);
            let (_, Revised { item, .. }) = known.or_insert_with(|| (home.item.clone(), home));
            parcel.sheet.into_iter().for_each(|it| take_sheet(item, it));
            take_lore(item, parcel.lore);
        }
        let (mut saved, mut changed) = (Vec::new(), Vec::new());
        for (id, (before, after)) in items {
            let effect = match after.revision {
                0 => Effect::Added,
                _ if before == after.item => Effect::Unchanged,
                _ => Effect::Updated,
            };
            saved.push(SavedItem {
                id,
                kind: after.item.kind(),
                name: after.item.name.clone(),
                effect,
            });
            changed.extend((effect != Effect::Unchanged).then_some(after));
        }
        self.save(changed, &[]).await?;
        Ok(SavedBack::Saved(saved))
    }

    async fn parcels(&self, id: StoryId, piece: &Piece) -> Result<Vec<Parcel>> {
        let story = Story::load(&self.0, id).await?;
        let mut lore = story.lore_entries(&self.0).await?;
        match piece {
            Piece::Character(id) => return Ok(vec![character(&story, id, lore)?]),
            Piece::Entry(id) => lore.retain(|entry| entry.id == *id),
            Piece::AllLore => {}
        }
        if lore.is_empty() {
            return Err(Error::request("The story has no such lore to save."));
        }
        let mut books = BTreeMap::<_, Vec<_>>::new();
        for entry in lore {
            let book = (entry.origin, entry.book.trim().to_owned());
            books.entry(book).or_default().push(entry);
        }
        let parcel = |((origin, book), lore): ((_, String), _)| Parcel {
            origin,
            key: format!("lore {book}"),
            kind: VaultKind::Lorebook,
            name: match book.is_empty() {
                true => story.status.title.clone(),
                false => book,
            },
            sheet: None,
            lore,
        };
        Ok(books.into_iter().map(parcel).collect())
    }

    /// `None` if the player must be asked.
    async fn home_of(
        &self,
        story: StoryId,
        parcel: &Parcel,
        namesake: Namesake,
    ) -> Result<Option<Revised>> {
        let store = self.0.store();
        if let Some(origin) = parcel.origin
            && let Some(item) = store.vault_item(origin).await?
            && (parcel.sheet.is_some()
                || matches!(item.item.kind(), VaultKind::Character | VaultKind::Lorebook))
        {
            return Ok(Some(item));
        }
        // Its id follows from the story's, so that it is found when it is saved again. An item that
        // has been deleted stays so, with what it held.
        let mut deletions = 0;
        let id = loop {
            let hash = blake3::hash(format!("{story} {deletions} {}", parcel.key).as_bytes());
            let id = VaultId::from_hash(*hash.as_bytes());
            match store.vault_item(id).await? {
                Some(item) => return Ok(Some(item)),
                None if store.vault_revision(id).await? == 0 => break id,
                None => deletions += 1,
            }
        };
        let filter = VaultFilter {
            kind: Some(parcel.kind),
            name: Some(parcel.name.clone()),
            ..VaultFilter::default()
        };
        let new = VaultItem {
            id,
            ..blank_item(parcel.kind, &parcel.name)
        };
        Ok(match (self.list(&filter).await?.first(), namesake) {
            (Some(_), Namesake::Ask) => None,
            (Some(row), Namesake::Update) => Some(self.get(row.id).await?),
            _ => Some(new.into()),
        })
    }
}

/// Someone with their own lore: what came with them, and the story's entries of their name.
fn character(story: &Story, id: &RecordId, mut lore: Vec<LoreEntry>) -> Result<Parcel> {
    let played = story.state.characters().into_iter().find(|it| it.id == *id);
    let played = played.ok_or_else(|| Error::request("They are no longer in the story."))?;
    let authored = story.authored.sheets.iter().find(|sheet| sheet.id == *id);
    let sheet = CharacterSheet {
        aliases: played.aliases,
        ..authored.cloned().unwrap_or_else(|| CharacterSheet {
            name: played.name,
            description: format!("{}\n\n{}", played.description, played.looks)
                .trim()
                .to_owned(),
            ..CharacterSheet::default()
        })
    };
    let name = fold_name(&sheet.name);
    lore.retain(|entry| match entry.origin {
        Some(origin) => Some(origin) == sheet.origin,
        None => fold_name(&entry.title) == name,
    });
    Ok(Parcel {
        origin: sheet.origin,
        key: format!("character {id}"),
        kind: match sheet.player {
            true => VaultKind::Persona,
            false => VaultKind::Character,
        },
        name: sheet.name.clone(),
        sheet: Some(sheet),
        lore,
    })
}

impl fmt::Display for SavedBack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = |SavedItem {
                            kind, name, effect, ..
                        }: &SavedItem| match effect {
            Effect::Added => format!("Added the {kind} {name} to the vault."),
            Effect::Updated => format!("Updated the {kind} {name} in the vault."),
            Effect::Unchanged => format!("The {kind} {name} in the vault is already up to date."),
        };
        match self {
            Self::Saved(items) => {
                f.write_str(&Vec::from_iter(items.iter().map(sentence)).join(" "))
            }
            Self::Clash(kind, name) => write!(f, "The vault already has a {kind} called {name}."),
        }
    }
}
