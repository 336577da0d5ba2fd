//! A story's lore: read once, and laid over with what each path's play has written.

use std::collections::HashMap;
use std::sync::Arc;

use footlight_store::AuthoredRecord;
use footlight_story::{
    LoreEntry, Lorebook, PlayedLore, RecordId, RemovedLore, State, StoryId, Table, lore_as_played,
};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::story::{Authored, Story};
use crate::{Library, Result};

/// The head has one layer, and jobs at earlier turns may have others.
const KEPT_LAYERS: usize = 3;

#[derive(Default)]
pub(crate) struct Books {
    /// Read when it is first needed, since there can be a great deal.
    authored: OnceCell<(Arc<Lorebook>, Arc<RemovedLore>)>,
    /// The one that was last used is last.
    played: Mutex<Vec<(State, Arc<PlayedLore>)>>,
    actors: Mutex<HashMap<RecordId, Arc<PlayedLore>>>,
}

impl Authored {
    async fn authored_lore(
        &self,
        library: &Library,
        story: StoryId,
    ) -> Result<(Arc<Lorebook>, Arc<RemovedLore>)> {
        let read = async || {
            let entries = library.store().authored(story).await?;
            let book = Arc::new(self.wording().lorebook(entries, None));
            Ok((book, Arc::new(removed_lore(library, story).await?)))
        };
        self.books.authored.get_or_try_init(read).await.cloned()
    }

    /// The lore as it reads in a state.
    pub async fn lore(
        &self,
        library: &Library,
        story: StoryId,
        state: &State,
    ) -> Result<Arc<PlayedLore>> {
        let (book, removed) = self.authored_lore(library, story).await?;
        let mut kept = self.books.played.lock();
        let is_alike = |(other, _): &(State, _)| other.has_same(Table::LoreLayer, state);
        let lore = match kept.iter().rposition(is_alike) {
            Some(place) => kept.remove(place).1,
            None => {
                let index = |entries| self.wording().lorebook(entries, None);
                Arc::new(PlayedLore::new(book, removed, state, index))
            }
        };
        if kept.len() == KEPT_LAYERS {
            kept.remove(0);
        }
        // With the newer state, which the next comparison will find identical at once.
        kept.push((state.clone(), lore.clone()));
        Ok(lore)
    }

    /// The part of it that a character's actor may be told. That has nothing that play wrote, which
    /// may come from scenes that the character did not witness.
    pub async fn lore_known_to(
        &self,
        library: &Library,
        story: StoryId,
        character: &RecordId,
    ) -> Result<Arc<PlayedLore>> {
        let (all, _) = self.authored_lore(library, story).await?;
        let mut books = self.books.actors.lock();
        let own = books.entry(character.clone()).or_insert_with(|| {
            let entries = all.entries().iter();
            let known = entries.filter(|entry| !entry.secret && entry.known_to.has(character));
            let known = known.cloned().collect();
            unplayed(self.wording().lorebook(known, Some(character)))
        });
        Ok(own.clone())
    }
}

pub(crate) fn unplayed(book: Lorebook) -> Arc<PlayedLore> {
    let (index, state) = (|none| Lorebook::new(none, "", ""), State::default());
    let lore = PlayedLore::new(Arc::new(book), Arc::default(), &state, index);
    Arc::new(lore)
}

pub(crate) async fn removed_lore(library: &Library, story: StoryId) -> Result<RemovedLore> {
    let mut records = library.store().authored(story).await?;
    Ok(records.pop().unwrap_or_default())
}

impl Story {
    /// Every entry as it reads at the head, without the cost of an index.
    pub async fn lore_entries(&self, library: &Library) -> Result<Vec<LoreEntry>> {
        let id = self.head().story;
        let removed = removed_lore(library, id).await?;
        let authored = library.store().authored(id).await?;
        Ok(lore_as_played(authored, &removed, &self.state))
    }

    /// Saves the player's own entries, and removes those that are `None`.
    pub async fn save_lore(
        &self,
        library: &Library,
        changes: impl IntoIterator<Item = (RecordId, Option<Box<LoreEntry>>)>,
    ) -> Result<()> {
        let (mut records, mut added) = (Vec::new(), Vec::new());
        for (id, entry) in changes {
            records.push(match &entry {
                Some(entry) => AuthoredRecord::new(&**entry)?,
                None => AuthoredRecord::removal::<LoreEntry>(&id.0),
            });
            added.extend((entry.is_none() && LoreEntry::was_added(&id)).then_some(id));
        }
        if !added.is_empty() {
            let mut removed = removed_lore(library, self.head().story).await?;
            removed.0.extend(added);
            records.push(AuthoredRecord::new(&removed)?);
        }
        self.save_all(library, &records).await
    }
}
