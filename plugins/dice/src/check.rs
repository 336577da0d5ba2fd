//! The narrator's `roll-check`.

use footlight_sdk::dice::Dice;
use footlight_sdk::story::{self, Page};
use footlight_sdk::{Body, Error, Result, data, stage, templates};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::command::Rolled;
use crate::roll::Roll;
use crate::{ability, difficulty};

pub const PARAMETERS: &str = r#"{"type":"object","properties":{"stat":{"type":["string","null"],"default":""},"difficulty":{"type":["string","integer","null"],"description":"easy, normal, hard or very hard","default":"normal"},"attempt":{"type":["string","null"],"description":"What is tried, in a few words","default":""}},"required":["stat","difficulty","attempt"]}"#;
const CHECKS: &str = "checks";

#[derive(Deserialize)]
struct Arguments {
    stat: Option<String>,
    difficulty: Value,
    attempt: Option<String>,
}

/// The checks of the latest reply that had any.
#[derive(Default, Serialize, Deserialize)]
struct Checks {
    position: u32,
    rolls: Vec<Roll>,
}

pub fn make(arguments: &str) -> Result<String> {
    let arguments: Arguments = serde_json::from_str(arguments)?;
    let position = story::reply_position()?;
    let fresh = throw(&arguments.stat.unwrap_or_default(), position)?;
    let checks = data::get::<Checks>(CHECKS)?.filter(|checks| checks.position == position);
    let mut rolls = checks.unwrap_or_default().rolls;
    if let Some(earlier) = rolls.iter().find(|roll| roll.name == fresh.name) {
        return tell(earlier, true);
    }
    let mut own = rolled_by_player(position)?.into_iter();
    let roll = own.rfind(|own| own.name == fresh.name).unwrap_or(fresh);
    if roll.difficulty.is_some() {
        return tell(&roll, true);
    }
    let difficulty = read_difficulty(&arguments.difficulty)?;
    let attempt = arguments.attempt.unwrap_or_default();
    let roll = roll.attempting(Some(difficulty), &words(&attempt));
    stage::propose_with(&[], &[roll.badge()])?;
    let told = tell(&roll, false);
    rolls.push(roll);
    data::set(CHECKS, &Checks { position, rolls })?;
    told
}

/// The die depends on the ability alone, and not on wording or order, which a retry changes.
fn throw(stat: &str, position: u32) -> Result<Roll> {
    let abilities = ability::of_player()?;
    let label = |name| format!("check/{position}/{name}");
    match ability::leading(&abilities, &words(stat)) {
        Some((ability, _)) => Ok(Roll::of_ability(ability, &label(&*ability.name))),
        None if abilities.is_empty() => Ok(Roll::of_dice(Dice::D20, &label(""))),
        None => Err(Error::Refused(format!(
            "the stat must be one of {}. Call again with the nearest",
            ability::names(&abilities)
        ))),
    }
}

fn rolled_by_player(reply: u32) -> Result<Vec<Roll>> {
    let before = story::entries(Page {
        offset: reply.saturating_sub(1),
        limit: 1,
    })?;
    let action = before.iter().find(|e| matches!(e.body, Body::Action(_)));
    Ok(Rolled::before(action.map_or(reply, |action| action.position))?.latest)
}

fn read_difficulty(written: &Value) -> Result<i64> {
    let written = match written {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    match &words(&written)[..] {
        [] => Ok(difficulty::NORMAL),
        words => difficulty::leading(words)
            .map(|(n, _)| n)
            .ok_or_else(|| Error::Refused(format!("the difficulty must be {}", difficulty::RULE))),
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn tell(roll: &Roll, repeated: bool) -> Result<String> {
    let variables = json!({ "roll": roll.badge().text, "repeated": repeated });
    templates::render("checked", &variables)
}
