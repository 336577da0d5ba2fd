//! A text with its macros filled in, and which parts of it will read differently next turn.

use std::ops::Range;

use super::reading::Macro;

#[derive(Debug, Default)]
pub struct Expansion {
    pub text: String,
    /// Words that call up lore and are not in the text.
    pub hidden_keys: Vec<String>,
    /// Whether it depends on who `{{char}}` is.
    pub is_personal: bool,
    /// In order, and apart from each other.
    changing: Vec<Range<usize>>,
}

impl Expansion {
    pub(super) fn of(text: String, found: Macro) -> Self {
        Self {
            changing: Vec::from_iter(found.changes().then_some(0..text.len())),
            is_personal: matches!(found, Macro::Char),
            text,
            hidden_keys: Vec::new(),
        }
    }

    pub(super) fn of_hidden_key(key: &str) -> Self {
        Self {
            hidden_keys: vec![key.trim().to_owned()],
            ..Self::default()
        }
    }

    /// Whether it reads differently from turn to turn, and so has no place in a prompt's prefix.
    pub fn varies(&self) -> bool {
        !self.changing.is_empty()
    }

    /// The lines that stay the same, and those that do not.
    pub fn split(&self) -> (String, String) {
        let (mut lasting, mut changing, mut done) = (String::new(), String::new(), 0);
        for part in &self.changing {
            if part.end < done {
                continue;
            }
            let before = &self.text[done..part.start.max(done)];
            let start = done + before.rfind('\n').map_or(0, |at| at + 1);
            let line_break = self.text[part.end..].find('\n');
            let end = line_break.map_or(self.text.len(), |at| part.end + at + 1);
            lasting += &self.text[done..start];
            changing += &self.text[start..end];
            done = end;
            if line_break.is_none() {
                break;
            }
        }
        lasting += &self.text[done..];
        (lasting.trim().to_owned(), changing.trim().to_owned())
    }

    /// Puts a macro's value in place of all from `start` on.
    pub(super) fn replace(&mut self, start: usize, value: Self, shows_inside: bool) {
        let kept = self.changing.partition_point(|part| part.start <= start);
        let inside_changes = self.changing.len() > kept && shows_inside;
        self.changing.truncate(kept);
        self.text.replace_range(start.., &value.text);
        if inside_changes {
            self.changing.push(start..self.text.len());
        } else {
            let moved = |part: Range<usize>| start + part.start..start + part.end;
            self.changing.extend(value.changing.into_iter().map(moved));
        }
        self.hidden_keys.extend(value.hidden_keys);
        self.is_personal |= value.is_personal;
    }

    /// What lasts must not depend on what changes, so this stops there.
    pub(super) fn trim_line_breaks(&mut self) {
        let floor = self.changing.last().map_or(0, |part| part.end);
        let kept = self.text[floor..].trim_end_matches(['\r', '\n']).len();
        self.text.truncate(floor + kept);
    }
}
