//! A text with its macros filled in, and which parts of it will read differently next turn.

use std::ops::Range;

use super::reading::Macro;

/// The most bytes on either side of a changing macro that go with it.
const REACH: usize = 300;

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

    /// A branch changes whenever what chose it does.
    pub(super) fn decided_by(mut self, condition: &Self) -> Self {
        if condition.varies() {
            self.changing = Vec::from_iter(std::iter::once(0..self.text.len()));
        }
        self.is_personal |= condition.is_personal;
        self
    }

    /// Whether it reads differently from turn to turn, and so has no place in a prompt's prefix.
    pub fn varies(&self) -> bool {
        !self.changing.is_empty()
    }

    /// The lines that stay the same, and those that do not. Of a long line, only the sentence
    /// changes. Where to divide is decided by lasting text alone, so it is the same in every turn.
    pub fn split(&self) -> (String, String) {
        let (mut lasting, mut changing, mut done) = (String::new(), String::new(), None);
        for part in self.changing.iter().map(Some).chain([None]) {
            let end = part.map_or(self.text.len(), |part| part.start);
            let gap = &self.text[done.unwrap_or(0)..end];
            let head = done.map_or(0, |_| reach_on(gap));
            let tail = part.map_or(gap.len(), |_| reach_back(gap)).max(head);
            changing += &gap[..head];
            lasting += &gap[head..tail];
            changing += &gap[tail..];
            if let Some(part) = part {
                changing += &self.text[part.clone()];
                done = Some(part.end);
            }
        }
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

/// How much of the text after a changing macro goes with it.
fn reach_on(text: &str) -> usize {
    let near = &text[..text.floor_char_boundary(REACH)];
    let line = near.find('\n').map(|at| at + 1);
    line.or((near.len() == text.len()).then_some(text.len()))
        .or_else(|| sentence_ends(near).next())
        .or_else(|| near.rfind(' ').map(|at| at + 1))
        .unwrap_or(near.len())
}

/// Where the text starts that goes with a changing macro at its end.
fn reach_back(text: &str) -> usize {
    let start = text.ceil_char_boundary(text.len().saturating_sub(REACH));
    let near = &text[start..];
    let line = near.rfind('\n').map(|at| at + 1);
    let within = line
        .or((start == 0).then_some(0))
        .or_else(|| sentence_ends(near).last())
        .or_else(|| near.find(' ').map(|at| at + 1));
    start + within.unwrap_or(0)
}

/// Each is past the space that follows a sentence.
fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices([' ', '。', '！', '？']);
    let ends =
        ends.filter(move |(at, mark)| *mark != " " || text[..*at].ends_with(['.', '!', '?']));
    ends.map(|(at, mark)| at + mark.len())
}
