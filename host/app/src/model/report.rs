//! A command's result, for people and for scripts.

use std::collections::BTreeMap;

use anyhow::anyhow;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

pub struct Report {
    pub words: String,
    pub json: Value,
}

impl Report {
    pub fn new(words: impl Into<String>, json: Value) -> Self {
        Self {
            words: words.into(),
            json,
        }
    }
}

/// Rows in columns, each line after `indent`.
pub fn table<const N: usize>(indent: &str, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = Vec::from_iter(rows);
    let widths: [_; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max());
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| {
            let padding = width.unwrap_or_default() - cell.width() + 2;
            // A width in a format string panics above 65,535.
            format!("{cell}{}", " ".repeat(padding))
        });
        format!("{indent}{}", String::from_iter(cells).trim_end())
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// What goes by a name, in any case, and that name as it was saved.
pub fn find<T: Clone>(
    kind: &str,
    named: &BTreeMap<String, T>,
    name: &str,
) -> anyhow::Result<(String, T)> {
    let alike = || named.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let found = named.get_key_value(name).or_else(alike);
    let found = found.map(|(name, value)| (name.clone(), value.clone()));
    // The name is not quoted, since a key could have been pasted in its place.
    found.ok_or_else(|| match named.is_empty() {
        true => anyhow!("There is no {kind} yet. `footlight model setup` makes one."),
        false => {
            let names = Vec::from_iter(named.keys().map(String::as_str));
            anyhow!("No {kind} has that name. There are: {}.", names.join(", "))
        }
    })
}
