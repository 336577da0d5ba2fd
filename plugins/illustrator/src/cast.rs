//! Who is in a picture, and how they look.

use footlight_sdk::story::Character;
use footlight_sdk::text::clip;
use footlight_sdk::{Result, templates};
use serde_json::json;

/// Image models muddle more people than this.
const MOST: usize = 4;
/// Characters of a description or of looks. Image models read only so much.
pub const DESCRIPTION: usize = 400;

/// Words that come before a name and are nobody's own, even with a capital.
const TITLES: &str = "a an the old young little big mad good mr mrs ms miss mx dr doctor nurse \
    professor sir dame lord lady king queen prince princess duke duchess count countess baron \
    baroness emperor empress master mistress madam madame captain commander general colonel major \
    lieutenant sergeant admiral officer inspector detective constable sheriff agent judge mayor \
    governor chief director warden collector factor reeve elder father mother brother sister aunt \
    uncle nan granny saint reverend";

/// The names of those whom prose names: in full, by an alias, or by a first name of their own.
/// A single word counts only with its capital, since "a wren" is not Wren.
pub fn named_in(text: &str, cast: &[Character]) -> Vec<String> {
    let lower = text.to_lowercase();
    matching(cast, |name| match name.contains(' ') {
        true => has_word(&lower, &name.to_lowercase()),
        false => has_word(text, name),
    })
}

/// The same for a text that is nothing but names, in which case does not matter.
pub fn listed_in(names: &str, cast: &[Character]) -> Vec<String> {
    let names = names.to_lowercase();
    matching(cast, |name| has_word(&names, &name.to_lowercase()))
}

fn matching(cast: &[Character], is_there: impl Fn(&str) -> bool) -> Vec<String> {
    let is_named = |it: &&Character| {
        let first = first_name(it).filter(|first| {
            let mut others = cast.iter().filter(|other| other.id != it.id);
            is_there(first) && !others.any(|other| first_name(other) == Some(*first))
        });
        first.is_some()
            || it
                .aliases
                .iter()
                .chain([&it.name])
                .any(|name| is_there(name))
    };
    let named = cast.iter().filter(is_named).take(MOST);
    named.map(|it| it.name.clone()).collect()
}

/// The first word of their name that is not a title. In "King of the Road" there is none.
fn first_name(character: &Character) -> Option<&str> {
    let is_title = |word: &str| {
        let word = word.trim_end_matches('.');
        TITLES.split(' ').any(|it| it.eq_ignore_ascii_case(word))
    };
    let first = character.name.split(' ').find(|word| !is_title(word));
    first.filter(|word| !word.starts_with(char::is_lowercase))
}

/// Scripts without spaces have no edges to their words.
fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase() || c.is_numeric();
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
