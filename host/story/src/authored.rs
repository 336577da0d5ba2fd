//! Material that an author or the player wrote. It belongs to the story and survives undo.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::vault::DepthPrompt;
use crate::{RecordId, StatValue, VaultId};

const EXAMPLE_MARK: &str = "<start>";

/// As it is stored, its text keeps its macros. Play state has them filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CharacterSheet {
    pub id: RecordId,
    pub name: String,
    pub aliases: Vec<String>,
    /// A few words on who they are, such as "Harbour auditor".
    pub title: String,
    pub description: String,
    /// How they speak.
    pub voice: String,
    /// Known to the narrator and not to the player.
    pub secret: String,
    /// Whether the player speaks for them in this story.
    pub player: bool,
    /// A picture's id.
    pub portrait: Option<String>,
    /// What they start with, by the stat's name as the world spells it.
    pub stats: BTreeMap<String, StatValue>,
    #[serde(skip_serializing_if = "CardFields::is_empty")]
    pub card: CardFields,
    /// What it was made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<VaultId>,
}

/// What a character card adds to a sheet, for whoever writes the character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CardFields {
    /// What `{{char}}` stands for, if not the name.
    pub nickname: String,
    pub personality: String,
    pub scenario: String,
    /// Sample conversations, each after `<START>`.
    pub examples: String,
    /// Takes the place of the writer's own instructions, which `{{original}}` brings back.
    pub instructions: String,
    /// Comes after the history.
    pub reminder: String,
    pub depth_prompt: Option<DepthPrompt>,
    /// The name of the card's file, by which lore from SillyTavern means the character.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub file: String,
}

impl CharacterSheet {
    /// What `{{char}}` stands for in their text.
    pub fn called(&self) -> &str {
        match self.card.nickname.trim() {
            "" => &self.name,
            nickname => nickname,
        }
    }

    /// Names one of its fields, so that a macro in it draws the same wherever it is read.
    pub fn label(&self, field: &str) -> String {
        format!("{}/{field}", self.id)
    }
}

impl CardFields {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The sample conversations in a text, none of them blank.
    pub fn conversations(examples: &str) -> Vec<&str> {
        let lower = examples.to_ascii_lowercase();
        let ends = lower.match_indices(EXAMPLE_MARK).map(|(at, _)| at);
        let mut start = 0;
        let parts = ends.chain([examples.len()]).map(|end| {
            let part = examples[start..end].trim();
            start = end + EXAMPLE_MARK.len();
            part
        });
        parts.filter(|part| !part.is_empty()).collect()
    }
}
