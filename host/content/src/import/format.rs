//! Recognising a file by its first bytes, or by the shape of its JSON.

use serde_json::Value;

use super::lorebook::{Dialect, is_entry};

/// How many bytes `of_bytes` needs.
pub(super) const SIGNATURE: u64 = 12;

/// What a file is, if it is of a known kind that is not text.
pub(super) fn of_bytes(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => "a PNG picture, which may hold a character card",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P'] => "a WebP picture",
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG picture",
        [b'P', b'K', 3, 4, ..] => "a zip archive, such as a CHARX character card",
        _ => return None,
    })
}

pub(super) enum Format {
    Lorebook(Dialect),
    Unsupported(&'static str),
    /// A chat of one line is among these.
    Unknown,
}

impl Format {
    /// Stories have `entries` as lorebooks do, and lorebooks have a `name` as cards do.
    pub fn of(document: &Value) -> Self {
        let has = |key: &str| !document[key].is_null();
        let has_any = |keys: &[&str]| keys.iter().any(|key| has(key));
        let spec = document["spec"].as_str().unwrap_or_default();
        if document["story"].is_object() && has("version") && has("entries") {
            Self::Unsupported("an Aventuras story")
        } else if document["type"] == "risu" && document["data"].is_array() {
            Self::Lorebook(Dialect::Risu)
        } else if has("lorebookVersion") && has("entries") {
            Self::Lorebook(Dialect::NovelAi)
        } else if document["kind"] == "memory" && has("entries") {
            Self::Lorebook(Dialect::Agnai)
        } else if holds_lore(&document["entries"])
            || spec == "lorebook_v3" && holds_lore(&document["data"]["entries"])
        {
            Self::Lorebook(Dialect::Tavern)
        } else if spec.starts_with("chara_card")
            || has_any(&["first_mes", "mes_example", "char_name", "char_persona"])
        {
            Self::Unsupported("a character card")
        } else if document["type"] == "risuChat"
            || has_any(&["data_visible", "messages", "histories", "savedsettings"])
        {
            Self::Unsupported("a chat from an app other than SillyTavern")
        } else if document
            .as_array()
            .is_some_and(|list| list.iter().any(|item| !item["mes"].is_null()))
        {
            Self::Unsupported("a JSON array of messages, where a chat has one on each line")
        } else {
            Self::Unknown
        }
    }
}

fn holds_lore(entries: &Value) -> bool {
    match entries {
        Value::Array(list) => list.is_empty() || list.iter().any(is_entry),
        Value::Object(map) => map.is_empty() || map.values().any(is_entry),
        _ => false,
    }
}
