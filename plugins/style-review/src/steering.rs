//! The block that tells the narrator what to leave out. It changes often, so it is in the tail.

use footlight_sdk::text::clip;
use footlight_sdk::{Block, Cadence, Result, prompt, templates};
use serde::Serialize;

use crate::finder::LONGEST_PHRASE;
use crate::report::{Habit, Report};
use crate::settings::Settings;

/// Tokens for the phrases of the player's list, and for those of the whole block.
const ROOM_TO_AVOID: u32 = 90;
const ROOM: u32 = 140;
/// Quotation marks and a comma.
const WRAPPING: u32 = 3;
const MOST_HABITS: usize = 8;
/// Advice on style gives way to facts.
const PRIORITY: u8 = 60;
/// After what the turn is about.
const ORDER: i16 = 200;

#[derive(Serialize)]
struct Variables<'a> {
    avoid: Vec<&'a str>,
    habits: Vec<Habit<'a>>,
}

pub fn block() -> Result<Option<Block>> {
    let settings = Settings::load()?;
    if !settings.steer {
        return Ok(None);
    }
    let report = Report::now(&settings)?;
    let mut spent = 0;
    let mut fits = |phrase: &str, room| {
        let with_it = spent + prompt::count_tokens(phrase) + WRAPPING;
        (with_it <= room).then(|| spent = with_it).is_some()
    };

    // If the list does not fit, those that the narrator uses come first, then the newest.
    let newest = Settings::read(&settings.avoid).iter().rev();
    let mut avoid = Vec::from_iter(newest.map(|phrase| clip(phrase, LONGEST_PHRASE)));
    avoid.sort_by_cached_key(|phrase| report.text.uses_of(phrase).starts.is_empty());
    avoid.retain(|phrase| fits(phrase, ROOM_TO_AVOID));
    let habits = report.habits().filter(|habit| fits(habit.phrase, ROOM));
    let habits = Vec::from_iter(habits.take(MOST_HABITS));
    if avoid.is_empty() && habits.is_empty() {
        return Ok(None);
    }
    let text = templates::render("steer", &Variables { avoid, habits })?;
    let block = Block::new("repeated wording", Cadence::Turn, text);
    Ok(Some(block.priority(PRIORITY).order(ORDER)))
}
