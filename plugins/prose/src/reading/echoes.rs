//! Drops sentences at the start of a line that only repeat what the model was told.

use std::collections::BTreeSet;
use std::mem::take;

use crate::quotes::{ends_sentence, opens_quote};

/// Bytes of letters below which a full stop is taken for part of a title or a number.
const SHORTEST_SENTENCE: usize = 12;

/// A label that models put before narration, as they would a speaker's name.
const LABEL: &str = "narrator";

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Comparing,
    /// In the punctuation that closes an echo.
    Closing,
    Passing,
}

#[derive(Default)]
pub(super) struct Echoes {
    /// Sentences are compared by their letters alone, since models add brackets and emphasis.
    told: BTreeSet<String>,
    mode: Mode,
    held: String,
    letters: String,
}

impl Echoes {
    pub fn add(&mut self, told: &str) {
        let mut letters = String::new();
        for c in told.chars().chain(['\n']) {
            add_letter(&mut letters, c);
            let long_enough = letters.len() >= SHORTEST_SENTENCE;
            if c == '\n' && !letters.is_empty() || ends_sentence(c) && long_enough {
                self.told.insert(take(&mut letters));
            }
        }
    }

    pub fn restarted(&mut self) -> Self {
        Self {
            told: take(&mut self.told),
            ..Self::default()
        }
    }

    pub fn push(&mut self, c: char, out: &mut String) {
        match self.mode {
            Mode::Closing if !c.is_whitespace() && !c.is_alphanumeric() => return,
            Mode::Passing => out.push(c),
            Mode::Closing | Mode::Comparing => self.compare(c, out),
        }
        if c == '\n' {
            self.mode = Mode::Comparing;
        }
    }

    pub fn finish(&mut self, out: &mut String) {
        if !self.told.contains(&self.letters) {
            *out += &self.held;
        }
    }

    fn compare(&mut self, c: char, out: &mut String) {
        self.mode = Mode::Comparing;
        let echo = (c == '\n' || ends_sentence(c)) && self.told.contains(&self.letters);
        if echo || c == ':' && self.letters == LABEL {
            self.mode = Mode::Closing;
            out.extend((c == '\n').then_some(c));
        } else {
            let speech = opens_quote(c) && self.held.trim_start().is_empty();
            self.held.push(c);
            add_letter(&mut self.letters, c);
            if c != '\n' && !speech && self.could_be_echo() {
                return;
            }
            self.mode = Mode::Passing;
            *out += &self.held;
        }
        self.held.clear();
        self.letters.clear();
    }

    fn could_be_echo(&self) -> bool {
        let next = self.told.range(self.letters.clone()..).next();
        LABEL.starts_with(&self.letters) || next.is_some_and(|told| told.starts_with(&self.letters))
    }
}

fn add_letter(letters: &mut String, c: char) {
    if c.is_alphanumeric() {
        letters.extend(c.to_lowercase());
    }
}
