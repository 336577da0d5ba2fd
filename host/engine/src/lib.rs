//! A running story: commands in, events out.
//!
//! The window and the terminal are both thin clients of [`Library`] and [`Session`].

pub mod check;
mod command;
mod draft;
pub mod editing;
mod embeddings;
mod error;
mod event;
mod library;
mod plugins;
mod prompt;
pub mod prompt_sets;
mod rewrite;
mod run;
mod session;
mod story;
mod template;

pub use command::{CharacterEdit, Command, CompositionChange};
pub use draft::{Draft, DraftChange};
pub use error::{Error, Result};
pub use event::{Event, Failed, Meter, Notice, PluginView, Snapshot, Started};
pub use footlight_content as content;
pub use footlight_models::{Connection, ModelError, Profile, ToolMode};
pub use footlight_sandbox::contract::{actions, views};
pub use footlight_store::{Navigation, Point, StoryRow};
pub use footlight_story as domain;
pub use library::{
    ChatTarget, Config, Environment, Excerpt, Found, Home, Imported, ImportedKind, Library,
    NewStory, PlayerCharacter, Recaller, SavedConnection, Transcript,
};
pub use session::{Events, Session};
