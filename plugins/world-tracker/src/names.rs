//! Whether a text has a name, and which known record a name means.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use footlight_sdk::story::{Character, Place, Thread};
use footlight_sdk::words;

static FILLERS: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| include_str!("fillers.txt").split_whitespace().collect());
/// Those that say nothing of which member of a family is meant.
const HONORIFICS: [&str; 12] = [
    "mr",
    "mister",
    "master",
    "sir",
    "lord",
    "dr",
    "doctor",
    "captain",
    "officer",
    "sergeant",
    "professor",
    "old",
];
/// A word of this many bytes also matches with a short ending. "Ren" is not in "rent".
const INFLECTED_BYTES: usize = 4;
const LONGEST_ENDING: usize = 2;
const STEM: usize = 6;

/// A text, ready to be searched for many names.
pub struct Text {
    /// Its words, each with a space on either side.
    joined: String,
    words: BTreeSet<String>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let words = lowered(text);
        Self {
            joined: format!(" {} ", words.join(" ")),
            words: words.into_iter().collect(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.has_words(&fold(name))
    }

    /// Whether it has these folded words in a row, the last in the singular or with a short ending.
    pub fn has_words(&self, name: &[String]) -> bool {
        let Some((last, before)) = name.split_last() else {
            return false;
        };
        if before.iter().any(|word| !self.words.contains(word)) {
            return false;
        } else if before.is_empty() && last.chars().all(words::is_unspaced) {
            return self.joined.contains(last.as_str());
        }
        let singular = last.strip_suffix('s').filter(|rest| rest.len() > 2);
        let stem = singular.unwrap_or(last);
        let is_ending = |rest: &str| match stem.len() >= INFLECTED_BYTES {
            true => rest.chars().count() <= LONGEST_ENDING,
            false => rest.is_empty() || rest == "s",
        };
        let later = self.words.range(stem.to_owned()..);
        let mut forms = later.take_while(|word| word.starts_with(stem));
        forms.any(|form| {
            let phrase = || format!(" {} {form} ", before.join(" "));
            is_ending(&form[stem.len()..]) && (before.is_empty() || self.joined.contains(&phrase()))
        })
    }
}

fn lowered(text: &str) -> Vec<String> {
    let words = words::split(text).into_iter();
    words.map(str::to_lowercase).collect()
}

/// A name's words, without case, punctuation or a leading article.
pub fn fold(name: &str) -> Vec<String> {
    let mut words = lowered(name);
    if words.len() > 1 && ["the", "a", "an"].contains(&words[0].as_str()) {
        words.remove(0);
    }
    words
}

pub fn is_filler(word: &str) -> bool {
    FILLERS.contains(word)
}

/// Whether it is more than "he", "someone" or "the old man".
pub fn is_a_name(name: &str) -> bool {
    // Will and May are people.
    let is_proper = |word: &str| ["will", "may"].contains(&word) || !is_filler(word);
    fold(name).iter().any(|word| is_proper(word))
}

/// The words that set a text apart, without their English endings.
pub fn stems(text: &str) -> BTreeSet<String> {
    let stem = |word: &String| {
        let strip = |ending| word.strip_suffix(ending).filter(|rest| rest.len() > 2);
        let bare = ["ing", "ed", "es", "s", "e"].into_iter().find_map(strip);
        let bare = bare.unwrap_or(word).trim_end_matches('s');
        bare.chars().take(STEM).collect()
    };
    let is_telling = |word: &&String| word.len() > 2 && !is_filler(word);
    lowered(text).iter().filter(is_telling).map(stem).collect()
}

pub enum Match<'a, T> {
    One(&'a T),
    Several,
    Nothing,
}

impl<'a, T> Match<'a, T> {
    pub fn one(self) -> Option<&'a T> {
        match self {
            Self::One(record) => Some(record),
            _ => None,
        }
    }
}

pub trait Named {
    fn name(&self) -> &str;

    fn aliases(&self) -> &[String] {
        &[]
    }

    /// Whether a name that is neither this one's nor part of it still evidently means it.
    fn answers_to(&self, _wanted: &[String]) -> bool {
        false
    }

    fn spellings(&self) -> impl Iterator<Item = Vec<String>> {
        let aliases = self.aliases().iter().map(String::as_str);
        [self.name()].into_iter().chain(aliases).map(fold)
    }
}

impl Named for Character {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// "Captain Marrin", "Pilot Ilse Marrin" and "Odo the clerk", but not "Odo's sister".
    fn answers_to(&self, wanted: &[String]) -> bool {
        let (own, title) = (fold(&self.name), fold(&self.title));
        let is_trimming =
            |word: &String| word == "the" || title.contains(word) || HONORIFICS.contains(&&**word);
        let core: Vec<String> = wanted.iter().filter(|w| !is_trimming(w)).cloned().collect();
        let is_relative = wanted.iter().any(|word| word == "s" || word == "of");
        let has_whole_name =
            !own.is_empty() && (wanted.starts_with(&own) || wanted.ends_with(&own));
        (has_whole_name && !is_relative) || self.spellings().any(|own| is_part(&core, &own))
    }
}

impl Named for Place {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl Named for Thread {
    fn name(&self) -> &str {
        &self.name
    }

    fn answers_to(&self, wanted: &[String]) -> bool {
        says_the_same(&self.name, &wanted.join(" "))
    }
}

/// Whether two short texts have two thirds of their telling words in common.
pub fn says_the_same(one: &str, other: &str) -> bool {
    let (ours, theirs) = (stems(one), stems(other));
    let shared = ours.intersection(&theirs).count();
    fold(one) == fold(other) || (shared > 0 && shared * 3 >= ours.union(&theirs).count() * 2)
}

fn is_part(part: &[String], whole: &[String]) -> bool {
    part.iter().all(|word| whole.contains(word)) && part.iter().any(|word| !is_filler(word))
}

/// The record with this name or alias, or failing that the one of which it is an evident form.
pub fn resolve<'a, T: Named>(records: &'a [T], name: &str) -> Match<'a, T> {
    if let Some(record) = records.iter().find(|record| record.name() == name) {
        return Match::One(record);
    }
    let wanted = fold(name);
    let tests: [&dyn Fn(&T) -> bool; 4] = [
        &|record| fold(record.name()) == wanted,
        &|record| record.spellings().any(|own| own == wanted),
        &|record| is_part(&wanted, &fold(record.name())),
        &|record| record.answers_to(&wanted),
    ];
    for test in tests {
        let mut fitting = records.iter().filter(|record| test(record));
        match (fitting.next(), fitting.next()) {
            (Some(record), None) => return Match::One(record),
            (Some(_), Some(_)) => return Match::Several,
            _ => {}
        }
    }
    Match::Nothing
}
