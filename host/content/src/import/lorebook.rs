//! Lorebooks: the book around the entries, and the ids that they get.

pub(crate) mod aventuras;
pub(crate) mod decorators;
mod dialect;
pub(crate) mod entry;
mod fields;
mod keys;
pub(crate) mod supplement;
pub(super) mod yaml;

use std::collections::{HashMap, HashSet};

use footlight_story::vault::{Book, Foreign};
use footlight_story::{LoreEntry, RecordId};
use serde_json::Value;

pub(crate) use self::dialect::Dialect;
pub(crate) use self::fields::Fields;
use super::{ImportError, Warnings, loose};
use crate::wording::quote;

/// Plugins use an entry's id in the keys of their data, which are limited in length.
const LONGEST_ID: usize = 100;

#[derive(Debug)]
pub struct ImportedBook {
    pub name: String,
    pub book: Book,
}

/// What a book says of all of its entries.
pub(crate) struct Reader {
    dialect: Dialect,
    name: String,
    scan_depth: Option<u32>,
    /// Whether the file's ids are the entries' own, and need no book's name before them.
    has_whole_ids: bool,
    /// NovelAI's categories that are switched off.
    categories_off: HashSet<String>,
}

impl ImportedBook {
    /// `document` is a list of entries, an object that has them, or one that wraps that as `data`.
    pub(super) fn read(
        document: Value,
        dialect: Dialect,
        fallback_name: &str,
        warnings: &mut Warnings,
    ) -> Result<Self, ImportError> {
        let (rows, mut foreign) = dialect.split(document);
        let header = supplement::header(&rows).filter(|_| dialect == Dialect::Footlight);
        let has_whole_ids = header.is_some();
        foreign.extend(header.unwrap_or_default());
        let name = foreign.shift_remove("name").as_ref().and_then(loose::name);
        let name = name.unwrap_or_else(|| fallback_name.to_owned());
        let description = foreign.shift_remove("description");
        let reader = Reader {
            has_whole_ids,
            ..Reader::new(dialect, &name, &foreign)
        };

        let (mut ids, mut entries) = (Ids::default(), Vec::new());
        for (place, row) in labelled(rows) {
            if let Some(mut entry) = reader.entry(row, place, &mut |it| warnings.add(it)) {
                entry.id = ids.claim(&entry.id.0);
                entries.push(entry);
            }
        }
        let book = Book {
            description: description.and_then(loose::into_text).unwrap_or_default(),
            entries,
            foreign,
        };
        Ok(Self { name, book })
    }
}

impl Reader {
    /// `book` is the book's own fields.
    pub fn new(dialect: Dialect, name: &str, book: &Foreign) -> Self {
        let categories = book.get("categories").and_then(Value::as_array);
        let off = (categories.into_iter().flatten())
            .filter(|category| loose::flag(&category["enabled"]) == Some(false));
        let scan_depth = book.get("scan_depth").and_then(loose::count);
        Self {
            dialect,
            name: name.to_owned(),
            scan_depth: scan_depth.filter(|depth| *depth > 0 && dialect != Dialect::Footlight),
            has_whole_ids: dialect == Dialect::Footlight,
            categories_off: off.filter_map(|it| loose::name(&it["id"])).collect(),
        }
    }

    /// `None` for a row that is not lore. `place` stands for an id that the row lacks.
    pub fn entry(
        &self,
        row: Value,
        place: String,
        warn: &mut impl FnMut(String),
    ) -> Option<LoreEntry> {
        let Value::Object(mut row) = row else {
            let place = quote(&place);
            warn(format!("Entry {place} is not an object, and was left out."));
            return None;
        };
        let supplement = supplement::take(&mut row);
        let (uid, mut entry) = match self.dialect {
            Dialect::Aventuras => {
                if row.get("deleted").and_then(loose::flag) == Some(true) {
                    return None;
                }
                let uid = row.get("id").and_then(loose::name).unwrap_or(place);
                (uid, aventuras::entry(row.into())?)
            }
            _ => self.in_fields(Fields::new(row), place, warn)?,
        };
        entry.book.clone_from(&self.name);
        entry.id = RecordId(match self.has_whole_ids {
            true => uid.clone(),
            false => format!("{}/{uid}", RecordId::from_name(&self.name)),
        });
        if !supplement::apply(&mut entry, supplement, self.dialect) {
            warn(format!(
                "Entry {}: what it has under \"footlight\" could not be read, and was left out.",
                quote(&uid)
            ));
        }
        Some(entry)
    }

    fn in_fields(
        &self,
        mut fields: Fields,
        place: String,
        warn: &mut impl FnMut(String),
    ) -> Option<(String, LoreEntry)> {
        let uid = match self.dialect {
            Dialect::Footlight => fields.take(&["id"], loose::name).or_else(|| {
                let title = fields.peek(&["title"], loose::name)?;
                Some(RecordId::from_name(&title).0)
            }),
            _ => fields.peek(&["uid", "id"], loose::name),
        };
        let uid = uid.unwrap_or(place);
        let mut entry = entry::read(&mut fields, self)?;
        for field in fields.unreadable() {
            warn(format!(
                "Entry {}: {} could not be read, so it has its usual value.",
                quote(&uid),
                quote(field)
            ));
        }
        entry.foreign = fields.into_rest();
        if self.dialect != Dialect::Footlight {
            decorators::apply(&mut entry);
        }
        Some((uid, entry))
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
#[derive(Default)]
struct Ids {
    repeats: HashMap<String, u32>,
    taken: HashSet<String>,
}

impl Ids {
    fn claim(&mut self, wanted: &str) -> RecordId {
        let repeats = self.repeats.entry(wanted.to_owned()).or_default();
        loop {
            *repeats += 1;
            let mut id = match *repeats {
                1 => wanted.to_owned(),
                repeat => format!("{wanted}#{repeat}"),
            };
            if id.is_empty() || id.len() > LONGEST_ID {
                id = blake3::hash(id.as_bytes()).to_string();
            }
            if self.taken.insert(id.clone()) {
                return RecordId(id);
            }
        }
    }
}
