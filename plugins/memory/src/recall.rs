//! Finding the old passages that a text refers to.

mod ranking;

use footlight_sdk::search::{self, Origin, Passage};
use footlight_sdk::{Block, Cadence, Occasion, Result, prompt, story, templates};
use serde::Serialize;

/// An action shorter than this, such as "Why?", is read with the end of the reply before it.
const TERSE_BYTES: usize = 12;
const REPLY_BYTES: usize = 300;
const REPLY_WEIGHT: f32 = 0.3;

/// What a turn may be referring to.
pub struct Cue {
    /// The first is what was asked.
    texts: Vec<(String, f32)>,
    /// The current character is in nearly everything, so their names single out nothing.
    own_names: Vec<String>,
}

impl Cue {
    pub fn new(occasion: &Occasion) -> Result<Self> {
        let mut texts = Vec::new();
        if let Occasion::Action(action) = occasion {
            texts.push((action.text.clone(), 1.0));
        }
        if texts.iter().all(|(text, _)| text.len() < TERSE_BYTES) {
            let entries = story::last_entries(2)?;
            let reply = entries.iter().rfind(|e| e.is_reply());
            let reply = reply.map(|reply| reply.text()).unwrap_or_default();
            let start = reply.ceil_char_boundary(reply.len().saturating_sub(REPLY_BYTES));
            texts.push((reply[start..].to_owned(), REPLY_WEIGHT));
        }
        Self::of(texts)
    }

    fn of(texts: Vec<(String, f32)>) -> Result<Self> {
        let mut own_names = vec![story::get_seating()?.current.name];
        if let story::Lookup::Found(character) = story::find_character(&own_names[0])? {
            own_names.extend(character.aliases);
        }
        Ok(Self { texts, own_names })
    }

    pub fn query(&self, limit: u32) -> search::Query {
        search::Query {
            texts: self.texts.clone(),
            ignore: self.own_names.clone(),
            limit,
        }
    }

    fn asked(&self) -> &str {
        self.texts.first().map_or("", |(text, _)| text)
    }
}

pub fn best(text: &str, words: u32) -> Result<Vec<Passage>> {
    ranking::best(&Cue::of(vec![(text.to_owned(), 1.0)])?, u32::MAX, words)
}

#[derive(Serialize)]
struct Variables<'a> {
    passages: Vec<Quote<'a>>,
}

#[derive(Serialize)]
struct Quote<'a> {
    /// Who tried or said it, if it is the player's.
    actor: Option<&'a str>,
    time: Option<&'a str>,
    text: String,
}

/// The passages from before the narrator's history, in story order.
pub fn block(cue: &Cue, history_start: u32, words: u32, tokens: u32) -> Result<Option<Block>> {
    if history_start == 0 {
        return Ok(None);
    }
    let mut passages = ranking::best(cue, history_start, words)?;
    while !passages.is_empty() {
        let mut ordered: Vec<&Passage> = passages.iter().collect();
        ordered.sort_by_key(|passage| (passage.position, passage.part));
        let variables = Variables {
            passages: ordered.into_iter().map(quote).collect(),
        };
        let text = templates::render("passages", &variables)?;
        let mut excess = (prompt::count_tokens(&text) + Block::FRAME_TOKENS).saturating_sub(tokens);
        if excess == 0 {
            return Ok(Some(Block::new("Recalled passages", Cadence::Turn, text)));
        }
        while excess > 0
            && let Some(weakest) = passages.pop()
        {
            excess = excess.saturating_sub(prompt::count_tokens(&weakest.text));
        }
    }
    Ok(None)
}

fn quote(passage: &Passage) -> Quote<'_> {
    let actor = passage.speakers.first().map(String::as_str);
    Quote {
        actor: actor.filter(|_| passage.origin == Origin::Action),
        time: passage.time.as_deref(),
        // On one line, it cannot pass for another passage with another label.
        text: passage
            .text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    }
}
