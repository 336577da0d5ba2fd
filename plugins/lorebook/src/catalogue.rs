//! Asking a model which entries a turn needs that no key has called up.

use footlight_sdk::lore::{self, Filter, LoreEntry};
use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::story::Page;
use footlight_sdk::{Result, macros, player, prompt, templates, text};
use serde::Deserialize;
use serde_json::json;

use crate::{scan, wording};

const ROLE: &str = "fast";
const MOST_OFFERED: u32 = 500;
const MOST_CHOSEN: usize = 30;
const DESCRIPTION_CHARACTERS: usize = 100;
/// The action and the five entries before it.
const STORY_ENTRIES: u32 = 6;
/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const ANSWER_TOKENS: u32 = 1_024;
const STORY_TOKENS: u32 = 1_500;
/// For a line's number, in the list and among those that are settled.
const LINE_TOKENS: u32 = 6;

#[derive(Deserialize)]
struct Answer {
    entries: Vec<i64>,
}

/// The model's choice in its own order. If it fails, the player is told and there is none.
pub fn choose(length: u32, is_settled: impl Fn(&str) -> bool) -> Result<Vec<LoreEntry>> {
    let context = prompt::context_size(ROLE)?;
    // Settled entries stay on the list, so that a server can reuse it from turn to turn.
    let (entries, lines) = offer(context * 2 / 5)?;
    let numbered = (1..).zip(&entries);
    let settled: Vec<u32> = numbered
        .filter(|(_, entry)| is_settled(&entry.id))
        .map(|(n, _)| n)
        .collect();
    if settled.len() == entries.len() {
        return Ok(Vec::new());
    }
    let story = recent_story(length, STORY_TOKENS.min(context / 5))?;
    let messages = [
        Message::System(templates::render(
            "catalogue",
            &json!({ "entries": lines, "most": MOST_CHOSEN }),
        )?),
        Message::User(templates::render(
            "choose",
            &json!({ "story": story, "settled": settled }),
        )?),
    ];
    let numbers = ask(&messages, ANSWER_TOKENS.min(context / 5)).unwrap_or_else(|error| {
        let cause = error.into_cause();
        // The cause may quote the model, which has read the secrets.
        let cause = if entries.iter().any(LoreEntry::is_secret) {
            ""
        } else {
            &cause
        };
        let notice =
            format!("The fast model could not choose lore, so only keys were used. {cause}");
        player::notify(notice.trim_end());
        Vec::new()
    });

    let mut open: Vec<_> = entries
        .into_iter()
        .map(|entry| (!is_settled(&entry.id)).then_some(entry))
        .collect();
    let take = |number: i64| {
        open.get_mut(usize::try_from(number).ok()?.checked_sub(1)?)?
            .take()
    };
    Ok(numbers
        .into_iter()
        .filter_map(take)
        .take(MOST_CHOSEN)
        .collect())
}

/// The first keyed entries that fit in this many tokens, and a line for each.
fn offer(mut room: u32) -> Result<(Vec<LoreEntry>, Vec<serde_json::Value>)> {
    let everything = Filter {
        text: String::new(),
        public_only: false,
    };
    let page = Page::first(MOST_OFFERED);
    let (mut entries, mut lines) = (Vec::new(), Vec::new());
    for entry in lore::browse(&everything, page)?.0 {
        let rules = &entry.activation;
        if !rules.enabled || rules.constant || rules.recursion_level > 0 {
            continue;
        }
        let shown = macros::preview_lore(&entry)?;
        let description = text::clip(&shown.content, DESCRIPTION_CHARACTERS).replace('\n', " ");
        let line = format!("{}: {description}", wording::name(&shown));
        let Some(left) = room.checked_sub(prompt::count_tokens(&line) + LINE_TOKENS) else {
            break;
        };
        room = left;
        entries.push(entry);
        lines.push(json!({ "number": entries.len(), "line": line }));
    }
    Ok((entries, lines))
}

/// As much as fits, counting back from the action.
fn recent_story(length: u32, mut room: u32) -> Result<String> {
    let mut texts = Vec::new();
    for entry in scan::latest(STORY_ENTRIES, length)? {
        let whole = scan::spoken(&entry, true);
        let text = text::clip_to_tokens(&whole, room);
        room = room.saturating_sub(prompt::count_tokens(text) + 1);
        texts.insert(0, text.to_owned());
        if text.len() < whole.trim_end().len() {
            break;
        }
    }
    Ok(texts.join("\n\n"))
}

fn ask(messages: &[Message], max_tokens: u32) -> Result<Vec<i64>> {
    let schema = object(json!({ "entries": { "type": "array", "items": { "type": "integer" } } }));
    let conversation = Conversation::from_messages(ROLE, messages, max_tokens)?;
    Ok(conversation.parse::<Answer>(&schema.to_string())?.entries)
}
