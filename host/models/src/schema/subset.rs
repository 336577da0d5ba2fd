//! Cuts a schema down to the keywords that a format takes.
//!
//! The whole schema is still shown to the model, and the answer is checked against the whole.

use serde_json::{Map, Value};

const COMMON: &[&str] = &[
    "$defs",
    "$ref",
    "additionalProperties",
    "anyOf",
    "definitions",
    "description",
    "enum",
    "items",
    "properties",
    "required",
    "title",
    "type",
];

pub(crate) struct Subset {
    /// Beyond those that every format takes.
    pub keywords: &'static [&'static str],
    /// Runs on each schema within, and gives `None` for one that the format cannot say.
    pub adjust: fn(&mut Map<String, Value>) -> Option<()>,
}

impl Subset {
    pub fn of(&self, schema: &Value) -> Option<Value> {
        let keywords = match schema {
            Value::Object(keywords) => keywords,
            Value::Array(schemas) => return schemas.iter().map(|inner| self.of(inner)).collect(),
            _ => return Some(schema.clone()),
        };
        let mut kept = Map::new();
        for (key, value) in keywords {
            let key = if key == "oneOf" { "anyOf" } else { key };
            if !COMMON.contains(&key) && !self.keywords.contains(&key) {
                continue;
            }
            let value = match key {
                "properties" | "$defs" | "definitions" => {
                    let named = value.as_object()?.iter();
                    let named = named.map(|(name, inner)| Some((name.clone(), self.of(inner)?)));
                    Value::Object(named.collect::<Option<_>>()?)
                }
                "items" | "prefixItems" | "anyOf" | "allOf" | "additionalProperties" => {
                    self.of(value)?
                }
                _ => value.clone(),
            };
            kept.insert(key.to_owned(), value);
        }
        (self.adjust)(&mut kept)?;
        Some(kept.into())
    }
}
