//! An operation as a record lists it.

use footlight_story::text::clipped_to_bytes;
use footlight_story::{Operation, PluginId};
use serde_json::{Value, json};

use super::{Change, Fate};

/// Bytes of a note, an error or an operation's fields.
const LONGEST: usize = 2_000;

pub(super) fn clip(text: &str) -> String {
    clipped_to_bytes(text, LONGEST)
}

pub(super) fn describe(operation: &Operation, plugin: Option<PluginId>, by: &str) -> Change {
    let (kind, subject, fields) = match operation {
        Operation::Character(it) => ("character", it.name.clone(), json!(it)),
        Operation::Place(it) => ("place", it.name.clone(), json!(it)),
        Operation::Thread(it) => ("thread", it.name.clone(), json!(it)),
        Operation::Item(it) => {
            let mut fields = json!(it);
            fields["gain"] = json!((it.gain != 0).then_some(it.gain));
            ("item", it.name.clone(), fields)
        }
        Operation::Scene(it) => (
            "scene",
            String::new(),
            json!({"place": it.place, "mood": it.mood, "time": it.time, "present": it.present}),
        ),
        Operation::Remove { name, .. } => ("remove", name.clone(), Value::Null),
        Operation::Stat(it) => (
            "stat",
            it.stat.clone(),
            json!({"character": it.character, "value": it.value}),
        ),
        Operation::Badge(_, it) => ("badge", it.text.clone(), Value::Null),
        Operation::Picture(it) => (
            "picture",
            it.order.name.clone(),
            json!({"prompt": it.prompt}),
        ),
        Operation::SetChapter(it) => ("chapter", it.title.clone(), json!(it)),
        Operation::RemoveChapter(start) => ("remove-chapter", start.to_string(), Value::Null),
        Operation::SetRevealed { lore, revealed } => {
            ("lore", lore.0.clone(), json!({"revealed": revealed}))
        }
        Operation::LayerLore { lore, layer } => ("lore", lore.0.clone(), json!(layer)),
        Operation::SetVariable { name, value } => ("variable", name.clone(), json!(clip(value))),
        Operation::Store { key, value, .. } => {
            let value = value.as_ref().map(|stored| clip(&stored.value));
            ("data", key.clone(), json!(value))
        }
    };
    Change {
        plugin,
        by: by.to_owned(),
        kind: kind.to_owned(),
        subject: clip(&subject),
        detail: clip(&lines(&fields)),
        fate: Fate::Staged,
        reason: None,
    }
}

fn lines(fields: &Value) -> String {
    match fields {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            let set = fields
                .iter()
                .filter(|(name, value)| *name != "name" && !value.is_null());
            Vec::from_iter(set.map(|(name, value)| format!("{name}: {}", lines(value)))).join("\n")
        }
        other => other.to_string(),
    }
}
