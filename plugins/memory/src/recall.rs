//! Finding the old passages that a text refers to.

use footlight_sdk::{Block, Body, Occasion, Result, search, story, text};

/// How much the last reply's words count beside the action's.
const REPLY_WEIGHT: f32 = 0.15;
const REPLY_CHARACTERS: usize = 1_500;

/// What this turn may be referring to.
pub struct Cue {
    texts: Vec<(String, f32)>,
    ignore: Vec<String>,
}

impl Cue {
    pub fn new(occasion: &Occasion) -> Result<Cue> {
        let mut texts = Vec::new();
        if let Occasion::Action(action) = occasion {
            texts.push((action.text.clone(), 1.0));
        }
        let entries = story::last_entries(2)?;
        let reply = entries.iter().rfind(|entry| matches!(entry.body, Body::Reply(_)));
        if let Some(reply) = reply {
            let reply = text::clip(&reply.text(), REPLY_CHARACTERS).to_owned();
            texts.push((reply, REPLY_WEIGHT));
        }
        let mut ignore = vec![story::get_seating()?.current.name];
        if let story::Lookup::Found(character) = story::find_character(&ignore[0])? {
            ignore.extend(character.aliases);
        }
        Ok(Cue { texts, ignore })
    }

    pub fn query(&self, limit: u32) -> search::Query {
        search::Query {
            texts: self.texts.clone(),
            ignore: self.ignore.clone(),
            limit,
        }
    }
}

pub fn best(_text: &str, _words: u32) -> Result<Vec<search::Passage>> {
    Ok(Vec::new())
}

pub fn block(_cue: &Cue, _history_start: u32, _words: u32, _tokens: u32) -> Result<Option<Block>> {
    Ok(None)
}
