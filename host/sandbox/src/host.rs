//! What the sandbox asks of the engine on a plugin's behalf, once permissions are checked.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use footlight_story::macros::Expansion;
use footlight_story::text::{Fit, Literal, Passage, Query};
use footlight_story::{
    Badge, Chapter, Direction, Entry, Illustration, LoreEntry, Operation, PlayedLore, RecordId,
    State, Stored, Tag,
};

use crate::contract::cards::Card;
use crate::contract::ensemble::Plan;
use crate::contract::models::{Event, Message};
use crate::contract::{Block, Result, Segment, log, pictures, settings, story};

/// The story as one call sees it.
#[async_trait]
pub trait Host: Send + Sync {
    fn log(&self, level: log::Level, message: &str);
    fn explain(&self, message: &str);
    fn notify(&self, message: String);
    fn fill_composer(&self, text: String);
    fn ask_for(&self, effect: Effect) -> Result<()>;
    fn view_state(&self) -> String;
    fn requested_work(&self) -> Option<String>;
    /// Told of each import that a call lacks the permission for, even if the plugin carries on.
    fn denied(&self, reason: &str);

    fn settings(&self) -> Vec<(String, settings::Value)>;
    fn roll(&self, label: &str) -> u64;
    fn render(&self, template: &str, variables: &serde_json::Value) -> Result<String>;

    async fn own_data(
        &self,
        keys: KeyRange,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<(String, Stored)>>;
    fn set_own_data(&self, key: String, value: Option<String>, searchable: String) -> Result<()>;

    /// Where its files are, if this call may use them in this way. The folder need not exist.
    fn own_folder(&self, purpose: FileUse) -> Result<PathBuf>;
    fn may_use_network(&self) -> Result<()>;

    fn world(&self, with_secrets: bool) -> story::WorldInfo;
    fn seating(&self) -> story::Seating;
    fn state(&self) -> State;
    fn length(&self) -> u32;
    fn reply_position(&self) -> u32;
    async fn badges(&self, position: u32, limit: u32) -> Result<Vec<Badge>>;
    async fn imported_length(&self) -> Result<u32>;
    async fn unseen_edits(&self, limit: u32) -> Result<Vec<u32>>;
    async fn tokens(&self, positions: Range<u32>) -> Result<u32>;
    fn world_data(&self, name: &str) -> Option<String>;
    async fn entries(&self, positions: &[u32]) -> Result<Vec<Entry>>;
    async fn chapters(
        &self,
        starts: Range<u32>,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<Chapter>>;
    async fn lore(&self) -> Result<Arc<PlayedLore>>;

    async fn expand(&self, text: &str, label: &str, owner: Option<&RecordId>) -> Result<Expansion>;
    fn preview(&self, text: &str, label: &str, owner: Option<&RecordId>) -> Expansion;
    async fn card(&self, character: &RecordId, original: &str) -> Result<Option<Card>>;
    async fn actor_blocks(&self) -> Result<Vec<Block>>;

    async fn rank(&self, query: Query, before: u32, limit: u32) -> Result<Vec<(Passage, Fit)>>;
    async fn rank_data(&self, query: Query, limit: u32) -> Result<Vec<((String, Stored), Fit)>>;
    async fn similar(&self, text: String, before: u32, limit: u32) -> Result<Vec<(Passage, Fit)>>;
    async fn find(&self, literal: Literal, positions: Range<u32>) -> Result<Vec<(u32, u32)>>;

    /// Waits for the tokenizer to load, and returns it.
    async fn tokenizer(&self) -> fn(&str) -> u32;
    async fn context_size(&self, role: &str) -> Result<u32>;
    fn set_edition(&self, edition: u64);
    fn left_out(&self) -> Vec<String>;

    fn can_draw(&self) -> bool;
    async fn order_picture(&self, order: pictures::Order) -> Result<()>;
    async fn pictures(&self, subject: &pictures::Subject, limit: u32) -> Result<Vec<Illustration>>;
    async fn tags(&self, position: u32, limit: u32) -> Result<Vec<Tag>>;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileUse {
    Read,
    Change,
}

/// What a plugin's action has the host do once it has succeeded.
pub enum Effect {
    /// Plays a direction, with its attachment.
    Direct(String, String),
    /// Plays the player's own input.
    Send(String),
    ReplaceReply(String),
    Answer(String),
    /// One of the plugin's own, by key.
    Setting(String, String),
    ShowEntry(u32),
    ViewState(String),
    /// Asks for background work, or cancels it.
    Work(Option<String>),
    /// Saves or removes an entry.
    Lore(RecordId, Option<Box<LoreEntry>>),
}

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
    async fn json(&mut self, schema: &str, is_loose: bool) -> Result<String>;
}
