//! Expectations of shared state and of a plugin's data. Only what is written is compared.

use std::collections::BTreeMap;

use footlight_engine::content::yaml::{Value, suggest};
use footlight_engine::domain::{Character, State};
use serde_json::{Map, Value as Json, json};

use crate::Failure;
use crate::scenario::{Written, entries};

#[derive(Default)]
pub(super) struct Values(Vec<Written<Leaf>>);

/// A value that is not a mapping, and the keys that lead to it.
struct Leaf {
    path: Vec<String>,
    wanted: Json,
}

/// What a path leads to.
enum Found<'a> {
    Value(&'a Json),
    /// This has nothing under the key at that depth.
    Missing(&'a Json, usize),
}

impl Values {
    pub fn read(mapping: Option<Value>) -> Self {
        let mut values = Self::default();
        values.add(&[], mapping);
        values
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, above: &[String], mapping: Option<Value>) {
        for (key, value) in entries(mapping) {
            let path = [above, &[key.text().unwrap_or_default().to_owned()]].concat();
            match value.json() {
                Json::Object(fields) if !fields.is_empty() => self.add(&path, Some(value)),
                wanted => self.0.push(Written::at(key, Leaf { path, wanted })),
            }
        }
    }

    pub fn check_state(&self, state: &State) -> Vec<Failure> {
        let state = describe(state);
        let check = |Written { line, value: leaf }: &Written<Leaf>| match leaf.find(&state) {
            // Records have fixed fields, so this is a slip even where null is expected.
            Found::Missing(Json::Object(fields), depth) => {
                let path = leaf.path[..=depth].join(".");
                let fix = suggest(&leaf.path[depth], fields.keys().map(String::as_str));
                Some(Failure::new(*line, format!("there is no state.{path}")).fix(fix))
            }
            found => leaf.judge(*line, "state", found),
        };
        self.0.iter().filter_map(check).collect()
    }

    pub fn check_data(&self, data: &BTreeMap<String, String>) -> Vec<Failure> {
        let parse = |(key, text): (&String, &String)| {
            let value = serde_json::from_str(text).unwrap_or_else(|_| json!(text));
            (key.clone(), value)
        };
        let parsed = Json::Object(data.iter().map(parse).collect());
        let check = |Written { line, value: leaf }: &Written<Leaf>| {
            // Text is first taken as it was stored, even where it could be read as JSON.
            match (leaf.path.as_slice(), &leaf.wanted) {
                ([key], Json::String(wanted)) if data.get(key) == Some(wanted) => None,
                _ => leaf.judge(*line, "data", leaf.find(&parsed)),
            }
        };
        self.0.iter().filter_map(check).collect()
    }
}

impl Leaf {
    fn find<'a>(&self, mut value: &'a Json) -> Found<'a> {
        for (depth, key) in self.path.iter().enumerate() {
            match child(value, key) {
                Some(child) => value = child,
                None => return Found::Missing(value, depth),
            }
        }
        Found::Value(value)
    }

    fn judge(&self, line: u32, root: &str, found: Found) -> Option<Failure> {
        let there_was = match found {
            Found::Value(value) if fits(&self.wanted, value) => return None,
            Found::Missing(..) if self.wanted.is_null() => return None,
            Found::Value(value) => value.to_string(),
            Found::Missing(parent, depth) => {
                let path = self.path[..=depth].join(".");
                format!("no {root}.{path}{}", alternatives(parent))
            }
        };
        let (path, wanted) = (self.path.join("."), &self.wanted);
        let cause = format!("expected {root}.{path} to be {wanted}");
        Some(Failure::new(line, cause).found(there_was))
    }
}

/// A field, or the item of a list that has this name.
fn child<'a>(parent: &'a Json, key: &str) -> Option<&'a Json> {
    match parent {
        Json::Array(items) => items.iter().find(|item| item["name"] == key),
        _ => parent.get(key),
    }
}

fn alternatives(parent: &Json) -> String {
    let keys: Vec<&str> = match parent {
        Json::Array(items) => items.iter().filter_map(|i| i["name"].as_str()).collect(),
        Json::Object(fields) => fields.keys().map(String::as_str).collect(),
        _ => Vec::new(),
    };
    match keys.is_empty() {
        true => String::new(),
        false => format!(", only {}", keys.join(", ")),
    }
}

/// Lists must match item for item, and a name stands for the record that has it.
fn fits(wanted: &Json, found: &Json) -> bool {
    match (wanted, found) {
        (Json::Array(wanted), Json::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(w, f)| fits(w, f))
        }
        (Json::Object(wanted), Json::Object(_)) => {
            wanted.iter().all(|(key, value)| fits(value, &found[key]))
        }
        (Json::String(_), Json::Object(_)) => found["name"] == *wanted,
        (Json::Number(wanted), Json::Number(found)) if wanted.is_f64() || found.is_f64() => {
            wanted.as_f64() == found.as_f64()
        }
        _ => wanted == found,
    }
}

/// Stats go with whoever has them, since several characters have stats of one name.
fn describe(state: &State) -> Json {
    let stats = |holder: Option<&Character>| {
        let stats = state.stats(holder).into_iter();
        Map::from_iter(stats.map(|(stat, value)| (stat.name.clone(), json!(value))))
    };
    let character = |character: &Character| {
        let mut fields = json!(character);
        fields["stats"] = stats(Some(character)).into();
        fields
    };
    json!({
        "scene": state.scene(),
        "characters": Vec::from_iter(state.characters().iter().map(character)),
        "places": state.places(),
        "items": state.items(),
        "threads": state.threads(),
        "stats": stats(None),
    })
}
