//! Who is in a picture, and how they look.

use footlight_sdk::story::Character;
use footlight_sdk::text::clip;
use footlight_sdk::{Result, templates};
use serde_json::json;

/// Image models muddle more people than this.
const MOST: usize = 4;
/// Characters of a description or of looks. Image models read only so much.
pub const DESCRIPTION: usize = 400;

/// The names of those whom a text names: in full, by an alias, or by a first name of their own.
pub fn named_in(text: &str, cast: &[Character]) -> Vec<String> {
    let text = text.to_lowercase();
    let first_name = |it: &Character| it.name.split(' ').next().map(str::to_lowercase);
    let is_named = |it: &&Character| {
        let first = first_name(it).filter(|first| {
            let mut namesakes = cast.iter().filter(|other| other.id != it.id);
            !["the", "a", "an"].contains(&first.as_str())
                && !namesakes.any(|other| first_name(other).as_ref() == Some(first))
        });
        let names = it.aliases.iter().chain([&it.name]);
        let mut names = names.map(|name| name.to_lowercase()).chain(first);
        names.any(|name| has_word(&text, &name))
    };
    let named = cast.iter().filter(is_named).take(MOST);
    named.map(|it| it.name.clone()).collect()
}

/// Scripts without spaces have no edges to their words.
fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_lowercase() || c.is_numeric();
    !word.is_empty()
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
        })
}

pub fn likeness(character: &Character) -> Result<String> {
    let variables = json!({
        "name": character.name,
        "title": clip(&character.title, DESCRIPTION),
        "description": clip(&character.description, DESCRIPTION),
        "looks": clip(&character.looks, DESCRIPTION),
    });
    Ok(templates::render("likeness", &variables)?.trim().to_owned())
}
