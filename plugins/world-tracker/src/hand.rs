//! Marks on what the player has corrected, so that no reading of the story up to there undoes it.
//!
//! A mark holds only a position, so a retry, which carries it over, brings no text along.

use footlight_sdk::{Result, data, story, text};
use serde::Serialize;

fn key(what: &impl Serialize) -> Result<String> {
    let hash = text::hash(serde_json::to_string(what)?);
    Ok(format!("hand/{hash:016x}"))
}

pub fn mark(what: &impl Serialize) -> Result<()> {
    data::set(&key(what)?, &story::reply_position()?)
}

/// Whether the player corrected it after seeing the entry at this position.
pub fn has_corrected(what: &impl Serialize, since: u32) -> Result<bool> {
    Ok(data::get::<u32>(&key(what)?)?.is_some_and(|position| position >= since))
}
