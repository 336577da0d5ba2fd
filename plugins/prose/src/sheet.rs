//! A character as templates see them.

use footlight_sdk::story::Character;
use serde::Serialize;

/// Empty fields are nil, because Liquid takes empty text to be true.
#[derive(Serialize)]
pub struct Sheet<'a> {
    name: &'a str,
    player: bool,
    title: Option<&'a str>,
    description: Option<&'a str>,
    voice: Option<&'a str>,
    secret: Option<&'a str>,
    status: Option<&'a str>,
    disposition: Option<&'a str>,
    relationship: Option<&'a str>,
    looks: Option<&'a str>,
}

impl<'a> Sheet<'a> {
    /// Only what play cannot change, for the part of the prompt that must stay the same.
    pub fn lasting(character: &'a Character) -> Self {
        Self {
            name: &character.name,
            player: character.player,
            title: filled(&character.title),
            description: filled(&character.description),
            voice: filled(&character.voice),
            secret: filled(&character.secret),
            status: None,
            disposition: None,
            relationship: None,
            looks: None,
        }
    }

    /// All that is known of them now.
    pub fn current(character: &'a Character) -> Self {
        Self {
            status: phrase(&character.status),
            disposition: phrase(&character.disposition),
            relationship: phrase(&character.relationship),
            looks: phrase(&character.looks),
            ..Self::lasting(character)
        }
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// For what goes in the middle of a sentence.
fn phrase(text: &str) -> Option<&str> {
    filled(text.trim_end().trim_end_matches(['.', '。']))
}
