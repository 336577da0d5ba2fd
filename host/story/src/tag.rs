//! Taking named tags out of a model's text as it arrives, and letting the rest through at once.

mod syntax;

use std::collections::VecDeque;
use std::mem::take;

use serde::{Deserialize, Serialize};
use syntax::Read;

use crate::Segment;

/// Bytes after which a tag that has not ended is taken as it stands.
const LONGEST: usize = 8 << 10;
/// What may end a tag. It is read afresh at each, so one with too many is taken as it stands.
const ENDS: [char; 2] = ['>', '\n'];
const MOST_ENDS: usize = 128;
/// Bytes within which it is clear whether `<` starts a tag.
const HEAD: usize = 128;
/// Tags that are kept from one answer. Further ones are only dropped.
const MOST: usize = 32;
/// What Markdown wraps text in, and the most of those that can wrap a tag.
const MARKS: [char; 3] = ['*', '_', '`'];
const WRAPPING: usize = 6;
/// Characters in an anchor: the most, and the fewest that can tell paragraphs apart.
const ANCHOR: usize = 80;
const SHORTEST_ANCHOR: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    /// Its content, if it has no attributes.
    pub text: String,
    /// The last words before it.
    pub anchor: String,
}

impl Tag {
    /// Cuts the anchor down to what a segment has, since a narrator takes its markup out.
    pub fn anchor_in(&mut self, segments: &[Segment]) {
        let words = self.anchor.trim_end_matches(|c: char| !c.is_alphanumeric());
        let starts = words.char_indices().filter(|(_, c)| c.is_alphanumeric());
        let found = starts.map(|(at, _)| &words[at..]).find(|ending| {
            ending.chars().count() >= SHORTEST_ANCHOR
                && segments.iter().any(|s| s.text.contains(ending))
        });
        self.anchor = found.unwrap_or_default().to_owned();
    }
}

/// What comes out does not depend on where the text was split.
#[derive(Default)]
pub struct TagLifter {
    /// In lower case.
    names: Vec<String>,
    /// From a `<` that may start a tag.
    held: String,
    /// Marks that would be left empty if a tag came next, and how many of them came before one.
    marks: String,
    opened: usize,
    /// The end of the last line with words that was let through.
    line: VecDeque<char>,
    is_line_over: bool,
    /// Whether the last character let through was not a space.
    is_in_word: bool,
    /// Whether a tag has just gone, which must not leave two spaces.
    is_after_tag: bool,
    found: Vec<Tag>,
}

impl TagLifter {
    pub fn new(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    /// Returns the text that is now known to be no part of a tag.
    pub fn push(&mut self, text: &str) -> String {
        let (mut out, mut waiting) = (String::new(), VecDeque::from_iter(text.chars()));
        while let Some(c) = waiting.pop_front() {
            if self.held.is_empty() && c != '<' {
                self.pass(c, &mut out);
                continue;
            }
            self.held.push(c);
            let may_end = ENDS.contains(&c);
            let is_too_long =
                self.held.len() > LONGEST || may_end && self.held.matches(ENDS).count() > MOST_ENDS;
            if self.held.len() <= HEAD || may_end || is_too_long {
                for c in self.settle(is_too_long, &mut out).chars().rev() {
                    waiting.push_front(c);
                }
            }
        }
        out
    }

    /// Returns what was still held back, now that no more is coming.
    pub fn finish(&mut self) -> String {
        let mut out = String::new();
        while !self.held.is_empty() {
            let unread = self.settle(true, &mut out);
            out += &self.push(&unread);
        }
        self.release_marks(&mut out);
        out
    }

    pub fn found(&self) -> &[Tag] {
        &self.found
    }

    /// Forgets the text so far, and its tags.
    pub fn reset(&mut self) {
        *self = Self::new(take(&mut self.names));
    }

    /// Returns the held text that has to be read afresh.
    fn settle(&mut self, has_ended: bool, out: &mut String) -> String {
        let held = take(&mut self.held);
        match syntax::read(&held, &self.names, has_ended) {
            Read::Undecided => {
                self.held = held;
                String::new()
            }
            Read::Text => {
                self.pass('<', out);
                held[1..].to_owned()
            }
            Read::Tag(tag, rest) => {
                let anchor = String::from_iter(&self.line);
                let kept = tag.filter(|_| self.found.len() < MOST);
                self.found.extend(kept.map(|tag| Tag { anchor, ..tag }));
                (self.is_after_tag, self.opened) = (true, self.marks.len());
                rest.to_owned()
            }
        }
    }

    fn pass(&mut self, c: char, out: &mut String) {
        if !MARKS.contains(&c) || self.marks.len() == WRAPPING {
            self.release_marks(out);
            return self.let_through(c, out);
        }
        self.marks.push(c);
        let (before, after) = self.marks.split_at(self.opened);
        if before.chars().rev().eq(after.chars()) {
            (self.marks, self.opened) = Default::default();
        }
    }

    fn release_marks(&mut self, out: &mut String) {
        self.opened = 0;
        for mark in take(&mut self.marks).chars() {
            self.let_through(mark, out);
        }
    }

    fn let_through(&mut self, c: char, out: &mut String) {
        if c == ' ' && self.is_after_tag && !self.is_in_word {
            return;
        }
        out.push(c);
        (self.is_after_tag, self.is_in_word) = (false, !c.is_whitespace());
        self.is_line_over |= c == '\n';
        if self.is_in_word && take(&mut self.is_line_over) {
            self.line.clear();
        }
        if !self.is_line_over {
            self.line.push_back(c);
            self.line.drain(..self.line.len().saturating_sub(ANCHOR));
        }
    }
}
