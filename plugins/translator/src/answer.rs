//! Keeping the sound part of the model's answer.

use footlight_sdk::translation::Piece;
use footlight_sdk::{Error, Result};
use serde_json::Value;

/// No language takes this many times the bytes of another, give or take a label's worth.
const RATIO: usize = 6;
const SLACK: usize = 80;
/// Bytes of prose that no two languages share. A shorter text may be a name or a cry.
const ECHO: usize = 40;

/// A text that is unsound has no translation. Where texts were split, joined or renumbered, nothing
/// shows which of them moved, so the whole answer is refused.
pub fn read(answer: &Value, batch: &[Piece], is_prose: bool) -> Result<Vec<Option<String>>> {
    let count = answer.as_object().map_or(0, |texts| texts.len());
    if count > batch.len() {
        return Err(unusable("it has more texts than were asked for"));
    }
    let sound = |(number, piece): (usize, &Piece)| {
        let translated = answer.get(number.to_string())?.as_str()?.trim();
        let is_echo = is_prose && translated.len() > ECHO && translated == piece.text.trim();
        checked(translated, &piece.text).filter(|_| !is_echo)
    };
    let texts = Vec::from_iter((1..).zip(batch).map(sound));
    if texts.iter().all(Option::is_none) {
        return Err(unusable("it has no translation of any text"));
    }
    // A model that is held to the schema fills the number that it has left over with a blank.
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    let is_answered = |(number, piece): (usize, &Piece)| {
        let given = answer[number.to_string()].as_str();
        given.is_some_and(|given| has_words(given) || !has_words(&piece.text))
    };
    match (1..).zip(batch).all(is_answered) {
        true => Ok(texts),
        false => Err(unusable("its texts are not numbered as they were sent")),
    }
}

fn checked(translated: &str, original: &str) -> Option<String> {
    let is_within = |one: &str, other: &str| one.len() <= other.len() * RATIO + SLACK;
    let is_sound = translated.contains(char::is_alphanumeric)
        && is_within(translated, original)
        && is_within(original, translated);
    // Emphasis that has lost one of its marks would show the other.
    let is_paired = |text: &str| text.matches('*').count().is_multiple_of(2);
    is_sound.then(|| match is_paired(original) && !is_paired(translated) {
        true => translated.replace('*', ""),
        false => translated.to_owned(),
    })
}

fn unusable(problem: &str) -> Error {
    Error::Model(format!("The model's answer was not usable: {problem}."))
}
