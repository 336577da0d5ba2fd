//! A card's fields, whether they are under `data` or at the top, and what is left of them.

use footlight_story::vault::Foreign;
use serde_json::Value;

use crate::import::{ImportError, Warnings, loose};
use crate::wording::quote;

/// Version 3 has these under `data`. Nothing here uses them.
const UNUSED: [&str; 4] = [
    "creator_notes_multilingual",
    "source",
    "creation_date",
    "modification_date",
];
/// SillyTavern has these at the top of a flat card, and otherwise among the extensions as well.
const MIRRORED: [&str; 2] = ["talkativeness", "fav"];

pub(super) struct Fields {
    top: Foreign,
    data: Foreign,
    extensions: Value,
    version: u8,
}

impl Fields {
    pub fn new(document: Value, warnings: &mut Warnings) -> Result<Self, ImportError> {
        let mut top = object(document, "card", warnings);
        let (spec, stated) = (take(&mut top, "spec"), take(&mut top, "spec_version"));
        let mut data = object(take(&mut top, "data"), "data", warnings);
        if top.is_empty() && data.is_empty() {
            return Err(ImportError::BadCard("has no fields".to_owned()));
        }
        // A stale copy of the whole card, which SillyTavern leaves in some exports.
        take(&mut top, "json_data");
        let version = if data.is_empty() {
            let unused = UNUSED.iter().filter_map(|key| top.shift_remove_entry(*key));
            data.extend(unused);
            1
        } else {
            let named = || spec.as_str()?.strip_prefix("chara_card_v")?.parse().ok();
            let stated = || Some(prose(stated).trim().parse::<f32>().ok()? as u8);
            named().max(stated()).unwrap_or(2).max(2)
        };
        let extensions = match take(&mut data, "extensions") {
            Value::Null => take(&mut top, "extensions"),
            extensions => extensions,
        };
        let mut extensions = object(extensions, "extensions", warnings);
        for (key, value) in MIRRORED.iter().filter_map(|k| top.shift_remove_entry(*k)) {
            extensions.entry(key).or_insert(value);
        }
        Ok(Self {
            top,
            data,
            extensions: extensions.into(),
            version,
        })
    }

    pub fn version(&self) -> u8 {
        self.version
    }

    /// `data` wins. The copy at the top is often stale, and is not kept.
    pub fn take(&mut self, key: &str) -> Value {
        match (take(&mut self.data, key), take(&mut self.top, key)) {
            (Value::Null, value) | (value, _) => value,
        }
    }

    /// A field that a flat card may have under its Pygmalion name, or under both.
    pub fn text_or(&mut self, key: &str, old_key: &str) -> String {
        let text = prose(self.take(key));
        let old = prose(self.top.get(old_key).cloned().unwrap_or_default());
        if self.version == 1 && (text.trim().is_empty() || text == old) {
            take(&mut self.top, old_key);
            return old;
        }
        text
    }

    pub fn notes(&mut self) -> String {
        let (notes, old) = (self.take("creator_notes"), self.take("creatorcomment"));
        let notes = prose(notes);
        if notes.is_empty() { prose(old) } else { notes }
    }

    pub fn extension_at(&self, pointer: &str) -> Option<&Value> {
        self.extensions.pointer(pointer)
    }

    pub fn take_extension(&mut self, key: &str) -> Value {
        let extensions = self.extensions.as_object_mut();
        extensions.map(|all| take(all, key)).unwrap_or_default()
    }

    /// Lets `read` take from an extension that is an object. What it leaves is kept.
    pub fn within_extension(&mut self, key: &str, read: impl FnOnce(&mut Foreign)) {
        if let Some(Value::Object(extension)) = self.extensions.get_mut(key) {
            read(extension);
            if extension.is_empty() {
                self.take_extension(key);
            }
        }
    }

    /// What was not taken, in the shape of a version 3 card.
    pub fn into_rest(mut self) -> Foreign {
        if !is_nothing(&self.extensions) {
            self.data.insert("extensions".to_owned(), self.extensions);
        }
        if !self.data.is_empty() {
            self.top.insert("data".to_owned(), self.data.into());
        }
        self.top
    }
}

pub(super) fn take(object: &mut Foreign, key: &str) -> Value {
    object.shift_remove(key).unwrap_or_default()
}

/// The ways in which apps write that there is none.
pub(super) fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(map) => map.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

pub(super) fn object(value: Value, field: &str, warnings: &mut Warnings) -> Foreign {
    match value {
        Value::Object(object) => return object,
        other if is_nothing(&other) => {}
        _ => warnings.add(format!(
            "The card's {} is not an object, and was left out.",
            quote(field)
        )),
    }
    Foreign::new()
}

/// A list becomes lines, and an object stays as its JSON, which a model reads well enough.
pub(super) fn prose(value: Value) -> String {
    match value {
        Value::Array(lines) => Vec::from_iter(lines.into_iter().map(prose)).join("\n"),
        Value::Object(_) if !is_nothing(&value) => value.to_string(),
        Value::Bool(false) => String::new(),
        other => loose::into_text(other).unwrap_or_default(),
    }
}

/// A list of texts, or a lone one. Blank ones are left out.
pub(super) fn passages(value: Value) -> Vec<String> {
    let items = match value {
        Value::Array(items) => items,
        Value::Object(numbered) => numbered.into_values().collect(),
        other => vec![other],
    };
    let texts = items.into_iter().map(prose);
    texts.filter(|text| !text.trim().is_empty()).collect()
}
