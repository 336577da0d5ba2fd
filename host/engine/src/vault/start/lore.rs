//! Putting lorebooks together, so that no entry is lost to another with its id, or there twice.

use std::collections::{HashMap, HashSet};

use footlight_story::macros::Macros;
use footlight_story::vault::VaultItem;
use footlight_story::{CharacterSheet, KnownTo, LoreEntry, RecordId, VaultId};

use super::gathering::{Bearer, Gathering};

/// The entries to add to those that a story has, or to put in their place.
pub(super) fn merge(
    found: &Gathering,
    sheets: &[CharacterSheet],
    existing: Vec<LoreEntry>,
) -> Vec<LoreEntry> {
    let mut shelf = Shelf {
        existing: existing.into_iter().map(|it| (it.id.clone(), it)).collect(),
        ..Shelf::default()
    };
    let known_to = |bearer| match bearer {
        Bearer::Story => KnownTo::Everyone,
        Bearer::Persona => KnownTo::Narrator,
        Bearer::Character(item) => {
            let own = sheets.iter().filter(|sheet| sheet.origin == Some(item));
            KnownTo::Characters(own.map(|sheet| sheet.id.clone()).collect())
        }
    };
    for card in &found.cards {
        let bearer = Bearer::Character(card.id);
        // The book that a card holds is often a copy of one that it links to.
        let linked = found.books.iter();
        let linked = linked.filter(|(_, with)| [bearer, Bearer::Story].contains(with));
        let copies = linked.flat_map(|(book, _)| book.lore()).map(gist);
        let copies: HashSet<_> = copies.collect();
        for entry in card.lore().iter().filter(|it| !copies.contains(&gist(it))) {
            shelf.add(entry, card, card.id, known_to(bearer));
        }
    }
    for (book, bearer) in &found.books {
        let apart = match bearer {
            Bearer::Character(card) => *card,
            Bearer::Story | Bearer::Persona => book.id,
        };
        for entry in book.lore() {
            shelf.add(entry, book, apart, known_to(*bearer));
        }
    }
    shelf.added
}

fn gist(entry: &LoreEntry) -> (&str, &str, &[String]) {
    (entry.content.trim(), &entry.hidden, &entry.activation.keys)
}

#[derive(Default)]
struct Shelf {
    existing: HashMap<RecordId, LoreEntry>,
    added: Vec<LoreEntry>,
    places: HashMap<RecordId, usize>,
}

impl Shelf {
    /// `apart` goes into the entry's id if another has that.
    fn add(&mut self, entry: &LoreEntry, from: &VaultItem, apart: VaultId, known_to: KnownTo) {
        let own_id = entry.id.clone();
        let mut entry = LoreEntry {
            origin: Some(from.id),
            known_to,
            ..entry.clone()
        };
        for clash in 1.. {
            if let Some(&place) = self.places.get(&entry.id) {
                if is_shared(&self.added[place], &entry) {
                    return self.added[place].known_to.widen(entry.known_to);
                }
            } else {
                match self.existing.get(&entry.id) {
                    None if entry.id.0.is_empty() => {}
                    None => break,
                    Some(old) if is_shared(old, &entry) || is_newer(old, &entry) => {
                        let new = std::mem::replace(&mut entry.known_to, old.known_to.clone());
                        entry.known_to.widen(new);
                        break;
                    }
                    Some(_) => {}
                }
            }
            entry.id = RecordId(match clash {
                1 => format!("{:.8}:{own_id}", apart.to_string()),
                _ => format!("{:.8}-{clash}:{own_id}", apart.to_string()),
            });
        }
        self.places.insert(entry.id.clone(), self.added.len());
        self.added.push(entry);
    }
}

/// Whether one entry can serve for both. It cannot if `{{char}}` is someone else in each.
fn is_shared(old: &LoreEntry, new: &LoreEntry) -> bool {
    let is_personal = |text: &String| Macros::default().expand(text, "").is_personal;
    let texts = [&new.content, &new.hidden].into_iter();
    gist(old) == gist(new) && !texts.chain(&new.activation.keys).any(is_personal)
}

/// Whether it is another version of the same book's entry, for the same readers.
fn is_newer(old: &LoreEntry, new: &LoreEntry) -> bool {
    let is_namesake = !old.book.is_empty() && old.book == new.book;
    let is_same_book = old.origin == new.origin || is_namesake && old.resembles(new);
    let (theirs, own) = (old.known_to.keepers(), new.known_to.keepers());
    is_same_book && (theirs == own || own.iter().any(|keeper| theirs.contains(keeper)))
}
