//! Keeping the sound part of the model's answer.

use footlight_sdk::translation::Piece;
use footlight_sdk::{Error, Result};
use serde_json::Value;

/// No language takes this many times the bytes of another, give or take a label's worth.
const RATIO: usize = 6;
const SLACK: usize = 80;
/// Bytes of prose that no two languages share. A shorter text may be a name or a cry.
const ECHO: usize = 40;

/// A text that is missing or unsound has no translation.
pub fn read(answer: &Value, batch: &[Piece], is_prose: bool) -> Result<Vec<Option<String>>> {
    // A text was split, so those after it are under the wrong numbers.
    if answer.get((batch.len() + 1).to_string()).is_some() {
        return Err(unusable("it has more texts than were asked for"));
    }
    let sound = |(number, piece): (usize, &Piece)| {
        let translated = answer.get(number.to_string())?.as_str()?.trim();
        let is_echo = is_prose && translated.len() > ECHO && translated == piece.text.trim();
        checked(translated, &piece.text).filter(|_| !is_echo)
    };
    let texts = Vec::from_iter((1..).zip(batch).map(sound));
    match texts.iter().any(Option::is_some) {
        true => Ok(texts),
        false => Err(unusable("it has no translation of any text")),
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
