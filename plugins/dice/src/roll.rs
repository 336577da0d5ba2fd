//! A roll that has been made, and how it reads.

use footlight_sdk::dice::Dice;
use footlight_sdk::random;
use footlight_sdk::story::{Badge, BadgeTone};
use footlight_sdk::text::clip;
use serde::{Deserialize, Serialize};

use crate::ability::Ability;

const MOST_FACES_SHOWN: usize = 6;
const LONGEST_NAME: usize = 40;
const LONGEST_PURPOSE: usize = 80;
const LONGEST_BADGE: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Roll {
    /// The ability, or else the dice.
    pub name: String,
    /// What the dice showed, and then what was added.
    terms: Vec<i64>,
    /// The face of a lone d20, which can be critical.
    natural: Option<i64>,
    pub difficulty: Option<i64>,
    purpose: String,
}

impl Roll {
    /// The host gives the same faces for the same `label` at the same point in a story.
    pub fn of_dice(dice: Dice, label: &str) -> Self {
        let mut terms = dice.faces(|die| random::roll(&format!("{label}/{die}")));
        let natural = terms.first().copied().filter(|_| dice.is_d20());
        if terms.len() > MOST_FACES_SHOWN {
            terms = vec![terms.iter().sum()];
        }
        let roll = Self {
            name: dice.to_string(),
            terms,
            natural,
            difficulty: None,
            purpose: String::new(),
        };
        roll.plus(dice.bonus.into())
    }

    pub fn of_ability(ability: &Ability, label: &str) -> Self {
        let roll = Self {
            name: ability.name.clone(),
            ..Self::of_dice(Dice::D20, label)
        };
        roll.plus(ability.modifier).plus(ability.equipment)
    }

    fn plus(mut self, bonus: i64) -> Self {
        self.terms.extend((bonus != 0).then_some(bonus));
        self
    }

    pub fn attempting(self, difficulty: Option<i64>, purpose: &[&str]) -> Self {
        Self {
            difficulty,
            purpose: clip(&purpose.join(" "), LONGEST_PURPOSE).to_owned(),
            ..self
        }
    }

    fn total(&self) -> i64 {
        self.terms.iter().sum()
    }

    fn outcome(&self) -> Option<(&'static str, BadgeTone)> {
        Some(match self.natural {
            Some(20) => ("critical success", BadgeTone::Gain),
            Some(1) => ("critical failure", BadgeTone::Loss),
            _ if self.total() >= self.difficulty? => ("success", BadgeTone::Gain),
            _ => ("failure", BadgeTone::Loss),
        })
    }

    /// "Wits: 14 + 3 = 17 against 12, success (to pick the lock)".
    pub fn badge(&self) -> Badge {
        let mut text = format!("{}:", clip(&self.name, LONGEST_NAME));
        for (index, term) in self.terms.iter().enumerate() {
            let sign = match (index, term) {
                (0, _) => "",
                (_, ..0) => "− ",
                _ => "+ ",
            };
            text += &format!(" {sign}{}", term.abs());
        }
        if self.terms.len() > 1 {
            text += &format!(" = {}", self.total()).replace('-', "−");
        }
        text.extend(self.difficulty.map(|n| format!(" against {n}")));
        let outcome = self.outcome();
        text.extend(outcome.map(|(words, _)| format!(", {words}")));
        if !self.purpose.is_empty() {
            text += &format!(" ({})", self.purpose);
        }
        Badge {
            text: clip(&text, LONGEST_BADGE).to_owned(),
            tone: outcome.map_or(BadgeTone::Plain, |(_, tone)| tone),
        }
    }
}
