//! A command's result, for people and for scripts.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::output;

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

    pub fn print(&self, json: bool) -> std::io::Result<()> {
        match json {
            true => output::json(&self.json),
            false => output::plain(&self.words),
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
