//! Material that an author or the player wrote. It belongs to the story and survives undo.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{RecordId, StatValue};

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
}
