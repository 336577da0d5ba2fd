//! The model's answer, read leniently: whatever is malformed counts as left out.

use footlight_sdk::text;
use serde_json::{Map, Value, json};

use crate::slot::{KINDS, STATUSES};

/// Of each list. It bounds what a rambling answer can stage.
const MOST_MEMBERS: usize = 16;
const LONGEST_NAME: usize = 200;
const PLACEHOLDERS: [&str; 9] = [
    "",
    "unchanged",
    "no change",
    "same",
    "unknown",
    "n/a",
    "none",
    "null",
    "not stated",
];

/// What an update is asked for. Where the server holds the model to it, that is what comes back.
pub fn schema(has_stats: bool, has_secrets: bool) -> Value {
    let [text, flag, number] = ["string", "boolean", "integer"].map(|kind| json!({ "type": kind }));
    let list = |items: &Value| json!({ "type": "array", "items": items, "maxItems": MOST_MEMBERS });
    let record = |required: &[&str], properties: Value| json!({ "type": "object", "properties": properties, "required": required });
    let person = json!({
        "name": text, "present": flag, "status": text, "disposition": text, "relationship": text,
        "looks": text, "alias": text, "title": text, "description": text,
    });
    let item = json!({
        "name": text, "change": number, "equipped": flag, "where": text, "description": text,
        "turn": number,
    });
    let thread = json!({
        "name": text, "kind": { "type": "string", "enum": KINDS.map(|(_, name)| name) },
        "status": { "type": "string", "enum": STATUSES.map(|(_, name)| name) },
        "description": text, "reached": list(&text), "next": list(&text),
    });
    let mut parts = json!({
        "people": list(&record(&["name"], person)),
        "place": record(&["name"], json!({ "name": text, "description": text, "status": text })),
        "items": list(&record(&["name"], item)),
        "threads": list(&record(&["name"], thread)),
        "minutes": number,
        "time": text,
    });
    if has_stats {
        let stat = json!({ "who": text, "stat": text, "value": { "anyOf": [number, text] } });
        parts["stats"] = list(&record(&["who", "stat", "value"], stat));
    }
    if has_secrets {
        parts["secrets"] = list(&number);
    }
    let keys = parts.as_object().into_iter().flat_map(Map::keys);
    record(&Vec::from_iter(keys.map(String::as_str)), parts.clone())
}

/// A part of an answer.
#[derive(Clone, Copy)]
pub struct Part<'a>(pub &'a Value);

impl<'a> Part<'a> {
    pub fn get(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    /// The members of a list, without repeats. Anything else is a list of one.
    pub fn members(self) -> impl Iterator<Item = Part<'a>> {
        let all = match self.0 {
            Value::Array(members) => members.as_slice(),
            Value::Null => &[],
            one => std::slice::from_ref(one),
        };
        let is_first = |(at, member): &(usize, &Value)| !all[..*at].contains(member);
        let firsts = all
            .iter()
            .enumerate()
            .take(MOST_MEMBERS * 4)
            .filter(is_first);
        firsts.map(|(_, member)| Part(member))
    }

    /// The same for a list of changes.
    pub fn changes(self) -> impl Iterator<Item = Part<'a>> {
        self.members().take(MOST_MEMBERS)
    }

    /// One line of at most this many characters, unless it says nothing.
    pub fn text(self, characters: usize) -> Option<String> {
        let line = self.line()?;
        let bare = line
            .trim_matches(|c: char| !c.is_alphanumeric())
            .to_lowercase();
        (!PLACEHOLDERS.contains(&bare.as_str())).then(|| text::clip(&line, characters).to_owned())
    }

    pub fn line(self) -> Option<String> {
        Some(text::one_line(self.0.as_str()?))
    }

    /// Its `name`, or itself if it is text.
    pub fn name(self) -> Option<String> {
        let name = if self.0.is_string() {
            self
        } else {
            self.get("name")
        };
        name.text(usize::MAX)
            .filter(|name| name.chars().count() <= LONGEST_NAME)
    }

    /// A whole number, which may be in quotes.
    pub fn number(self) -> Option<i64> {
        let number = match self.0 {
            Value::String(text) => text.trim().replace('−', "-").parse().ok()?,
            other => other.as_f64()?,
        };
        // Beyond this, not every whole number is a float.
        (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
    }

    pub fn flag(self) -> Option<bool> {
        match self.line().map(|line| line.to_lowercase()).as_deref() {
            Some("true" | "yes") => Some(true),
            Some("false" | "no") => Some(false),
            _ => self.0.as_bool(),
        }
    }
}
