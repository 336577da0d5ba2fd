//! What an exported entry carries under `footlight`: the fields that its format cannot say.

use footlight_story::vault::Foreign;
use footlight_story::{LoreEntry, clip_name};
use serde_json::{Map, Value, json};

use super::Dialect;
use super::entry::DEEPEST_SCAN;

pub(crate) const KEY: &str = "footlight";
/// In Footlight's own file, the first entry's supplement has the book's fields under this.
pub(crate) const HEADER: &str = "lorebook";
/// Where a format has no hidden text, it follows the content after this.
pub(crate) const GAP: &str = "\n\n";
const RULES: &str = "activation";
/// An entry's other fields are about its place in one library, and no file sets them.
const FIELDS: [&str; 15] = [
    "id",
    "title",
    "kind",
    "book",
    "aliases",
    "content",
    "hidden",
    "secret",
    "order",
    "position",
    "depth",
    "shielded",
    "ignores_spaces",
    RULES,
    "foreign",
];

/// The fields of `wanted` that differ from the entry that a file gives without a supplement.
pub(crate) fn between(read: &LoreEntry, wanted: &LoreEntry) -> Map<String, Value> {
    let differing = |read: &Value, wanted: Value| match wanted {
        Value::Object(mut wanted) => {
            wanted.retain(|key, value| read[key] != *value);
            wanted
        }
        _ => Map::new(),
    };
    let read = json!(read);
    let mut fields = differing(&read, json!(wanted));
    fields.retain(|key, _| FIELDS.contains(&key.as_str()));
    if let Some(rules) = fields.get_mut(RULES) {
        *rules = differing(&read[RULES], rules.take()).into();
    }
    fields
}

pub(super) fn header(rows: &Value) -> Option<Foreign> {
    let mut rows = rows.as_array()?.iter();
    rows.find_map(|row| row["extra"][KEY][HEADER].as_object().cloned())
}

/// Takes it from wherever the format has room for it.
pub(super) fn take(row: &mut Map<String, Value>) -> Option<Value> {
    for place in ["extensions", "extra"] {
        if let Some(Value::Object(inner)) = row.get_mut(place)
            && let Some(supplement) = inner.shift_remove(KEY)
        {
            if inner.is_empty() {
                row.shift_remove(place);
            }
            return Some(supplement);
        }
    }
    row.shift_remove(KEY)
}

/// Returns whether it could be read. If not, the entry is as it was.
pub(super) fn apply(entry: &mut LoreEntry, supplement: Option<Value>, dialect: Dialect) -> bool {
    let Some(supplement) = supplement else {
        return true;
    };
    let Value::Object(mut fields) = supplement else {
        return false;
    };
    fields.retain(|key, _| FIELDS.contains(&key.as_str()));
    let mut whole = json!(entry);
    for (key, value) in fields {
        match (whole[&key].as_object_mut().filter(|_| key == RULES), value) {
            (Some(rules), Value::Object(changes)) => rules.extend(changes),
            (_, value) => whole[&key] = value,
        }
    }
    let Ok(mut wanted) = serde_json::from_value::<LoreEntry>(whole) else {
        return false;
    };
    if dialect == Dialect::Tavern {
        separate(&mut wanted, entry);
    }
    wanted.title = clip_name(&wanted.title.replace(char::is_control, " ")).unwrap_or_default();
    let rules = &mut wanted.activation;
    rules.probability = rules.probability.min(100);
    rules.scan_depth = rules.scan_depth.map(|depth| depth.min(DEEPEST_SCAN));
    *entry = wanted;
    true
}

/// Takes aliases out of the keys, and hidden text out of the content. What is no longer there was
/// changed in the other app, and the change stands.
fn separate(entry: &mut LoreEntry, read: &LoreEntry) {
    let keys = &mut entry.activation.keys;
    if *keys == read.activation.keys {
        entry.aliases.retain(|alias| {
            let at = keys.iter().rposition(|key| key == alias.trim());
            at.map(|at| keys.remove(at)).is_some()
        });
    }
    if entry.content == read.content && !entry.hidden.is_empty() {
        match read.content.rsplit_once(&entry.hidden) {
            Some((before, after)) => {
                entry.content = [before.strip_suffix(GAP).unwrap_or(before), after].concat();
            }
            None => entry.hidden.clear(),
        }
    }
}
