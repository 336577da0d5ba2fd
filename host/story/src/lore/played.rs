//! The lore on one path: the authored book, with a small book of what play wrote laid over it.
//! Each has an index of its own, so a change costs nothing for the entries that it leaves alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{KeyHits, LoreEntry, LoreLayer, Lorebook, Matching, RecordId, RemovedLore, State};

pub struct PlayedLore {
    pub authored: Arc<Lorebook>,
    pub removed: Arc<RemovedLore>,
    /// Changed entries, and from `first_added` on new ones.
    own: Lorebook,
    first_added: usize,
    /// The places of authored entries that have a layer, each with its place in `own` unless it is
    /// withdrawn.
    covered: BTreeMap<usize, Option<usize>>,
}

impl PlayedLore {
    /// `index` makes a book as the authored one was made.
    pub fn new(
        authored: Arc<Lorebook>,
        removed: Arc<RemovedLore>,
        state: &State,
        index: impl FnOnce(Vec<LoreEntry>) -> Lorebook,
    ) -> Self {
        let (mut own, mut added, mut covered) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (id, layer) in LoreLayer::all(state) {
            let (place, under) = (authored.place(&id), authored.get(&id));
            if !layer.holds(&id, under, &removed) {
                continue;
            }
            let entry = layer.applied(id, under);
            match place {
                Some(place) => {
                    covered.insert(place, entry.as_ref().map(|_| own.len()));
                    own.extend(entry);
                }
                None => added.extend(entry),
            }
        }
        let first_added = own.len();
        own.append(&mut added);
        Self {
            own: index(own),
            authored,
            removed,
            first_added,
            covered,
        }
    }

    /// The authored entry at a place, as it reads now.
    fn at(&self, place: usize) -> Option<&LoreEntry> {
        match self.covered.get(&place) {
            Some(own) => Some(&self.own.entries()[(*own)?]),
            None => Some(&self.authored.entries()[place]),
        }
    }

    fn added(&self) -> &[LoreEntry] {
        &self.own.entries()[self.first_added..]
    }

    /// In their author's order, and then those that play added.
    pub fn entries(&self) -> impl Iterator<Item = &LoreEntry> {
        let places = 0..self.authored.entries().len();
        places.filter_map(|at| self.at(at)).chain(self.added())
    }

    pub fn count(&self) -> usize {
        self.authored.entries().len() - self.covered.len() + self.own.entries().len()
    }

    pub fn get(&self, id: &RecordId) -> Option<&LoreEntry> {
        match self.authored.place(id) {
            Some(place) => self.at(place),
            None => self.own.get(id),
        }
    }

    /// Whether play wrote the words that an entry has now.
    pub fn is_played(&self, id: &RecordId) -> bool {
        self.own.get(id).is_some()
    }

    /// As their author wrote them.
    pub fn withdrawn(&self) -> impl Iterator<Item = &LoreEntry> {
        let withdrawn = self.covered.iter().filter(|(_, own)| own.is_none());
        withdrawn.map(|(place, _)| &self.authored.entries()[*place])
    }

    /// In the order of [`Lorebook::constants`].
    pub fn constants(&self) -> impl Iterator<Item = &LoreEntry> {
        let (places, usual) = (&self.authored.constants, LoreEntry::default().rank());
        let higher = places.partition_point(|at| self.authored.entries()[*at].rank() <= usual);
        let (before, after) = places.split_at(higher);
        let added = self.added().iter().filter(|it| it.activation.constant);
        let read = |at: &usize| self.at(*at);
        let (before, after) = (before.iter(), after.iter());
        (before.filter_map(read).chain(added)).chain(after.filter_map(read))
    }

    pub fn secrets(&self) -> impl Iterator<Item = &LoreEntry> {
        let authored = self.authored.secrets.iter().filter_map(|at| self.at(*at));
        authored.chain(self.added().iter().filter(|entry| entry.secret))
    }

    /// The entries with a key in any of the texts, the highest order first.
    pub fn scan(&self, texts: &[String], usual: Matching) -> Vec<(&LoreEntry, KeyHits)> {
        let mut found = self.authored.scan(texts, usual);
        if self.covered.is_empty() && self.own.entries().is_empty() {
            return found;
        }
        found.retain(|(entry, _)| !self.is_covered(entry));
        found.extend(self.own.scan(texts, usual));
        found.sort_by_cached_key(|(entry, _)| {
            let place = self.authored.place(&entry.id);
            (Reverse(entry.order), place.unwrap_or(usize::MAX))
        });
        found
    }

    /// The entries with this title, key or alias.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &LoreEntry> {
        let authored = self.authored.named(name);
        let authored = authored.filter(|entry| !self.is_covered(entry));
        authored.chain(self.own.named(name))
    }

    fn is_covered(&self, authored: &LoreEntry) -> bool {
        let place = self.authored.place(&authored.id);
        place.is_some_and(|place| self.covered.contains_key(&place))
    }
}
