//! The player's own `/roll`.

use footlight_sdk::dice::Dice;
use footlight_sdk::{Error, Result, data, stage, story};
use serde::{Deserialize, Serialize};

use crate::roll::Roll;
use crate::{ability, difficulty};

const MOST_TOLD: usize = 6;
const SIGNS: [char; 3] = ['+', '-', '−'];

/// The player's rolls between two turns.
#[derive(Default, Serialize, Deserialize)]
pub struct Rolled {
    count: u32,
    pub latest: Vec<Roll>,
}

impl Rolled {
    /// Those made before the turn whose first entry has this position.
    pub fn before(position: u32) -> Result<Self> {
        Ok(data::get(&key(position))?.unwrap_or_default())
    }
}

/// A retry keeps later corrections too, so each turn's rolls have a key of their own.
fn key(position: u32) -> String {
    format!("rolled/{position}")
}

pub fn roll(text: &str) -> Result<()> {
    let position = story::length()?;
    let mut rolled = Rolled::before(position)?;
    let roll = read(text, &format!("player/{}", rolled.count))?;
    stage::propose_with(&[], &[roll.badge()])?;
    rolled.count += 1;
    rolled.latest.push(roll);
    if rolled.latest.len() > MOST_TOLD {
        rolled.latest.remove(0);
    }
    data::set(&key(position), &rolled)
}

/// An ability or dice, then a difficulty, then what it is for. Each may be left out.
fn read(text: &str, label: &str) -> Result<Roll> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let abilities = ability::of_player()?;
    let (roll, rest) = match (ability::leading(&abilities, &words), words.first()) {
        (Some((ability, rest)), _) => (Roll::of_ability(ability, label), rest),
        (None, Some(first)) if is_numeric(first.trim_start_matches(['d', 'D'])) => {
            let (dice, rest) = leading_dice(&words)?;
            (Roll::of_dice(dice, label), rest)
        }
        (None, Some(first)) if difficulty::leading(&words).is_none() => {
            let known = match abilities.is_empty() {
                true => "Your character has no abilities".to_owned(),
                false => format!("The abilities are {}", ability::names(&abilities)),
            };
            return Err(Error::Refused(format!(
                "“{first:.40}” is neither dice, such as 2d6+3, nor an ability. {known}."
            )));
        }
        (None, _) => (Roll::of_dice(Dice::D20, label), &words[..]),
    };
    match difficulty::leading(rest) {
        Some((difficulty, purpose)) => Ok(roll.attempting(Some(difficulty), purpose)),
        None if rest.first().is_some_and(|word| is_numeric(word)) => Err(Error::Refused(format!(
            "A difficulty is {}.",
            difficulty::RULE
        ))),
        None => Ok(roll.attempting(None, rest)),
    }
}

fn is_numeric(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || SIGNS.contains(&c))
}

/// Dice go on past a space only at a sign, so that `2d6 7` is not `2d67`.
fn leading_dice<'w>(words: &'w [&'w str]) -> Result<(Dice, &'w [&'w str])> {
    let is_joined = |pair: &&[&str]| pair[0].ends_with(SIGNS) || pair[1].starts_with(SIGNS);
    let (dice, rest) = words.split_at(1 + words.windows(2).take_while(is_joined).count());
    let dice = dice.concat();
    let refuse = |rule| Error::Refused(format!("“{dice:.40}” cannot be rolled: {rule}."));
    Ok((dice.parse().map_err(refuse)?, rest))
}
