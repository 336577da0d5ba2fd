//! Telling whose lorebook a document is, and finding its entries.

use footlight_story::vault::Foreign;
use serde_json::Value;

use super::aventuras;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// World Info and character books, whose fields some apps mix in one entry.
    Tavern,
    NovelAi,
    Agnai,
    Risu,
    Aventuras,
    /// World Info as Aventuras writes it, with each entry's type as its group.
    AventurasWorldInfo,
    /// The list that is a world's `data/lorebook.yaml`.
    Footlight,
}

impl Dialect {
    /// Stories have `entries` too, so they must be ruled out first.
    pub fn of(document: &Value) -> Option<Self> {
        let entries = &document["entries"];
        if document.is_array() {
            return Self::of_list(document);
        }
        Some(match entries {
            _ if document["type"] == "risu" && document["data"].is_array() => Self::Risu,
            _ if document["spec"] == "lorebook_v3" && holds_lore(&document["data"]["entries"]) => {
                Self::Tavern
            }
            Value::Null => return None,
            _ if !document["lorebookVersion"].is_null() => Self::NovelAi,
            _ if document["kind"] == "memory" => Self::Agnai,
            _ if rows(entries).any(aventuras::is_entry) => Self::Aventuras,
            _ if aventuras::is_world_info(document) => Self::AventurasWorldInfo,
            _ if Self::of_list(entries) == Some(Self::Footlight)
                && rows(entries).all(|row| has_any(row, &["title"])) =>
            {
                Self::Footlight
            }
            _ if holds_lore(entries) => Self::Tavern,
            _ => return None,
        })
    }

    fn of_list(list: &Value) -> Option<Self> {
        // A chat's messages have `content` too.
        let lore =
            || rows(list).filter(|row| !row["role"].is_string() && has_any(row, &["content"]));
        let theirs = ["key", "uid", "comment", "insertion_order", "extensions"];
        if rows(list).any(aventuras::is_entry) {
            Some(Self::Aventuras)
        } else if lore().any(|row| has_any(row, &theirs) && has_any(row, &["key", "keys"])) {
            Some(Self::Tavern)
        } else if lore().any(|row| has_any(row, &["title", "id"])) {
            Some(Self::Footlight)
        } else {
            lore().any(is_keyed).then_some(Self::Tavern)
        }
    }

    /// The entries, and the book's own fields.
    pub(super) fn split(self, mut document: Value) -> (Value, Foreign) {
        if document["entries"].is_null() && document["data"].is_object() {
            document = document["data"].take();
        }
        let Value::Object(mut book) = document else {
            return (document, Foreign::new());
        };
        // Those that say whose file it is would be untrue of an export.
        let (list, marks): (_, &[&str]) = match self {
            Self::Risu => ("data", &["type", "ver"]),
            Self::NovelAi => ("entries", &["lorebookVersion"]),
            Self::Agnai => ("entries", &["kind"]),
            // SillyTavern's second copy of the entries, which no edit here would reach.
            _ => ("entries", &["originalData"]),
        };
        book.retain(|key, _| !marks.contains(&key.as_str()));
        (book.shift_remove(list).unwrap_or_default(), book)
    }
}

fn rows(entries: &Value) -> impl Iterator<Item = &Value> {
    let keyed = entries.as_object().into_iter().flat_map(|map| map.values());
    entries.as_array().into_iter().flatten().chain(keyed)
}

fn has_any(row: &Value, keys: &[&str]) -> bool {
    keys.iter().any(|key| row.get(key).is_some())
}

fn is_keyed(row: &Value) -> bool {
    has_any(row, &["key", "keys"])
}

fn holds_lore(entries: &Value) -> bool {
    let is_entry = |row| is_keyed(row) || has_any(row, &["content"]);
    (entries.is_array() || entries.is_object())
        && (rows(entries).next().is_none() || rows(entries).any(is_entry))
}
