//! Letting a model pick what may matter, among what nobody has named.

use std::collections::BTreeSet;

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::{Error, Result, player, prompt, story, templates, text};
use serde::Deserialize;
use serde_json::json;

use crate::answer::Part;
use crate::names;
use crate::profile::{self, Profile};
use crate::world::Record;

const ROLE: &str = "fast";
/// A world is large when more records than this are left to choose from.
const LARGE: usize = 30;
const MOST_CHOSEN: usize = 50;
const DESCRIPTION: usize = 100;
const MOST_ANSWER_TOKENS: u32 = 1_024;
const MOST_CONTEXT: u32 = 32_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    Never,
    Large,
    Always,
}

/// In the model's own order. If it fails, the turn goes on without them.
pub fn choose<'a>(candidates: &[Record<'a>], when: When) -> Result<Vec<Record<'a>>> {
    let is_wanted = match when {
        When::Never => false,
        When::Large => candidates.len() > LARGE,
        When::Always => !candidates.is_empty(),
    };
    match is_wanted.then(|| ask(candidates)) {
        None => Ok(Vec::new()),
        Some(Err(Error::Model(why) | Error::Limit(why))) => {
            player::notify(&format!(
                "Only what was named is brought back this turn. {why}"
            ));
            Ok(Vec::new())
        }
        Some(chosen) => chosen,
    }
}

fn ask<'a>(candidates: &[Record<'a>]) -> Result<Vec<Record<'a>>> {
    let context = prompt::context_size(ROLE)?.min(MOST_CONTEXT);
    let mut latest = Vec::from_iter(story::last_entries(2)?.iter().map(|entry| entry.quote()));
    for quote in &mut latest {
        let start = text::clip(&quote.text, context as usize);
        quote.text = text::clip_to_tokens(start, context / 10).to_owned();
    }
    let profile = |record: &Record| Profile::new(*record, false, DESCRIPTION);
    let mut offered: Vec<(Record, Profile)> = candidates.iter().map(|r| (*r, profile(r))).collect();

    // A byte for each token of context leaves room for the rest, in any script.
    let bytes = context as usize;
    if offered
        .iter()
        .map(|(_, profile)| profile.bytes())
        .sum::<usize>()
        > bytes
    {
        let words: BTreeSet<String> = latest.iter().flat_map(|q| names::stems(&q.text)).collect();
        offered.sort_by_cached_key(|(_, profile)| {
            let about = [&profile.title, &profile.description].into_iter().flatten();
            let stems = about
                .chain([&profile.name])
                .flat_map(|text| names::stems(text));
            std::cmp::Reverse(stems.filter(|stem| words.contains(stem)).count())
        });
    }
    let offered = profile::take(offered, bytes, |(_, profile)| profile.bytes());
    let (records, profiles): (Vec<Record>, Vec<Profile>) = offered.into_iter().unzip();

    let question = templates::render("choose", &json!({ "records": profiles, "entries": latest }))?;
    let answer_tokens = (context / 8).min(MOST_ANSWER_TOKENS);
    let conversation =
        Conversation::from_messages(ROLE, &[Message::User(question)], answer_tokens)?;
    let answer = conversation.loosely(&json!({
        "type": "object",
        "properties": { "relevant": { "type": "array", "items": { "type": "integer" } } },
        "required": ["relevant"],
    }))?;
    let mut seen = BTreeSet::new();
    let numbers = Part(&answer)
        .get("relevant")
        .members()
        .filter_map(Part::number);
    let indexes = numbers.filter_map(|number| usize::try_from(number - 1).ok());
    let chosen = indexes
        .filter(|index| seen.insert(*index))
        .filter_map(|index| records.get(index));
    Ok(chosen.copied().take(MOST_CHOSEN).collect())
}
