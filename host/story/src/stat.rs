//! The stats that a world defines. `wit/stats.wit` describes each field.

use serde::{Deserialize, Serialize};

use crate::{Character, Refusal, fold_name, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub name: String,
    pub description: String,
    pub holders: Holders,
    pub scale: Scale,
    pub ability: bool,
    /// Where neither a sheet nor play has given a value.
    pub default: StatValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holders {
    Players,
    Cast,
    Everyone,
    Story,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Number { min: i64, max: i64 },
    Choice(Vec<String>),
    Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StatValue {
    Number(i64),
    Text(String),
}

impl Stat {
    /// `None` is the story as a whole.
    pub fn is_held_by(&self, character: Option<&Character>) -> bool {
        match (self.holders, character) {
            (Holders::Story, None) | (Holders::Everyone, Some(_)) => true,
            (Holders::Players, Some(character)) => character.player,
            (Holders::Cast, Some(character)) => !character.player,
            _ => false,
        }
    }

    /// The value as the world spells it, if it is on the scale.
    pub fn admit(&self, value: &StatValue) -> Result<StatValue, Refusal> {
        let admitted = match (&self.scale, value) {
            (Scale::Number { min, max }, StatValue::Number(number)) => {
                (min..=max).contains(&number).then(|| value.clone())
            }
            (Scale::Choice(choices), StatValue::Text(text)) => choices
                .iter()
                .find(|choice| fold_name(choice) == fold_name(text))
                .map(|choice| StatValue::Text(choice.clone())),
            (Scale::Text, StatValue::Text(text)) => text
                .chars()
                .nth(limits::NAME)
                .is_none()
                .then(|| value.clone()),
            _ => None,
        };
        admitted.ok_or_else(|| Refusal::OffScale {
            stat: self.name.clone(),
            scale: match &self.scale {
                Scale::Number { min, max } => format!("a whole number from {min} to {max}"),
                Scale::Choice(choices) => format!("one of {}", choices.join(", ")),
                Scale::Text => format!("text of up to {} characters", limits::NAME),
            },
        })
    }
}
