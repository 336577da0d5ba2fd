//! Looking up lore and live state. The player reads what comes of a run, so it is given no secret.

use footlight_sdk::Result;
use footlight_sdk::lore::{self, Filter, LoreEntry};
use footlight_sdk::macros::preview_lore;
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::search::{Literal, locate};
use footlight_sdk::story::{self, Character, Page, ThreadStatus};
use footlight_sdk::text::{clip, clip_to_tokens, counted};
use serde::Serialize;
use serde_json::json;

use super::tools::Outcome;
use crate::quote::{LONGEST_LABEL, TOKEN_CHARACTERS};

const LORE_LISTED: u32 = 8;
/// In characters: a lore entry in a list, and a description in the state.
const PREVIEW: usize = 100;
const DESCRIPTION: usize = 240;
/// In tokens: a record's fixed words, and the lines around a result.
const RECORD: u32 = 10;
const FRAME: u32 = 40;

pub fn find_lore(text: &str) -> Result<Outcome> {
    let (entries, total) = public_lore(text)?;
    let line = |entry: &LoreEntry| {
        let title = clip(&entry.title, LONGEST_LABEL);
        json!({ "id": entry.id, "title": title, "start": clip(&entry.content, PREVIEW) })
    };
    let variables = json!({
        "entries": entries.iter().map(line).collect::<Vec<_>>(),
        "more": total > LORE_LISTED,
    });
    let gist = counted(entries.len(), "entry", "entries");
    Outcome::new("lore-list", &variables, gist)
}

pub fn open_lore(id: &str, tokens: u32) -> Result<Outcome> {
    let entry = lore::get(&[id.to_owned()])?.pop().filter(is_usable);
    let mut entry = entry.as_ref().map(preview_lore).transpose()?;
    // Models often give the title for the id.
    if entry.is_none() {
        let is_titled = |entry: &LoreEntry| entry.title.to_lowercase() == id.to_lowercase();
        entry = public_lore(id)?.0.into_iter().find(is_titled);
    }
    let gist = if entry.is_some() {
        "opened"
    } else {
        "no such entry"
    };
    let entry = entry.map(|entry| {
        let hidden = if entry.revealed { &*entry.hidden } else { "" };
        let text = format!("{}\n{hidden}", entry.content);
        let text = clip(&text, tokens as usize * TOKEN_CHARACTERS);
        json!({ "title": entry.title, "text": clip_to_tokens(text, tokens.saturating_sub(FRAME)) })
    });
    Outcome::new("lore", &json!({ "entry": entry }), gist)
}

fn public_lore(text: &str) -> Result<(Vec<LoreEntry>, u32)> {
    let filter = Filter {
        text: text.to_owned(),
        public_only: true,
    };
    let (mut entries, total) = lore::browse(&filter, Page::first(LORE_LISTED))?;
    entries.retain(is_usable);
    let entries = entries.iter().map(preview_lore);
    Ok((entries.collect::<Result<_>>()?, total))
}

fn is_usable(entry: &LoreEntry) -> bool {
    entry.activation.enabled && (entry.revealed || !entry.secret)
}

/// Whether play has recorded anything. A character's sheet alone is not live state.
pub fn has_state() -> Result<bool> {
    Ok(!story::items(Page::first(1))?.is_empty()
        || !story::threads(Page::first(1))?.is_empty()
        || !story::places(Page::first(1))?.is_empty()
        || story::all(story::characters)?.iter().any(is_live))
}

fn is_live(character: &Character) -> bool {
    let tracked = [&character.status, &character.disposition, &character.looks];
    !character.authored || tracked.iter().any(|field| !field.is_empty())
}

#[derive(Serialize)]
struct Record {
    kind: &'static str,
    name: String,
    details: String,
}

impl Record {
    fn new(kind: &'static str, name: String, details: &[&str]) -> Self {
        let given = details.iter().filter(|detail| !detail.is_empty());
        let details: Vec<&str> = given.map(|detail| clip(detail, DESCRIPTION)).collect();
        Self {
            kind,
            name,
            details: details.join("; "),
        }
    }
}

/// The records that mention the text, or all of them, as far as they fit.
pub fn state(text: &str, tokens: u32) -> Result<Outcome> {
    let literal = Literal {
        text: text.to_owned(),
        whole_word: false,
    };
    let mentions = |field: &str| !locate(&literal, field).is_empty();
    let mut records = records()?;
    if !text.is_empty() {
        records.retain(|r| mentions(&r.name) || mentions(r.kind) || mentions(&r.details));
        records.sort_by_cached_key(|record| !mentions(&record.name));
    }
    let mut size = FRAME;
    let fits = |record: &&Record| {
        size += RECORD + count_tokens(&record.name) + count_tokens(&record.details);
        size <= tokens
    };
    let shown: Vec<&Record> = records.iter().take_while(fits).collect();
    let variables = json!({ "records": shown, "more": records.len() - shown.len() });
    let gist = counted(records.len(), "record", "records");
    Outcome::new("state", &variables, gist)
}

fn records() -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for thread in story::all(story::threads)? {
        let status = match thread.status {
            ThreadStatus::Active => "open",
            ThreadStatus::Completed => "completed",
            ThreadStatus::Failed => "failed",
        };
        records.push(Record::new(
            "thread",
            thread.name,
            &[status, &thread.description],
        ));
    }
    for item in story::all(story::items)? {
        let held = match item.quantity {
            0 => "no longer carried".to_owned(),
            quantity => format!("{quantity} carried"),
        };
        let equipped = if item.equipped { "equipped" } else { "" };
        records.push(Record::new(
            "item",
            item.name,
            &[&held, equipped, &item.description],
        ));
    }
    for c in story::all(story::characters)? {
        let aliases = c.aliases.join(", ");
        let details = [&aliases, &c.title, &c.status, &c.disposition, &c.looks];
        records.push(Record::new(
            "character",
            c.name,
            &details.map(String::as_str),
        ));
    }
    for place in story::all(story::places)? {
        let aliases = place.aliases.join(", ");
        records.push(Record::new(
            "place",
            place.name,
            &[&aliases, &place.description],
        ));
    }
    Ok(records)
}
