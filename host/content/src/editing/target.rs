//! The place in a file that a field stands for, and how its text is written there.

use footlight_story::is_pattern;
use serde_json::{Value, json};

use super::document::{Document, Step};
use super::{EditError, passages};
use crate::setting::parse_toggle;

const DONE: &str = "[x] ";

/// An edit carries its field's target, so that it reaches the right place even if the author
/// has already moved on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub(super) file: String,
    pub(super) edition: u64,
    pub(super) spot: Spot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Value(Vec<Step>, Format),
    Passage(usize),
    /// All but so many bytes at each end, which stays true while it is typed in.
    Stretch {
        head: usize,
        tail: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    /// Text whose key stays when it is empty.
    Translation,
    /// A number or a toggle if it reads as one. Anything else is kept, for `check` to explain.
    Typed,
    List,
    /// A list whose items commas part too, except in a pattern.
    Keys,
    Checklist,
}

impl Format {
    /// `None` for a value that has another shape.
    pub fn show(self, value: &Value) -> Option<String> {
        match (self, value) {
            (_, Value::String(text)) => Some(text.clone()),
            (Self::List | Self::Keys | Self::Checklist, Value::Array(items)) => {
                let lines: Option<Vec<_>> = items.iter().map(|item| self.line(item)).collect();
                Some(lines?.join("\n"))
            }
            _ => None,
        }
    }

    fn line(self, item: &Value) -> Option<String> {
        let text = match self {
            Self::Checklist => item.get("text").unwrap_or(item),
            _ => item,
        };
        let done = item["done"]
            .as_str()
            .is_some_and(|done| parse_toggle(done) == Ok(true));
        Some(
            [
                if done { DONE } else { "" },
                text.as_str()?.trim_end_matches('\n'),
            ]
            .concat(),
        )
    }

    /// `None` leaves the key out.
    fn read(self, text: &str, old: Option<&Value>) -> Option<Value> {
        match self {
            Self::Translation => Some(text.into()),
            Self::Text => (!text.is_empty()).then(|| text.into()),
            Self::Typed if text.trim().is_empty() => None,
            Self::Typed => {
                let typed = text.trim().parse::<Value>().ok();
                let typed = typed.filter(|typed| typed.is_i64() || typed.is_boolean());
                Some(typed.unwrap_or_else(|| text.into()))
            }
            Self::Keys => {
                let keys = text.lines().flat_map(|line| match is_pattern(line.trim()) {
                    true => vec![line],
                    false => line.split([',', '，', '、']).map(str::trim).collect(),
                });
                Self::List.read(&Vec::from_iter(keys).join("\n"), old)
            }
            Self::List | Self::Checklist => {
                let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
                let item = |line: &str| {
                    let unchanged = old
                        .iter()
                        .find(|item| self.line(item).as_deref() == Some(line));
                    match (unchanged, line.strip_prefix(DONE)) {
                        (Some(item), _) => item.clone(),
                        (_, Some(text)) if self == Self::Checklist => {
                            json!({"text": text, "done": true})
                        }
                        _ => line.into(),
                    }
                };
                let items: Vec<_> = text
                    .lines()
                    .filter(|line| !line.trim().is_empty())
                    .map(item)
                    .collect();
                (!items.is_empty()).then(|| items.into())
            }
        }
    }
}

impl Target {
    pub(super) fn route(&self) -> &[Step] {
        match &self.spot {
            Spot::Value(route, _) => route,
            _ => &[],
        }
    }

    /// The document with `text` in this place.
    pub(super) fn write(&self, document: &Document, text: &str) -> Result<Document, EditError> {
        let text = text.replace("\r\n", "\n");
        let whole = &document.text;
        let written = match &self.spot {
            Spot::Value(route, format) => {
                return document.with(route, format.read(&text, document.get(route)));
            }
            Spot::Passage(index) => passages::replace(whole, *index, &text),
            Spot::Stretch { head, tail } => {
                let after = whole
                    .len()
                    .checked_sub(*tail)
                    .and_then(|start| whole.get(start..));
                whole
                    .get(..*head)
                    .zip(after)
                    .map(|(before, after)| [before, &text, after].concat())
            }
        };
        let written = written.ok_or_else(|| EditError::Beyond(self.file.clone()))?;
        Ok(Document::new(&self.file, written))
    }
}
