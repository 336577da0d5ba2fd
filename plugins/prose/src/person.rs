//! Checks that narration keeps to the grammatical person that the player chose.

mod chinese;
mod citations;
mod english;

use footlight_sdk::{Segment, SegmentKind};
use serde::{Deserialize, Serialize};

use crate::quotes::{blank_speech, opens_quote};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Perspective {
    First,
    Second,
    Third,
    Omniscient,
    /// A game master speaking to the players, in any person.
    Dm,
    /// Whatever the story has used so far, as a card's greeting sets it.
    Free,
}

#[derive(Clone, Copy, PartialEq)]
enum Person {
    I,
    We,
    You,
}

/// A pronoun, and the index of its first character.
struct Pronoun {
    at: usize,
    word: String,
    person: Person,
}

pub struct PersonCheck {
    forbidden: &'static [Person],
    /// What the narration calls the player's character, if not by name.
    expected: Option<Person>,
    /// Theirs, the full one first.
    names: Vec<String>,
}

impl PersonCheck {
    /// English and Chinese are checked. A story in any other `locale` always passes.
    pub fn new(perspective: Perspective, locale: &str) -> Self {
        let language = locale.split(['-', '_']).next().unwrap_or_default();
        let checked = ["en", "zh"].contains(&language.to_ascii_lowercase().as_str());
        let forbidden: &[Person] = match perspective {
            _ if !checked => &[],
            Perspective::First => &[Person::You],
            Perspective::Second => &[Person::I],
            Perspective::Third => &[Person::I, Person::We, Person::You],
            Perspective::Omniscient => &[Person::I, Person::You],
            Perspective::Dm | Perspective::Free => &[],
        };
        let expected = match perspective {
            Perspective::First if checked => Some(Person::I),
            Perspective::Second if checked => Some(Person::You),
            _ => None,
        };
        Self {
            forbidden,
            expected,
            names: Vec::new(),
        }
    }

    /// Also catches narration that only ever calls the player's character by one of these names.
    pub fn about(self, names: Vec<String>) -> Self {
        Self { names, ..self }
    }

    /// The pronouns, or else the name, that the narration should not have used, each once.
    ///
    /// The first segment began with `settled`, which is not this draft's doing. If the draft was
    /// `cut_off`, a quotation that is open at its end is still speech.
    pub fn slips(&self, segments: &[Segment], settled: &str, cut_off: bool) -> Vec<String> {
        let mut slips = Vec::new();
        let (mut is_named, mut is_as_expected) = (false, self.expected.is_none());
        for (index, segment) in segments.iter().enumerate() {
            // Speech of several paragraphs opens each one, and closes only the last.
            let next = segments.get(index + 1);
            let runs_on = next.map_or(cut_off, |next| {
                next.speaker.is_none() && next.text.starts_with(opens_quote)
            });
            let mut narration = match segment.kind {
                SegmentKind::Narration => blank_speech(&segment.text, runs_on),
                SegmentKind::Dialogue if is_quoted(&segment.text) => {
                    blank_speech(&segment.text, true)
                }
                _ => continue,
            };
            citations::blank(&mut narration, cut_off && next.is_none());
            let from = if index == 0 {
                settled.chars().count()
            } else {
                0
            };
            let mut pronouns = english::pronouns(&narration);
            pronouns.extend(chinese::pronouns(&narration));
            let added = String::from_iter(narration.iter().skip(from));
            is_named |= self.names.iter().any(|name| is_subject(name, &added));
            for Pronoun { at, word, person } in pronouns {
                is_as_expected |= self.expected == Some(person);
                if at >= from && self.forbidden.contains(&person) && !slips.contains(&word) {
                    slips.push(word);
                }
            }
        }
        if slips.is_empty() && is_named && !is_as_expected {
            slips.extend(self.names.first().cloned());
        }
        slips
    }
}

/// Whether a sentence opens with this name, and goes straight on to say what they do.
fn is_subject(name: &str, narration: &str) -> bool {
    let sentences = narration.split(['.', '!', '?', '\n', '。', '！', '？']);
    let mut rests = sentences.filter_map(|sentence| sentence.trim_start().strip_prefix(name));
    rests.any(|rest| match rest.strip_prefix(' ') {
        Some(next) => next.starts_with(char::is_lowercase),
        None => rest.starts_with(footlight_sdk::words::is_unspaced),
    })
}

/// Whether a speaker's words are in quotation marks, so that whatever is outside them is narration.
fn is_quoted(speech: &str) -> bool {
    let aside = speech.split_once(") ").filter(|_| speech.starts_with('('));
    aside
        .map_or(speech, |(_, rest)| rest)
        .starts_with(opens_quote)
}
