//! Words that are right although no dictionary has them.

use std::collections::{BTreeMap, HashSet};

/// What may follow any word.
const CLITICS: [&str; 5] = ["'s", "'d", "'ll", "'re", "'ve"];
/// A plural's ending, and the singular's.
const PLURALS: [(&str, &str); 6] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("men", "man"),
    ("ves", "f"),
    ("ves", "fe"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    /// Folded.
    accepted: HashSet<String>,
    /// As they are written, by their folded forms.
    offered: BTreeMap<String, String>,
}

impl Vocabulary {
    /// Takes each word of a name as right, but never suggests it, since that could give it away.
    pub fn accept(&mut self, name: &str) {
        self.accepted.extend(words(name).map(fold));
    }

    /// The same, and suggests them for words that come close.
    pub fn offer(&mut self, name: &str) {
        self.accept(name);
        for word in words(name) {
            let written = self.offered.entry(fold(word));
            written.or_insert_with(|| word.to_owned());
        }
    }

    /// In any case, in the singular or the plural.
    pub fn accepts(&self, stem: &str) -> bool {
        let word = fold(stem);
        let swapped = |from: &str, to: &str| {
            let root = word.strip_suffix(from);
            root.is_some_and(|root| self.accepted.contains(&format!("{root}{to}")))
        };
        self.accepted.contains(&word)
            || swapped("", "s")
            || PLURALS.iter().any(|(many, one)| swapped(many, one))
    }

    /// What may be suggested for a word, with its distance in edits, nearest first.
    pub(crate) fn near(&self, stem: &str) -> Vec<(usize, &str)> {
        let word = fold(stem);
        let reach = if word.len() < 6 { 1 } else { 2 };
        let mut near: Vec<_> = (self.offered.iter())
            .filter(|(name, _)| name.len().abs_diff(word.len()) <= 2)
            .map(|(name, written)| (strsim::osa_distance(name, &word), written.as_str()))
            .filter(|(distance, _)| *distance <= reach)
            .collect();
        near.sort_unstable();
        near
    }
}

pub(crate) fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’')
}

/// A word as words are compared: in lower case, with plain apostrophes.
pub fn fold(word: &str) -> String {
    word.to_lowercase().replace('’', "'")
}

/// The words of a text, without any possessive ending.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic() && !is_apostrophe(letter))
        .map(|word| split_clitic(word.trim_matches(is_apostrophe)).0)
        .filter(|word| !word.is_empty())
}

/// "Odo's" as "Odo" and "'s".
pub(crate) fn split_clitic(word: &str) -> (&str, &str) {
    match word.rfind(is_apostrophe).map(|at| word.split_at(at)) {
        Some((stem, ending)) if CLITICS.contains(&fold(ending).as_str()) => (stem, ending),
        _ => (word, ""),
    }
}

/// Whether a word is in a list that spaces separate.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
