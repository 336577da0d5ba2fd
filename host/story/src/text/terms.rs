//! The terms that passages are ranked by.
//!
//! The index holds these, so a change here has to rebuild it.

use std::collections::HashSet;
use std::sync::LazyLock;

use foldhash::HashMap;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

use super::{fold, is_hangul, is_unspaced};

/// Bytes. Nobody asks for a longer word.
const LONGEST: usize = 48;
/// Words whose terms are remembered, after which they are forgotten and learnt again.
const REMEMBERED: usize = 100_000;

static FILLERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("fillers.txt").split_whitespace().collect());

/// English forms that the stemmer cannot reach, each line starting with the plain one.
static IRREGULAR: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let forms = |line: &'static str| {
        let mut words = line.split(' ');
        let plain = words.next().unwrap_or_default();
        words.map(move |form| (form, plain))
    };
    include_str!("irregular.txt")
        .lines()
        .flat_map(forms)
        .collect()
});

/// Reads texts as terms. It remembers words, so one that is used again is quicker.
#[derive(Default)]
pub struct Terms {
    known: HashMap<String, Option<String>>,
}

impl Terms {
    /// Calls `found` with each term in turn. They hold only letters and digits.
    ///
    /// Chinese, Japanese and Korean give every pair of neighbouring characters, and each Han
    /// character alone, which needs no dictionary and finds names that none would have.
    pub fn each(&mut self, text: &str, mut found: impl FnMut(&str)) {
        let folded = fold(text);
        let by_pairs = |c: char| is_unspaced(c) || is_hangul(c);
        let mut rest = folded.as_str();
        while let Some(start) = rest.find(char::is_alphanumeric) {
            rest = &rest[start..];
            let paired = rest.starts_with(by_pairs);
            let ends = |c: char| !c.is_alphanumeric() || by_pairs(c) != paired;
            let (run, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
            rest = after;
            // "Don't" is a filler, where "Don" and "won" are not.
            let is_negation = after.strip_prefix("'t").is_some_and(|after| {
                run.ends_with('n') && !after.starts_with(char::is_alphanumeric)
            });
            if paired {
                pairs(run, &mut found);
            } else if !is_negation && let Some(term) = self.term(run) {
                found(term);
            }
        }
    }

    fn term(&mut self, word: &str) -> Option<&str> {
        if word.len() > LONGEST {
            return None;
        }
        if !self.known.contains_key(word) {
            if self.known.len() == REMEMBERED {
                self.known.clear();
            }
            self.known.insert(word.to_owned(), stem(word));
        }
        self.known[word].as_deref()
    }
}

fn stem(word: &str) -> Option<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36F}').contains(c);
    let plain: String = word.nfd().filter(|c| !is_accent(c)).nfc().collect();
    let plain = IRREGULAR.get(&*plain).copied().unwrap_or(&plain);
    let is_term = !plain.is_empty() && !FILLERS.contains(plain);
    is_term.then(|| Stemmer::create(Algorithm::English).stem(plain).into_owned())
}

fn pairs(run: &str, found: &mut impl FnMut(&str)) {
    let is_hiragana = |c: char| ('\u{3041}'..='\u{309F}').contains(&c);
    let mut characters = run.char_indices().peekable();
    while let Some((start, first)) = characters.next() {
        let alone = &run[start..start + first.len_utf8()];
        let is_han = first >= '\u{3400}' && !is_hangul(first);
        if (is_han || alone == run && !is_hiragana(first)) && !FILLERS.contains(alone) {
            found(alone);
        }
        if let Some((next, second)) = characters.peek() {
            let pair = &run[start..next + second.len_utf8()];
            if !FILLERS.contains(pair) {
                found(pair);
            }
        }
    }
}
