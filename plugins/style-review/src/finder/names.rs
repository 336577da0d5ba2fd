//! Telling what a story is about from how it is told. A narrator has to repeat the former.

use fnv::{FnvHashMap, FnvHashSet};

use super::language::{Class, MANNER_WORDS, is_adverb};
use super::text::Text;
use super::tokens::{Gap, Script, cut};

const POSSESSIVES: [&str; 7] = ["his", "her", "your", "my", "their", "its", "our"];
/// How German articles and possessives start.
const GERMAN_ARTICLES: [&str; 13] = [
    "der", "die", "das", "de", "ein", "kein", "mein", "dein", "sein", "ihr", "im", "am", "zu",
];
/// How a Japanese particle or title after a noun starts.
const AFTER_NOUNS: &str = "はがのをもさ様君ち";

/// What the story knows besides its replies.
#[derive(Default)]
pub struct Known {
    pub people: Vec<String>,
    /// The names of places and items, and the titles of lore.
    pub things: Vec<String>,
    /// Texts whose words are subject matter, such as what the player typed.
    pub topics: Vec<String>,
}

impl Text {
    pub fn set_apart(&mut self, known: &Known) {
        let mut names = self.capitalised_names();
        for person in &known.people {
            // Will is a name, and “will” is not.
            for key in self.keys_of(person).flatten() {
                for token in self.places[key].iter().map(|&at| &self.tokens[at]) {
                    let word = &self.forms[token.form];
                    let is_named = || person.to_lowercase().contains(word);
                    if token.is_capital && token.class != Class::Function && !names[token.form] {
                        names[token.form] = is_named();
                    }
                }
            }
            for part in caseless_parts(person) {
                self.exempt(part);
            }
        }
        for token in &mut self.tokens {
            token.is_exempt |= token.is_capital && names[token.form];
        }
        for thing in &known.things {
            let bare = ["The ", "the "]
                .iter()
                .find_map(|it| thing.strip_prefix(it));
            self.exempt(bare.unwrap_or(thing));
        }
        self.exempt_unspaced_names();

        let is_thing = |key| self.is_mostly_a_thing(key) || self.mostly_describes_one(key);
        self.things = Vec::from_iter((0..self.places.len()).map(is_thing));
        self.subjects = self.things.clone();
        let texts = known.things.iter().chain(&known.topics);
        let mut subjects = Vec::from_iter(texts.flat_map(|it| self.keys_of(it)).flatten());
        // A single character is no word.
        subjects.retain(|&key| self.tokens[self.places[key][0]].script != Script::Han);
        for key in subjects {
            self.subjects[key] = true;
        }
    }

    /// By form: whether it has a capital inside a sentence, or is uncommon and never lacks one.
    fn capitalised_names(&self) -> Vec<bool> {
        #[derive(Clone, Default)]
        struct Seen {
            inside: u32,
            lower: u32,
            capital: u32,
            as_noun: u32,
            is_rare: bool,
        }
        let mut seen = vec![Seen::default(); self.forms.len()];
        for (index, token) in self.tokens.iter().enumerate() {
            let (seen, word) = (&mut seen[token.form], self.word(index));
            if !token.is_capital {
                seen.lower += 1;
            } else if !self.language.is_function_word(word) {
                seen.capital += 1;
                seen.inside += u32::from(token.gap < Gap::Clause);
                seen.as_noun += u32::from(self.follows_german_article(index));
                seen.is_rare = !self.language.is_english()
                    || (token.class == Class::Marked && !is_adverb(word));
            }
        }
        let is_name = |seen: Seen| match self.language.capitalises_nouns() {
            // A noun has an article, or at least does not start a sentence without one.
            true => {
                seen.lower == 0 && seen.as_noun * 2 < seen.capital && seen.inside < seen.capital
            }
            false => seen.inside > 0 || (seen.lower == 0 && seen.is_rare),
        };
        seen.into_iter().map(is_name).collect()
    }

    fn follows_german_article(&self, index: usize) -> bool {
        let is_article = |at: usize| {
            self.tokens[at].class == Class::Function
                && GERMAN_ARTICLES
                    .iter()
                    .any(|it| self.word(at).starts_with(it))
        };
        self.language.capitalises_nouns()
            && self.runs_on(index)
            && (is_article(index - 1) || (self.runs_on(index - 1) && is_article(index - 2)))
    }

    /// Chinese and Japanese have no capitals. A name there starts sentences that go on in many
    /// ways, or is in katakana before a particle.
    fn exempt_unspaced_names(&mut self) {
        let mut sequels = FnvHashMap::<String, FnvHashSet<usize>>::default();
        let mut names = FnvHashSet::default();
        for (index, token) in self.tokens.iter().enumerate() {
            if token.script == Script::Katakana
                && self.runs_on(index + 1)
                && AFTER_NOUNS.contains(self.word(index + 1))
            {
                names.insert(self.word(index).to_owned());
            }
            let is_sign = |at: usize| {
                let token = &self.tokens[at];
                token.script == Script::Han && token.class != Class::Function && !token.is_exempt
            };
            if token.gap == Gap::Sentence && is_sign(index) {
                let mut name = self.word(index).to_owned();
                let rest = (index + 1..index + 3).take_while(|&at| self.runs_on(at) && is_sign(at));
                for at in rest.filter(|at| self.runs_on(at + 1)) {
                    name += self.word(at);
                    let sequel = self.tokens[at + 1].key;
                    sequels.entry(name.clone()).or_default().insert(sequel);
                }
            }
        }
        sequels.retain(|name, sequels| sequels.len() >= 3 && !MANNER_WORDS.contains(name));
        for name in names.into_iter().chain(sequels.into_keys()) {
            self.exempt(&name);
        }
    }

    /// Whether a word is mostly used as “boat” is in “the boat” and “her boat”.
    fn is_mostly_a_thing(&self, key: usize) -> bool {
        let is_thing = |&&at: &&usize| {
            if !self.language.is_english() {
                let is_after_function = || self.tokens[at - 1].class == Class::Function;
                return self.tokens[at].script == Script::Spaced
                    && self.runs_on(at)
                    && (self.tokens[at].is_capital || is_after_function());
            }
            let ends = !self.runs_on(at + 1)
                || self.tokens[at + 1].gap == Gap::Comma
                || self.tokens[at + 1].class == Class::Function
                || self.looks_like_a_verb(at + 1);
            let is_owned = || self.runs_on(at) && POSSESSIVES.contains(&self.word(at - 1));
            ends && (is_owned() || self.follows_the(at))
        };
        let places = &self.places[key];
        places.iter().filter(is_thing).count() * 5 >= places.len() * 2
    }

    /// Whether a word is mostly used as “brass” is in “the brass lantern”, of one and the same thing.
    fn mostly_describes_one(&self, key: usize) -> bool {
        let described = self.places[key].iter().filter(|&&at| {
            self.follows_the(at)
                && self.follows_the(at + 1)
                && self.tokens[at + 1].class != Class::Function
        });
        let mut described = Vec::from_iter(described.map(|at| self.tokens[at + 1].key));
        described.sort_unstable();
        let mut alike = described.chunk_by(PartialEq::eq);
        alike.any(|uses| uses.len() * 2 > self.places[key].len())
    }

    /// At once, or after one or two adjectives.
    pub(super) fn follows_the(&self, index: usize) -> bool {
        for at in (index.saturating_sub(2)..=index).rev() {
            if self.runs_on(at) && self.word(at - 1) == "the" {
                return true;
            } else if !self.runs_on(at)
                || self.tokens[at - 1].class == Class::Function
                || self.looks_like_a_verb(at)
            {
                break;
            }
        }
        false
    }

    pub(super) fn looks_like_a_verb(&self, index: usize) -> bool {
        let word = self.word(index);
        (word.ends_with('s') && !word.ends_with("ss"))
            || word.ends_with("ed")
            || self.language.is_irregular(word)
    }
}

/// What a person may be called in a script without capitals: the whole name, or either part of it.
fn caseless_parts(name: &str) -> Vec<&str> {
    let is_caseless = |part: &&str| part.to_lowercase() == part.to_uppercase();
    let mut parts = Vec::from_iter(name.split([' ', '\u{3000}', '・', '·']).filter(is_caseless));
    let signs = Vec::from_iter(cut(name));
    if (3..=5).contains(&signs.len()) && signs.iter().all(|it| it.script == Script::Han) {
        parts.push(&name[..signs[1].bytes.end]);
        parts.push(&name[signs[signs.len() - 2].bytes.start..]);
    }
    parts
}
