//! An entry's fields, wherever an app puts them and however it spells them.

use serde_json::{Map, Value};

const EXTENSIONS: &str = "extensions";

struct Field {
    written: String,
    /// In lower case without underscores, which is how it is asked for.
    plain: String,
    is_extension: bool,
    value: Value,
    is_taken: bool,
    is_unreadable: bool,
}

/// Those under `extensions` come first, and so win.
pub(crate) struct Fields(Vec<Field>);

impl Fields {
    pub fn new(mut entry: Map<String, Value>) -> Self {
        let extensions = match entry.shift_remove(EXTENSIONS) {
            Some(Value::Object(extensions)) => extensions,
            _ => Map::new(),
        };
        let field = |is_extension| {
            move |(written, value): (String, Value)| Field {
                plain: written.replace('_', "").to_ascii_lowercase(),
                written,
                is_extension,
                value,
                is_taken: false,
                is_unreadable: false,
            }
        };
        let inner = extensions.into_iter().map(field(true));
        Self(inner.chain(entry.into_iter().map(field(false))).collect())
    }

    /// The first of these fields that has a value. None of them is kept as foreign, unless it
    /// cannot be read.
    pub fn take<T>(&mut self, names: &[&str], read: impl Fn(&Value) -> Option<T>) -> Option<T> {
        let mut found = None;
        for name in names {
            for field in self.0.iter_mut().filter(|field| field.plain == *name) {
                if found.is_none() && !field.value.is_null() && field.value != "" {
                    found = read(&field.value);
                    field.is_unreadable = found.is_none();
                }
                field.is_taken = !field.is_unreadable;
            }
        }
        found
    }

    /// The same for a field that says more than Footlight can use, and so is kept as foreign too.
    pub fn peek<T>(&self, names: &[&str], read: impl Fn(&Value) -> Option<T>) -> Option<T> {
        names.iter().find_map(|name| {
            let mut named = self.0.iter().filter(|field| field.plain == *name);
            named.find_map(|field| read(&field.value))
        })
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &str> {
        let unreadable = self.0.iter().filter(|field| field.is_unreadable);
        unreadable.map(|field| field.written.as_str())
    }

    /// What was not taken, in the shape that it came in.
    pub fn into_rest(self) -> Map<String, Value> {
        let (mut entry, mut extensions) = (Map::new(), Map::new());
        for field in self.0.into_iter().filter(|field| !field.is_taken) {
            let home = if field.is_extension {
                &mut extensions
            } else {
                &mut entry
            };
            home.insert(field.written, field.value);
        }
        if !extensions.is_empty() {
            entry.insert(EXTENSIONS.to_owned(), extensions.into());
        }
        entry
    }
}
