//! A mapping with fixed keys, which finds the missing and the misspelt ones.

use super::Value;
use crate::Origin;
use crate::wording::{closest, quote, suggest};

pub struct Fields<'a> {
    mapping: Value<'a>,
    entries: Vec<(Value<'a>, Value<'a>)>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(mapping: Value<'a>, entries: Vec<(Value<'a>, Value<'a>)>) -> Self {
        Self {
            mapping,
            entries,
            known: Vec::new(),
            missing: Vec::new(),
        }
    }

    pub fn origin(&self) -> Origin {
        self.mapping.origin()
    }

    /// A key with nothing after it counts as absent.
    pub fn optional(&mut self, key: &'static str) -> Option<Value<'a>> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        self.entry(key)
            .map(|(_, value)| value)
            .filter(|value| !value.is_blank())
    }

    /// An optional key that is absent from then on.
    pub(crate) fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        let value = self.optional(key);
        self.entries.retain(|(_, value)| value.key != Some(key));
        value
    }

    pub fn required(&mut self, key: &'static str) -> Option<Value<'a>> {
        let value = self.optional(key);
        match (value, self.entry(key)) {
            (Some(_), _) => {}
            (None, Some((written, _))) => written.problem(
                format!("{} is empty", quote(key)),
                "Give it a value. Put it in quotes if it starts with # or is the word null.",
            ),
            (None, None) => self.missing.push(key),
        }
        value
    }

    /// Optional text, empty when absent.
    pub fn text(&mut self, key: &'static str) -> String {
        self.optional(key)
            .and_then(Value::text)
            .unwrap_or_default()
            .to_owned()
    }

    /// Required text. It is empty only when that has been reported.
    pub fn required_text(&mut self, key: &'static str) -> String {
        self.required(key)
            .and_then(Value::text)
            .unwrap_or_default()
            .to_owned()
    }

    /// A required name, likewise.
    pub fn required_name(&mut self, key: &'static str) -> String {
        self.required(key)
            .and_then(Value::name)
            .unwrap_or_default()
            .to_owned()
    }

    /// An optional toggle, off when absent.
    pub fn flag(&mut self, key: &'static str) -> bool {
        self.optional(key).and_then(Value::toggle).unwrap_or(false)
    }

    /// An optional list, each item read by `read`.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(Value<'a>) -> Option<T>,
    ) -> Vec<T> {
        let items = self.optional(key).map(Value::items).unwrap_or_default();
        items.into_iter().filter_map(read).collect()
    }

    pub fn names(&mut self, key: &'static str) -> Vec<String> {
        self.list(key, |item| item.name().map(str::to_owned))
    }

    pub fn ids(&mut self, key: &'static str) -> Vec<String> {
        self.list(key, |item| Some(item.id()?.to_string()))
    }

    /// An optional mapping with fixed keys of its own.
    pub fn record<T: Default>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.optional(key)
            .and_then(|value| value.record(|fields| Some(read(fields))))
            .unwrap_or_default()
    }

    /// Accepts keys unread, where an earlier mistake leaves their meaning open.
    pub fn skip(&mut self, keys: &[&'static str]) {
        self.known.extend(keys);
    }

    /// Accepts every other key, in a record that is given up.
    pub(crate) fn skip_rest(&mut self) {
        self.entries.clear();
    }

    pub(super) fn finish(mut self) {
        for (written, value) in &self.entries {
            let Some(key) = value.key.filter(|key| !self.known.contains(key)) else {
                continue;
            };
            // One slip makes one problem, not an unknown key and a missing one.
            let meant = closest(key, self.known.iter().copied());
            self.missing.retain(|missing| Some(*missing) != meant);
            written.problem(
                format!("unknown key {}", quote(key)),
                suggest(key, self.known.iter().copied()),
            );
        }
        for key in self.missing {
            self.mapping.problem(
                format!("{} is missing", quote(key)),
                format!("Add \"{key}:\" and its value."),
            );
        }
    }

    fn entry(&self, key: &str) -> Option<(Value<'a>, Value<'a>)> {
        self.entries
            .iter()
            .copied()
            .find(|(_, value)| value.key == Some(key))
    }
}
