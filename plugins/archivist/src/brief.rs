//! What the researcher is told of the present: the latest entries, and what the narrator has.

use footlight_sdk::prompt::count_tokens;
use footlight_sdk::{Result, story, templates};
use serde_json::json;

use crate::quote::{self, TOKEN_CHARACTERS};
use crate::{Job, listing};

/// With fewer, the scene would be little more than the player's own action.
const LEAST_ENTRIES: usize = 4;
const MOST_ENTRIES: u32 = 60;
/// In tokens, however large the context is.
const LONGEST_SCENE: u32 = 3_000;
const LONGEST_LIST: u32 = 12_000;

pub struct Brief {
    /// The same from turn to turn, so it goes first.
    pub chapters: String,
    pub situation: String,
    /// The position of the first entry in `situation`. Searches and reads of the tail stop there.
    pub shown_from: u32,
}

impl Brief {
    /// The sizes are in percent of the prompt.
    pub fn new(job: &Job, chapters: u32, scene: u32) -> Result<Self> {
        let (shown_from, scene) = latest(job, job.model.share(scene).min(LONGEST_SCENE))?;
        let rereads_from = &job.contents.all()[job.contents.index_at(job.history_start)];
        let variables = json!({
            "scene": scene,
            "blocks": blocks(job),
            "rereads_from": rereads_from.number,
            "words": job.words(),
        });
        Ok(Self {
            chapters: listing::render(&job.contents, job.model.share(chapters).min(LONGEST_LIST))?,
            situation: templates::render("situation", &variables)?,
            shown_from,
        })
    }
}

/// All of the names or none: a part would be read as saying that the rest is missing.
fn blocks(job: &Job) -> Option<String> {
    let mut names: Vec<&str> = Vec::new();
    for name in job.blocks.as_ref()? {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    Some(names.join("; ")).filter(|list| count_tokens(list) <= job.model.share(8))
}

/// The last few entries, cut if they must be, and as many more of the tail as fit whole.
fn latest(job: &Job, mut room: u32) -> Result<(u32, String)> {
    let mut entries = story::last_entries(MOST_ENTRIES)?;
    let mut last = entries.split_off(entries.len().saturating_sub(LEAST_ENTRIES));
    let mut shown = Vec::new();
    // Short ones go first, and leave what they do not need to the long ones.
    last.sort_by_key(|entry| entry.tokens);
    for (entry, left) in last.iter().zip((1..=last.len() as u32).rev()) {
        let mut quote = quote::of(entry);
        let label = quote::label_tokens(&quote);
        quote.text = ending(&quote.text, (room / left).saturating_sub(label));
        room = room.saturating_sub(label + count_tokens(&quote.text));
        shown.push((entry.position, quote));
    }
    for entry in entries.iter().rev() {
        let quote = quote::of(entry);
        let size = entry.tokens + quote::label_tokens(&quote);
        if size > room || entry.position < job.contents.tail().entries.start {
            break;
        }
        room -= size;
        shown.push((entry.position, quote));
    }
    shown.sort_by_key(|(position, _)| *position);
    let (positions, quotes): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
    let first = positions.first().copied();
    Ok((
        first.unwrap_or(job.contents.tail().entries.end),
        quote::render(&quotes)?,
    ))
}

/// The end of a text, where the scene now stands, in at most this many tokens.
fn ending(text: &str, tokens: u32) -> String {
    let mut bytes = text.len().min(tokens as usize * TOKEN_CHARACTERS);
    loop {
        let kept = &text[text.ceil_char_boundary(text.len() - bytes)..];
        let size = count_tokens(kept);
        if size <= tokens {
            let mark = if kept.len() < text.len() { "…" } else { "" };
            return [mark, kept].concat();
        }
        bytes = bytes * tokens as usize / size as usize;
    }
}
