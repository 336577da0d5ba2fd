//! Spelling, against Harper's dictionary and a vocabulary, and telling English from what is not.

use std::iter::Sum;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use harper_core::spell::{Dictionary, FstDictionary, suggest_correct_spelling_str};
use harper_core::{DictWordMetadata, Document, TokenStringExt};

use crate::vocabulary::{fold, is_among, is_apostrophe, split_clitic};
use crate::{Dialect, Fault, Finding, Kind, SUGGESTIONS, Vocabulary};

/// Letters. Anything longer is not an attempt at a word.
const LONGEST: usize = 32;
/// How many near words Harper ranks.
const CANDIDATES: usize = 200;
/// Frequent in English, and words of hardly any other language.
const ONLY_ENGLISH: &str = "and from get have his into it look not of out she take that the they \
    this what with you your";
/// Speech as fiction spells it, each a letter away from a common word.
const VERNACULAR: &str = "aboot afore allus anyfink betcha brung couldnae dinna dinnae doesnae fella \
    feller gerroff innit missus nuffin nuthin reet summat sumthin willya wouldnae yerself";

/// Words of fiction, play and chat that Harper's dictionary lacks.
static GENRE: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    vocabulary.accept(include_str!("../words.txt"));
    vocabulary
});

/// What tells whether some words are English.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    words: usize,
    strange: usize,
    english: usize,
}

impl Tally {
    pub fn is_english(self) -> bool {
        self.strange < 2 || self.strange * 5 < self.words * 2 || self.english * 10 >= self.words
    }
}

impl Sum for Tally {
    fn sum<Tallies: Iterator<Item = Self>>(tallies: Tallies) -> Self {
        tallies.fold(Self::default(), |all, one| Self {
            words: all.words + one.words,
            strange: all.strange + one.strange,
            english: all.english + one.english,
        })
    }
}

pub(crate) struct Speller<'a> {
    dictionary: Arc<FstDictionary>,
    dialect: Dialect,
    vocabulary: &'a Vocabulary,
}

impl<'a> Speller<'a> {
    pub fn new(dialect: Dialect, vocabulary: &'a Vocabulary) -> Self {
        Self {
            dictionary: FstDictionary::curated(),
            dialect,
            vocabulary,
        }
    }

    /// The characters of each word that is not known.
    pub fn unknown(&self, sentence: &Document) -> (Tally, Vec<Range<usize>>) {
        let (mut tally, mut unknown) = (Tally::default(), Vec::new());
        for token in sentence.iter_words() {
            let word = sentence.get_span_content_str(&token.span);
            let (stem, folded) = (split_clitic(&word).0, fold(&word));
            // Nearly any two letters are in the dictionary.
            tally.words += usize::from(folded.len() > 2);
            tally.english += usize::from(is_among(ONLY_ENGLISH, &folded));
            let is_listed = self.vocabulary.accepts(stem) || GENRE.accepts(stem);
            if is_listed || self.is_right(&word) || self.is_right(stem) {
                continue;
            }
            let is_elsewhere = self.dictionary.contains_word_str(&word);
            tally.strange += usize::from(!is_elsewhere && self.transposed(&folded).is_none());
            if is_attempt(&word, &folded) {
                unknown.push(token.span.start..token.span.end);
            }
        }
        (tally, unknown)
    }

    pub fn fault(&self, sentence: &[char], range: Range<usize>) -> Option<Fault> {
        let word = String::from_iter(&sentence[range.clone()]);
        let (folded, after) = (fold(&word), sentence.get(range.end).copied());
        let drops_a_g = folded.ends_with("in") && self.is_right(&format!("{folded}g"));
        if drops_a_g && after.is_some_and(is_apostrophe) {
            return None;
        }
        let (stem, clitic) = split_clitic(&word);
        let names = self.vocabulary.near(stem).into_iter();
        // A name that is also a word is offered only for what looks like an attempt at a name.
        let is_name = word.starts_with(char::is_uppercase) && self.transposed(&folded).is_none();
        let names = Vec::from_iter(names.filter(|(_, name)| is_name || !self.is_right(name)));
        let mut words = self.near(&word);
        words.retain(|near| names.iter().all(|(_, name)| name != near));

        let before = sentence[..range.start].last().copied();
        let is_clipped = drops_a_g
            || stem.contains(is_apostrophe)
            || before.is_some_and(is_apostrophe)
            || after.is_some_and(|after| "-–—…".contains(after));
        let is_one_off = |near: &String| strsim::osa_distance(&fold(near), &folded) == 1;
        let is_typo = self.transposed(&folded).is_some()
            || names.first().is_some_and(|(distance, _)| *distance == 1)
            || (folded.len() > 4 && words.iter().any(is_one_off));
        let message = match self.dictionary.contains_exact_word_str(&folded) {
            true => format!("This is not the {} spelling.", self.dialect),
            false => "This word is not in the dictionary.".to_owned(),
        };
        let names = names.iter().map(|(_, name)| format!("{name}{clitic}"));
        let suggestions = names.take(SUGGESTIONS - 1).chain(words);
        Some(Fault {
            in_speech: is_typo && !is_clipped && !is_among(VERNACULAR, &folded),
            finding: Finding {
                range,
                kind: Kind::Spelling,
                message,
                suggestions: suggestions.take(SUGGESTIONS).collect(),
            },
        })
    }

    /// The entry for a word that is written just so, if this dialect has it.
    fn entry(&self, word: &str) -> Option<&DictWordMetadata> {
        let entry = (self.dictionary).get_word_metadata_exact(&Vec::from_iter(word.chars()));
        entry.filter(|entry| entry.dialects.is_dialect_enabled(self.dialect.for_harper()))
    }

    /// Capitals are the writer's own affair.
    fn is_right(&self, word: &str) -> bool {
        let folded = fold(word);
        let forms = [word.replace('’', "'"), capitalised(&folded), folded];
        forms.iter().any(|form| self.entry(form).is_some())
    }

    /// The common word that swapping two neighbouring letters makes.
    fn transposed(&self, folded: &str) -> Option<String> {
        let letters = Vec::from_iter(folded.chars());
        let swapped = |index| {
            let mut swapped = letters.clone();
            swapped.swap(index - 1, index);
            String::from_iter(swapped)
        };
        (1..letters.len())
            .map(swapped)
            .find(|word| self.is_common(word))
    }

    fn is_common(&self, word: &str) -> bool {
        self.entry(word).is_some_and(|entry| entry.common)
    }

    /// The dictionary's suggestions, with the word's own capital.
    fn near(&self, word: &str) -> Vec<String> {
        let folded = fold(word);
        let within = |edits| {
            let mut near =
                suggest_correct_spelling_str(&folded, CANDIDATES, edits, &self.dictionary);
            near.retain(|near| self.entry(near).is_some());
            near
        };
        let mut ranked = within(2);
        if ranked.is_empty() && folded.len() > 6 {
            ranked = within(3);
        }
        if let Some(swapped) = self.transposed(&folded) {
            ranked.insert(0, swapped);
        }
        // Two words with no space between them come second to the best single one.
        let mut halves = (1..folded.len()).filter_map(|at| folded.split_at_checked(at));
        let is_word = |half: &str| half.len() > 1 && self.is_common(half);
        if let Some((first, second)) = halves.find(|(a, b)| (*a == "a" || is_word(a)) && is_word(b))
        {
            ranked.insert(ranked.len().min(1), format!("{first} {second}"));
        }
        let mut near = Vec::<String>::new();
        for suggestion in ranked {
            if near.len() < SUGGESTIONS && near.iter().all(|had| fold(had) != fold(&suggestion)) {
                near.push(match word.starts_with(char::is_uppercase) {
                    true => capitalised(&suggestion),
                    false => suggestion,
                });
            }
        }
        near
    }
}

/// Whether it is meant as an English word, unlike "2d6", "NPC", "hahaha", "nooo" and "señor".
fn is_attempt(word: &str, folded: &str) -> bool {
    let letters = folded.as_bytes();
    let is_only = |allowed: &[u8]| letters.iter().all(|letter| allowed.contains(letter));
    (2..=LONGEST).contains(&letters.len())
        && letters
            .iter()
            .all(|it| it.is_ascii_lowercase() || *it == b'\'')
        && word.contains(char::is_lowercase)
        && !letters
            .windows(3)
            .any(|it| it[0] == it[1] && it[1] == it[2])
        && !is_only(b"ha")
        && !is_only(b"he")
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
