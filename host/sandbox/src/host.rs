//! What the sandbox asks of the engine on a plugin's behalf, once permissions are checked.

use std::ops::Range;

use async_trait::async_trait;
use footlight_story::{Entry, Operation, State, Stored};

use crate::contract::ensemble::Plan;
use crate::contract::models::{Event, Message};
use crate::contract::{Block, Result, Segment, log, settings, story};

/// The story as one call sees it.
#[async_trait]
pub trait Host: Send + Sync {
    fn log(&self, level: log::Level, message: &str);
    fn notify(&self, message: String);
    fn fill_composer(&self, text: String);
    fn direct(&self, text: String, attachment: String) -> Result<()>;
    /// Told of the first import that a call is denied, even if the plugin carries on.
    fn denied(&self, reason: &str);

    fn settings(&self) -> Vec<(String, settings::Value)>;
    fn roll(&self, label: &str) -> u64;
    fn render(&self, template: &str, variables: &serde_json::Value) -> Result<String>;

    async fn own_data(&self, keys: KeyRange, limit: u32) -> Result<Vec<(String, Stored)>>;
    fn set_own_data(&self, key: String, value: Option<String>) -> Result<()>;

    fn world(&self, with_secrets: bool) -> story::WorldInfo;
    fn seating(&self) -> story::Seating;
    fn state(&self) -> State;
    fn length(&self) -> u32;
    async fn entries(&self, positions: Range<u32>) -> Result<Vec<Entry>>;

    fn stage(&self, operations: Vec<Operation>) -> Result<()>;
    fn converse(
        &self,
        role: String,
        prompt: Prompt,
        max_tokens: u32,
    ) -> Result<Box<dyn Conversation>>;
    fn draft(&self, step: DraftStep) -> Result<()>;
    async fn make_plan(&self, max_actors: u32) -> Result<Option<Plan>>;
    async fn perform(&self, character: String) -> Result<Vec<Segment>>;
}

/// Keys from `start` up to but not including `end`.
pub type KeyRange = Range<String>;

pub enum Prompt {
    Messages(Vec<Message>),
    /// The narrator's blocks, to be laid out with the story.
    Story(Vec<Block>),
}

pub enum DraftStep {
    Begin(Segment),
    Write(String),
    MarkOmniscient,
    Reset,
}

/// Time spent in `next` and `json` does not count against the plugin.
#[async_trait]
pub trait Conversation: Send {
    fn say(&mut self, text: String);
    async fn next(&mut self) -> Result<Event>;
    async fn json(&mut self, schema: &str) -> Result<String>;
}
