//! What a text's language says of each word: how much a reader notices it, and its other forms.
//!
//! The language is told from the text, since an imported chat does not say what it is in.

use fnv::{FnvHashMap, FnvHashSet};
use rust_stemmers::{Algorithm, Stemmer};

use super::tokens::Script;

const FUNCTION_WORDS: &str = include_str!("lists/function-words.txt");
const EVERYDAY_WORDS: &str = include_str!("lists/everyday-words.txt");
/// Forms that a stemmer does not bring together, a word to a line.
const IRREGULAR_FORMS: &str = include_str!("lists/irregular-forms.txt");
const FUNCTION_CHARACTERS: &str = include_str!("lists/function-characters.txt");
/// Chinese and Japanese words of manner. Without spaces, other short words cannot be told from nouns.
pub const MANNER_WORDS: &str = include_str!("lists/manner-words.txt");

const ENGLISH: &str = "en";
/// A language is in a text if its function words are this share of it, besides those of another.
const LEAST_SHARE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Such as “of”.
    Function,
    /// Such as “door”, or any Chinese character with a meaning of its own.
    Everyday,
    /// Such as “flicker”.
    Marked,
}

pub struct Language {
    /// The main one's ISO 639-1 code, if it has a list of function words.
    code: Option<&'static str>,
    stemmer: Option<Stemmer>,
    function_words: FnvHashSet<&'static str>,
    everyday_stems: FnvHashSet<String>,
    irregular: FnvHashMap<&'static str, &'static str>,
}

impl Language {
    /// Takes how often each lower-case word is used.
    pub fn of(mut counts: FnvHashMap<&str, u32>) -> Self {
        let least = (counts.values().sum::<u32>() as f32 * LEAST_SHARE).max(1.0);
        let english = Vec::from_iter(FUNCTION_WORDS.split_whitespace());
        let list = |code| match code {
            ENGLISH => english.as_slice(),
            _ => stop_words::get(code),
        };
        let (mut code, mut function_words) = (None, FnvHashSet::default());
        loop {
            let covered = |code| {
                list(code)
                    .iter()
                    .filter_map(|it| counts.get(it))
                    .sum::<u32>()
            };
            let codes = stop_words::available_languages().iter();
            let best = codes.map(|&it| (covered(it), it == ENGLISH, it)).max();
            let Some((_, _, found)) = best.filter(|best| best.0 as f32 >= least) else {
                break;
            };
            code.get_or_insert(found);
            for &word in list(found) {
                counts.remove(word);
                function_words.insert(word);
            }
        }
        let mut language = Self {
            code,
            stemmer: code.and_then(algorithm).map(Stemmer::create),
            function_words,
            everyday_stems: FnvHashSet::default(),
            irregular: FnvHashMap::default(),
        };
        if language.is_english() {
            for line in IRREGULAR_FORMS.lines() {
                let first = line.split(' ').next().unwrap_or(line);
                let forms = line.split(' ').map(|form| (form, first));
                language.irregular.extend(forms);
            }
            let stems = EVERYDAY_WORDS
                .split_whitespace()
                .map(|it| language.stem(it));
            language.everyday_stems = stems.collect();
        }
        language
    }

    pub fn is_known(&self) -> bool {
        self.code.is_some()
    }

    pub fn is_english(&self) -> bool {
        self.code == Some(ENGLISH)
    }

    pub fn capitalises_nouns(&self) -> bool {
        self.code == Some("de")
    }

    pub fn is_function_word(&self, word: &str) -> bool {
        self.function_words.contains(word)
    }

    /// Whether it is a form such as “fell”, which its ending does not give away.
    pub fn is_irregular(&self, word: &str) -> bool {
        self.irregular.get(word).is_some_and(|&first| first != word)
    }

    /// What all the forms of a lower-case word share.
    pub fn stem(&self, word: &str) -> String {
        let word = match word {
            // The two endings that a Japanese verb most often has in a story.
            "て" => &"た",
            "で" => &"だ",
            _ => self.irregular.get(word).unwrap_or(&word),
        };
        match &self.stemmer {
            Some(stemmer) if !self.function_words.contains(word) => stemmer.stem(word).into_owned(),
            _ => (*word).to_owned(),
        }
    }

    pub fn class(&self, word: &str, stem: &str, script: Script) -> Class {
        match script {
            Script::Hiragana => Class::Function,
            Script::Han if FUNCTION_CHARACTERS.contains(word) => Class::Function,
            Script::Han | Script::Katakana => Class::Everyday,
            _ if self.function_words.contains(word) || word.starts_with(char::is_numeric) => {
                Class::Function
            }
            _ if self.is_english() => {
                match self.everyday_stems.contains(stem) && !is_adverb(word) {
                    true => Class::Everyday,
                    false => Class::Marked,
                }
            }
            // Short words are the common ones. A Korean syllable does the work of two letters.
            _ => match word.chars().map(|c| 1 + usize::from(c >= '가')).sum() {
                0..=3_usize => Class::Function,
                4..=6 => Class::Everyday,
                _ => Class::Marked,
            },
        }
    }
}

/// Of English words. The length keeps out “reply” and “Emily”.
pub fn is_adverb(word: &str) -> bool {
    word.len() > 5 && word.ends_with("ly") && word != "family"
}

fn algorithm(code: &str) -> Option<Algorithm> {
    Some(match code {
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "el" => Algorithm::Greek,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nl" => Algorithm::Dutch,
        "no" => Algorithm::Norwegian,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "tr" => Algorithm::Turkish,
        _ => return None,
    })
}
