//! Lorebooks: the book around the entries, and the ids that they get.

mod decorators;
mod entry;
mod fields;

use std::collections::{HashMap, HashSet};

use footlight_story::{LoreEntry, RecordId};
use serde_json::Value;

use self::fields::Fields;
use super::{ImportError, Warnings, loose};
use crate::World;
use crate::wording::quote;

/// Plugins use an entry's id in the keys of their data, which are limited in length.
const LONGEST_ID: usize = 100;

#[derive(Debug)]
pub struct ImportedBook {
    pub name: String,
    pub entries: Vec<LoreEntry>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// World Info and character books, whose fields some apps mix in one entry.
    Tavern,
    NovelAi,
    Agnai,
    Risu,
}

/// Whether a value looks like an entry of World Info or of a character book.
pub(super) fn is_entry(value: &Value) -> bool {
    ["content", "key", "keys"]
        .iter()
        .any(|key| value.get(key).is_some())
}

impl ImportedBook {
    /// A world with this lore and nothing else.
    pub fn into_world(self) -> World {
        World {
            lore: self.entries,
            ..World::named(&self.name)
        }
    }

    /// `book` is an object, or one that wraps it as `data`.
    pub(super) fn read(
        mut book: Value,
        dialect: Dialect,
        fallback_name: &str,
        warnings: &mut Warnings,
    ) -> Result<Self, ImportError> {
        if book["entries"].is_null() && book["data"].is_object() {
            book = book["data"].take();
        }
        let name = loose::name(&book["name"]).unwrap_or_else(|| fallback_name.to_owned());
        let scan_depth = loose::count(&book["scan_depth"]).filter(|depth| *depth > 0);
        let list = if dialect == Dialect::Risu {
            "data"
        } else {
            "entries"
        };

        let (mut ids, mut entries) = (Ids::new(&name), Vec::new());
        for (place, value) in labelled(book[list].take()) {
            let Value::Object(object) = value else {
                warnings.add(format!(
                    "Entry {} is not an object, and was left out.",
                    quote(&place)
                ));
                continue;
            };
            let mut fields = Fields::new(object);
            let uid = fields.peek(&["uid", "id"], loose::name).unwrap_or(place);
            let Some(entry) = entry::read(&mut fields, dialect, scan_depth) else {
                continue;
            };
            for field in fields.unreadable() {
                warnings.add(format!(
                    "Entry {}: {} could not be read, so it has its usual value.",
                    quote(&uid),
                    quote(field)
                ));
            }
            let mut entry = LoreEntry {
                id: ids.claim(&uid),
                book: name.clone(),
                foreign: fields.into_rest(),
                ..entry
            };
            decorators::apply(&mut entry);
            entries.push(entry);
        }
        Ok(Self { name, entries })
    }
}

/// Each entry, with its key or its index.
fn labelled(entries: Value) -> Vec<(String, Value)> {
    match entries {
        Value::Object(map) => map.into_iter().collect(),
        Value::Array(list) => (0_usize..)
            .map(|index| index.to_string())
            .zip(list)
            .collect(),
        _ => Vec::new(),
    }
}

/// Gives the same ids whenever a book is read, and never one twice.
struct Ids {
    book: RecordId,
    repeats: HashMap<String, u32>,
    taken: HashSet<String>,
}

impl Ids {
    fn new(book: &str) -> Self {
        Self {
            book: RecordId::from_name(book),
            repeats: HashMap::new(),
            taken: HashSet::new(),
        }
    }

    fn claim(&mut self, uid: &str) -> RecordId {
        let repeats = self.repeats.entry(uid.to_owned()).or_default();
        loop {
            *repeats += 1;
            let mut id = match *repeats {
                1 => format!("{}/{uid}", self.book),
                repeat => format!("{}/{uid}#{repeat}", self.book),
            };
            if id.len() > LONGEST_ID {
                id = blake3::hash(id.as_bytes()).to_string();
            }
            if self.taken.insert(id.clone()) {
                return RecordId(id);
            }
        }
    }
}
