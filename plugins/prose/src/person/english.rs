//! English personal pronouns, told apart from the words that are spelt like them.

use super::{Person, Pronoun};
use crate::quotes::is_unspaced;

/// Words after which "I" may be a numeral, even at the start of a sentence.
const BEFORE_NUMERAL: &str = "act appendix book chapter charles class elizabeth figure george grade \
    henry james letter level mark page part phase richard section stage type volume war william";

const BEFORE_LETTER: &str = "an capital numeral the";

/// Words after which "mine", ending a clause, is not a hole in the ground.
const BEFORE_MINE: &str = "against all also and are as be become becomes been beside find finds \
    found from in into is like meet meets met not now on once or over still than was were with of";

/// Words before a name that show an "I" after it to be a numeral.
const TITLES: &str = "duke emperor empress king pope prince queen sultan tsar";

/// Words that follow a numeral, but not the subject of a verb.
const AFTER_NUMERAL: &str =
    "and as at by for from herself himself in of on or that the to who with";

/// A paragraph is in another language if it has none of these, and two words that look foreign.
const COMMON: &str = "and at for from he her his is it my of she that the they to was with you";
const FOREIGN: &str = "al att av che con da das de dei del della der di du e een el en er es est et \
    het ich il ist jag je jeg la las le les los na nel nie non och og para por que se si um un una \
    und une y z";

struct Word {
    at: usize,
    end: usize,
    text: String,
}

pub(super) fn pronouns(text: &[char]) -> Vec<Pronoun> {
    let words = words(text);
    let foreign = |word: &&Word| {
        among(FOREIGN, &word.text)
            || word.text.starts_with(char::is_lowercase) && !word.text.is_ascii()
    };
    if words.iter().filter(foreign).count() >= 2
        && !words.iter().any(|word| among(COMMON, &word.text))
    {
        return Vec::new();
    }
    let pronoun = |index: usize| {
        let word = &words[index];
        let stem = word.text.split('\'').next()?;
        let person = match stem.to_lowercase().as_str() {
            "i" if stem == "I" => Person::I,
            "me" | "my" | "mine" | "myself" => Person::I,
            "we" | "us" | "our" | "ours" | "ourselves" => Person::We,
            "you" | "your" | "yours" | "yourself" | "yourselves" => Person::You,
            _ => return None,
        };
        is_pronoun(text, &words, index).then(|| Pronoun {
            at: word.at,
            word: if stem == "I" {
                stem.to_owned()
            } else {
                stem.to_lowercase()
            },
            person,
        })
    };
    (0..words.len()).filter_map(pronoun).collect()
}

fn is_pronoun(text: &[char], words: &[Word], index: usize) -> bool {
    // Neighbours count only within a clause, with no punctuation between.
    let touches = |later: usize| {
        let between = &text[words[later - 1].end..words[later].at];
        between.iter().all(|c| " *_".contains(*c))
    };
    let before =
        |index: usize| (index > 0 && touches(index)).then(|| words[index - 1].text.as_str());
    let ends_clause = index + 1 == words.len() || !touches(index + 1);
    let capital = |word: &str| word.starts_with(char::is_uppercase);
    let word = &words[index];
    match (word.text.as_str(), before(index)) {
        ("I", Some(previous)) => {
            let after_name = capital(previous)
                && before(index - 1).is_some_and(|title| {
                    among(TITLES, title) || ends_clause || !may_follow_i(&words[index + 1].text)
                });
            let numeral = among(BEFORE_NUMERAL, previous) && (capital(previous) || ends_clause);
            !after_name && !numeral && !among(BEFORE_LETTER, previous) && !is_initial(text, word)
        }
        ("I", None) => !is_initial(text, word),
        (contraction, _) if contraction.starts_with("I'") => true,
        ("mine", previous) => ends_clause && previous.is_some_and(|p| among(BEFORE_MINE, p)),
        ("Mine" | "US", _) => false,
        ("you", Some("thank")) => false,
        // A capital within a sentence marks a name or a title.
        (other, previous) => !(capital(other) && previous.is_some()),
    }
}

/// As "light" and "was" may, but not "glares" or "of".
fn may_follow_i(word: &str) -> bool {
    let third_person =
        word.ends_with('s') && !word.ends_with("ss") && !among("always sometimes was", word);
    word.starts_with(char::is_lowercase) && !third_person && !among(AFTER_NUMERAL, word)
}

/// As in "I. Marrin" and "A.I.".
fn is_initial(text: &[char], word: &Word) -> bool {
    let (before, after) = (&text[..word.at], &text[word.end..]);
    matches!(before, [.., letter, '.'] if letter.is_uppercase())
        || matches!(after, ['.', ' ', letter, ..] | ['.', letter, ..] if letter.is_uppercase())
}

/// Hyphens and apostrophes join letters, so "forget-me-not" is one word.
fn words(text: &[char]) -> Vec<Word> {
    let letter = |at: usize| {
        text.get(at)
            .is_some_and(|&c| c.is_alphanumeric() && !is_unspaced(c))
    };
    let mut words = Vec::new();
    let mut end = 0;
    while let Some(at) = (end..text.len()).find(|&at| letter(at)) {
        end = at;
        while letter(end) || letter(end + 1) && "-'’".contains(text[end]) {
            end += 1;
        }
        let plain = text[at..end]
            .iter()
            .map(|&c| if c == '’' { '\'' } else { c });
        words.push(Word {
            at,
            end,
            text: plain.collect(),
        });
    }
    words
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|listed| listed.eq_ignore_ascii_case(word))
}
