//! What the assistant tells its client.

use std::path::PathBuf;
use std::sync::Arc;

use footlight_story::StoryId;
use serde::Serialize;

use super::{Difference, Line};
use crate::Notice;
use crate::trace::Inspection;

#[derive(Clone, Debug)]
pub enum Event {
    Snapshot(Snapshot),
    /// It has joined the conversation, and the next snapshot has it. An answer ends the draft.
    Line(Line),
    /// More of the draft of an answer.
    Text(String),
    /// The draft so far is withdrawn.
    Reset,
    /// What it is waiting for.
    Working(String),
    Notice(String),
    Failed(String),
    /// A story has been made from an approved scenario.
    Story(StoryId, Vec<Notice>),
    /// A world's folder has been made from one.
    World(PathBuf),
    /// The calls that were made for the last message.
    Inspected(Arc<Inspection>),
    /// A command has been handled.
    Ready,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub lines: Vec<Line>,
    /// The oldest first.
    pub pending: Vec<Pending>,
    /// The site that it may read, in a form that names it again.
    pub wiki: Option<String>,
    pub has_model: bool,
}

/// A change that waits for the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pending {
    pub number: u32,
    pub title: String,
    pub differences: Vec<Difference>,
    /// The earlier changes that are approved with it.
    pub needs: Vec<u32>,
    /// Its item has changed or gone since it was proposed, so it can only be rejected.
    pub stale: bool,
    /// It makes a scenario.
    pub playable: bool,
}
