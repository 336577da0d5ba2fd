//! Aventuras's lorebook entries, alone or in a story.

use footlight_story::{Activation, LoreEntry, RecordId};
use serde_json::Value;

use super::{Dialect, entry, supplement};
use crate::import::loose;

/// The foreign field that holds the rest of the record.
pub(crate) const KEPT: &str = "aventuras";
pub(crate) const SHIELDED: &str = "loreManagementBlacklisted";
/// These say where the record was, not what it is.
const PLACE: [&str; 4] = ["storyId", "branchId", "overridesId", "deleted"];
const TYPES: [&str; 6] = [
    "character",
    "location",
    "item",
    "faction",
    "concept",
    "event",
];

pub(super) fn is_entry(row: &Value) -> bool {
    row.get("name").is_some() && row["injection"].is_object()
}

/// Read as SillyTavern would, such a book gives only one entry of each type a turn.
pub(super) fn is_world_info(book: &Value) -> bool {
    let is_typed = |row: &Value| TYPES.iter().any(|name| row["group"] == *name);
    let rows = book["entries"].as_object();
    book["token_budget"] == 2048
        && book["recursive_scanning"] == false
        && rows.is_some_and(|rows| !rows.is_empty() && rows.values().all(is_typed))
}

/// The entry has the record's own id, and no book.
pub(crate) fn entry(record: Value) -> Option<LoreEntry> {
    let Value::Object(mut record) = record else {
        return None;
    };
    let supplement = supplement::take(&mut record);
    record.retain(|key, _| !PLACE.contains(&key.as_str()));
    let injection = record.get("injection").cloned().unwrap_or_default();
    let id = record.get("id").and_then(loose::name).unwrap_or_default();
    let mut take = |key| record.shift_remove(key).unwrap_or_default();
    let (title, usual) = (loose::name(&take("name")), LoreEntry::default());
    let title = title.unwrap_or_default();
    let mut entry = LoreEntry {
        id: RecordId(id),
        kind: entry::kind(&take("type")).unwrap_or(usual.kind),
        content: loose::into_text(take("description")).unwrap_or_default(),
        hidden: loose::into_text(take("hiddenInfo")).unwrap_or_default(),
        shielded: take(SHIELDED) == true,
        aliases: loose::list(&take("aliases")).unwrap_or_default(),
        order: loose::integer(&injection["priority"]).unwrap_or(usual.order),
        activation: Activation {
            enabled: injection["mode"] != "never",
            constant: injection["mode"] == "always",
            keys: keys(&title, &injection["keywords"]),
            ..Activation::default()
        },
        title,
        ..usual
    };
    entry.foreign.insert(KEPT.to_owned(), record.into());
    supplement::apply(&mut entry, supplement, Dialect::Aventuras);
    Some(entry)
}

/// There, an entry's name calls it up as its keywords do.
pub(crate) fn keys(title: &str, keywords: &Value) -> Vec<String> {
    let mut keys = loose::list(keywords).unwrap_or_default();
    let lower = title.to_lowercase();
    if !title.is_empty() && !keys.iter().any(|key| key.to_lowercase() == lower) {
        keys.insert(0, title.to_owned());
    }
    keys
}
