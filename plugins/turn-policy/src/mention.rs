//! The mention strategy: whoever the action or the last segment names.

use footlight_sdk::ensemble::Plan;
use footlight_sdk::text::one_line;
use footlight_sdk::{Advice, Person, Result, story, words};

use crate::round::{Round, recent_segments};

pub fn plan(round: &Round) -> Result<Plan> {
    let last = recent_segments(1)?.pop();
    let speaker = last.as_ref().and_then(|segment| segment.speaker.as_deref());
    let texts = [
        round.action().map(|a| &a.text),
        last.as_ref().map(|s| &s.text),
    ];
    let texts: Vec<String> = texts.into_iter().flatten().map(|text| fold(text)).collect();
    let characters = story::all(story::characters)?;
    let is_named = |person: &Person| {
        let character = characters.iter().find(|c| c.id == person.id);
        let aliases = character.into_iter().flat_map(|c| &c.aliases);
        let mut names = aliases.chain([&person.name]).map(|name| fold(name));
        names.any(|name| {
            speaker.is_some_and(|speaker| fold(speaker) == name)
                || texts.iter().any(|text| has_word(text, &name))
        })
    };
    let mut actors = round.present.clone();
    actors.retain(is_named);
    Ok(round.plan(actors, Advice::User, "They were just named."))
}

fn fold(text: &str) -> String {
    one_line(text).replace('’', "'").to_lowercase()
}

fn has_word(text: &str, name: &str) -> bool {
    let joined = |a: Option<char>, b: Option<char>| a.is_some_and(joins) && b.is_some_and(joins);
    !name.is_empty()
        && text.match_indices(name).any(|(start, _)| {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            !joined(before.chars().next_back(), name.chars().next())
                && !joined(name.chars().next_back(), after.chars().next())
        })
}

/// Whether it makes one word with its neighbour. Scripts without spaces have no such words.
fn joins(c: char) -> bool {
    let unspaced = words::is_unspaced(c)
        || matches!(c, '\u{ff66}'..='\u{ff9f}'
                | '\u{20000}'..='\u{3ffff}'
        );
    c.is_alphanumeric() && !unspaced
}
