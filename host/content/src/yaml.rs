//! Typed reading of a YAML or JSON file that carries on after a mistake.
//!
//! A derived `Deserialize` stops at the first error, so files are parsed into a tree and read
//! from there. Each method that returns `None` has reported why.

mod document;
mod fields;
pub(crate) mod tree;

use std::ops::RangeInclusive;
use std::path::Path;

use footlight_story::{PluginId, is_valid_name, limits};

pub(crate) use self::document::{Document, Sink};
pub use self::fields::Fields;
use self::tree::{Node, Shape};
use crate::problem::{Origin, Report};
use crate::setting::{parse_integer, parse_toggle};
use crate::source::Folder;
pub use crate::wording::{quote, suggest};
use crate::{Problems, Source};

pub(crate) const ID_RULE: &str =
    "up to 64 letters (a to z), digits and hyphens, starting with a letter";

/// Reads one file that belongs to no package.
pub fn read_file<T>(path: &Path, each: impl FnOnce(Value) -> Option<T>) -> Result<T, Problems> {
    let report = Report::default();
    let (parent, name) = Source::holding(path);
    let value = Folder::open(&parent, &report).and_then(|folder| read(&folder, &name, each));
    report.finish(value)
}

/// Reads a file that is part of the program. `file` is what messages call it.
pub(crate) fn read_text<T>(
    file: &str,
    text: &str,
    each: impl FnOnce(Value) -> Option<T>,
) -> Result<T, Problems> {
    let document = Document::parse(file.to_owned(), text).map_err(|it| Problems(vec![it]))?;
    let report = Report::default();
    let value = each(document.top(&report));
    report.finish(value)
}

/// Parses a file and hands its top value to `read`.
pub(crate) fn read<T>(
    folder: &Folder,
    path: &Path,
    read: impl FnOnce(Value) -> Option<T>,
) -> Option<T> {
    read(Document::open(folder, path)?.top(folder.report))
}

/// One value in a file.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: &'a Node,
    /// The nearest key above it.
    key: Option<&'a str>,
    file: &'a str,
    report: &'a dyn Sink,
}

impl<'a> Value<'a> {
    pub fn origin(self) -> Origin {
        Origin {
            file: self.file.to_owned(),
            line: self.node.line,
        }
    }

    pub fn line(self) -> u32 {
        self.node.line
    }

    pub fn problem(self, cause: impl Into<String>, fix: impl Into<String>) {
        self.report.add(self.origin().problem(cause, fix));
    }

    /// Warns of something that is read all the same.
    pub(crate) fn doubt(self, cause: impl Into<String>, fix: impl Into<String>) {
        self.report.doubt(self.origin().problem(cause, fix));
    }

    /// Reports a problem in place of a result.
    pub fn refuse<T>(self, cause: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.problem(cause, fix);
        None
    }

    /// Reports a value that has the right shape and is still not allowed here.
    pub fn unfit<T>(self, text: &str, fix: impl Into<String>) -> Option<T> {
        self.refuse(format!("{} cannot be {}", self.subject(), quote(text)), fix)
    }

    pub fn is_blank(self) -> bool {
        self.node.text() == Some("")
    }

    pub fn is_text(self) -> bool {
        matches!(self.node.shape, Shape::Text(_))
    }

    pub fn is_map(self) -> bool {
        matches!(self.node.shape, Shape::Map(_))
    }

    /// With the numbers, toggles and nulls that were written without quotes.
    pub fn json(self) -> serde_json::Value {
        self.node.json()
    }

    /// Any single value as it was written, so that `off` and `1.10` stay what they look like.
    pub fn text(self) -> Option<&'a str> {
        if self.node.is_cut {
            self.doubt(
                format!(
                    "{} ends at the #, and the rest of its line is a comment",
                    self.subject()
                ),
                "Put the whole text in quotes. If it is a comment, put a space after the #.",
            );
        }
        self.node.text().or_else(|| {
            self.wrong_shape(
                "text",
                "Write one value. Put it in quotes if it holds a colon or starts with a bracket.",
            )
        })
    }

    /// Text that something is called by.
    pub fn name(self) -> Option<&'a str> {
        let name = self.text()?;
        if !is_valid_name(name) {
            return self.unfit(
                name,
                format!("Use from 1 to {} characters, on one line.", limits::NAME),
            );
        }
        Some(name)
    }

    pub fn id(self) -> Option<PluginId> {
        let text = self.text()?;
        text.parse().ok().or_else(|| {
            self.refuse(
                format!("{} is not an id", quote(text)),
                format!("Use {ID_RULE}."),
            )
        })
    }

    pub fn toggle(self) -> Option<bool> {
        self.parsed(parse_toggle)
    }

    pub fn integer<T: Into<i64> + TryFrom<i64> + Copy>(
        self,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let (min, max) = ((*range.start()).into(), (*range.end()).into());
        T::try_from(self.parsed(|text| parse_integer(text, min, max))?).ok()
    }

    /// `parse` gives the fix when it refuses the text.
    pub fn parsed<T>(self, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let text = self.text()?;
        parse(text).map_or_else(|fix| self.unfit(text, fix), Some)
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        self.parsed(|text| {
            let chosen = choices
                .iter()
                .find(|(word, _)| word.eq_ignore_ascii_case(text));
            chosen
                .map(|(_, value)| *value)
                .ok_or_else(|| suggest(text, choices.iter().map(|(word, _)| *word)))
        })
    }

    /// A list's items, less the blank ones. A lone value is a list of one.
    pub fn items(self) -> Vec<Self> {
        let mut items = match &self.node.shape {
            Shape::List(nodes) => nodes.iter().map(|node| Self { node, ..self }).collect(),
            Shape::Text(text) if self.key.is_some() && text.contains(',') => {
                self.problem(
                    format!("{} could be one item or several", quote(text)),
                    "Write [a, b] for several, or [\"a, b\"] for one.",
                );
                Vec::new()
            }
            _ => vec![self],
        };
        items.retain(|item| !item.is_blank());
        items
    }

    /// A mapping's keys and values, in the order written.
    pub fn entries(self) -> Option<Vec<(Self, Self)>> {
        let entry = |(key, node): &'a (Node, Node)| {
            let key = Self { node: key, ..self };
            Some((
                key,
                Self {
                    node,
                    key: Some(key.text()?),
                    ..self
                },
            ))
        };
        match &self.node.shape {
            Shape::Map(entries) => Some(entries.iter().filter_map(entry).collect()),
            _ if self.is_blank() => Some(Vec::new()),
            _ => self.wrong_shape(
                "keys with values",
                "Write each as \"key: value\", with a space after the colon.",
            ),
        }
    }

    /// Reads a mapping with fixed keys. Any key that `read` does not ask for is a problem, so it
    /// must ask for all of them before it gives up.
    pub fn record<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Option<T>) -> Option<T> {
        let mut fields = Fields::new(self, self.entries()?);
        let record = read(&mut fields);
        fields.finish();
        record
    }

    /// Reads each item of a list as a mapping with fixed keys.
    pub(crate) fn records(self, read: &mut dyn FnMut(&mut Fields)) {
        for item in self.items() {
            item.record(|fields| {
                read(fields);
                Some(())
            });
        }
    }

    /// The value of a key, if this is a mapping that has one. Nothing is reported.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        let (key, node) = self.node.entry(key)?;
        let key = key.text();
        Some(Self { node, key, ..self }).filter(|value| !value.is_blank())
    }

    /// Whether this is a mapping with that key, even with nothing after it.
    pub(crate) fn has(self, key: &str) -> bool {
        self.node.entry(key).is_some()
    }

    fn subject(self) -> String {
        self.key.map_or_else(|| "this file".to_owned(), quote)
    }

    fn wrong_shape<T>(self, wanted: &str, fix: &str) -> Option<T> {
        let found = match &self.node.shape {
            Shape::Text(text) => quote(text.trim()),
            Shape::List(_) => "a list".to_owned(),
            Shape::Map(_) => "keys with values".to_owned(),
        };
        self.refuse(
            format!("{} has {found} in place of {wanted}", self.subject()),
            fix,
        )
    }
}
