//! What a chat was played with, from its `chat_metadata`.

use footlight_story::{Operation, limits};
use serde_json::Value;

use crate::import::loose;
use crate::{Passage, World};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChatSettings {
    /// These three take the place of each card's own.
    scenario: Option<String>,
    instructions: Option<String>,
    examples: Option<String>,
    variables: Vec<(String, String)>,
}

/// `None` if it is blank.
pub(super) fn worded(value: &Value) -> Option<String> {
    loose::text(value).filter(|text| !text.trim().is_empty())
}

impl ChatSettings {
    pub(super) fn of(metadata: &Value) -> Self {
        let variables = metadata["variables"].as_object().into_iter().flatten();
        let variables = variables.filter(|(name, _)| (1..=limits::NAME).contains(&name.len()));
        let variables = variables.filter_map(|(name, value)| Some((name.clone(), worded(value)?)));
        Self {
            scenario: worded(&metadata["scenario"]),
            instructions: worded(&metadata["system_prompt"]),
            examples: worded(&metadata["mes_example"]),
            variables: variables
                .filter(|it| it.1.len() <= limits::ACTION)
                .collect(),
        }
    }

    /// These, and those of `other` where these have none.
    pub(super) fn over(self, other: Self) -> Self {
        let has_variables = !self.variables.is_empty();
        Self {
            scenario: self.scenario.or(other.scenario),
            instructions: self.instructions.or(other.instructions),
            examples: self.examples.or(other.examples),
            variables: if has_variables {
                self.variables
            } else {
                other.variables
            },
        }
    }

    /// What there is, in words for the player.
    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            (self.scenario.is_some(), "scenario"),
            (self.instructions.is_some(), "system prompt"),
            (self.examples.is_some(), "examples"),
            (!self.variables.is_empty(), "variables"),
        ];
        Vec::from_iter(
            all.into_iter()
                .filter_map(|(has, name)| has.then_some(name)),
        )
    }

    pub fn apply_to(&self, world: &mut World) {
        for member in world.characters.iter_mut().filter(|it| !it.playable) {
            let card = &mut member.sheet.card;
            if self.scenario.is_some() {
                card.scenario.clear();
            }
            let fields = [
                (&mut card.instructions, &self.instructions),
                (&mut card.examples, &self.examples),
            ];
            for (field, own) in fields {
                if let Some(own) = own {
                    field.clone_from(own);
                }
            }
        }
        if let Some(text) = self.scenario.clone() {
            let cast = world.characters.iter_mut().filter(|it| !it.playable);
            match &mut Vec::from_iter(cast)[..] {
                [only] => only.sheet.card.scenario = text,
                _ => world.info.setting.push(Passage {
                    text,
                    secret: false,
                }),
            }
        }
        let set = |(name, value)| Operation::SetVariable { name, value };
        world.seed.extend(self.variables.iter().cloned().map(set));
    }
}
