//! Shared play state, as plugins and the player read it.
//!
//! Every field has a default, so that any set of stored fields makes a valid record.

use serde::{Deserialize, Serialize};

use crate::{Person, RecordId};

/// A character's sheet, if they have one, with what play has added to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub id: RecordId,
    pub name: String,
    pub aliases: Vec<String>,
    pub title: String,
    pub description: String,
    pub voice: String,
    /// Never serialised: state is shown to the player.
    #[serde(skip)]
    pub secret: String,
    pub player: bool,
    /// A picture's id.
    pub portrait: Option<String>,
    /// Whether they have a sheet, rather than having first appeared in play.
    pub authored: bool,
    pub status: String,
    pub disposition: String,
    pub relationship: String,
    pub looks: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub id: RecordId,
    pub name: String,
    pub aliases: Vec<String>,
    pub description: String,
    /// What has become of it in play.
    pub status: String,
    /// A picture's id.
    pub picture: Option<String>,
    pub visits: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub id: RecordId,
    pub name: String,
    pub description: String,
    /// Zero for something that the player no longer carries.
    pub quantity: u32,
    pub equipped: bool,
    pub tags: Vec<String>,
    /// Where it was left.
    pub whereabouts: String,
    /// What it adds to each of these stats in a roll.
    pub bonuses: Vec<(String, i32)>,
    /// The position at which its quantity, or whether it is equipped, last changed.
    pub settled_at: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thread {
    pub id: RecordId,
    pub name: String,
    pub description: String,
    pub kind: ThreadKind,
    pub status: ThreadStatus,
    pub milestones: Vec<Milestone>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Milestone {
    pub text: String,
    pub done: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThreadKind {
    #[default]
    Quest,
    Revelation,
    PlotPoint,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThreadStatus {
    #[default]
    Active,
    Completed,
    Failed,
}

/// Where the story stands. What is unknown stays `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub place: Option<String>,
    pub mood: Option<String>,
    /// In the story's own words, such as "Day 3, dusk".
    pub time: Option<String>,
    /// Who is there besides the player's character.
    pub present: Vec<Person>,
}
