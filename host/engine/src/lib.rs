//! A running story: commands in, events out.
//!
//! The window and the terminal are both thin clients of [`Library`] and [`Session`].

mod archive;
pub mod assistant;
pub mod backup;
mod blocking;
pub mod check;
mod command;
mod copies;
pub mod diff;
mod draft;
pub mod editing;
mod embeddings;
mod error;
mod event;
pub mod export;
mod library;
mod lore;
pub mod models;
pub mod panels;
mod paths;
mod pictures;
mod plugins;
pub mod preferences;
mod prompt;
pub mod prompt_sets;
pub mod proof;
mod rewrite;
mod run;
mod session;
mod story;
pub mod sync;
mod template;
pub mod timeline;
pub mod trace;
mod translation;
pub mod vault;
mod watcher;
mod wording;
mod world_copy;

pub use archive::{Arrival, Unpacked, is_archive};
pub use backup::is_backup;
pub use command::{CharacterEdit, Command, CompositionChange, MarkCommand, Place, slash_commands};
pub use copies::CopyName;
pub use draft::{Draft, DraftChange};
pub use error::{Error, Result};
pub use event::{Event, Failed, Meter, Notice, PluginView, Snapshot, Started};
pub use footlight_content as content;
pub use footlight_local::size_in_words;
pub use footlight_sandbox::contract::{actions, views};
pub use footlight_store::{ListedMark, LogLevel, LogLine, Navigation, Point, StoryRow, Usage};
pub use footlight_story as domain;
pub use library::{
    Ability, Changes, ChatTarget, Condition, Config, Excerpt, FolderReport, Found, Habit, Heading,
    Home, ImportControl, ImportOptions, ImportProgress, Imported, ImportedKind, Installed,
    InstalledKind, Library, ListedPlugin, NewStory, Offer, Outcome, PlayerCharacter, Provenance,
    Recaller, Received, SearchOptions, StoryFilter, StoryOrder, Transcript, abilities, story_named,
};
pub use models::Environment;
pub use paths::typed_path;
pub use pictures::{Picture, PictureCommand, WhichPicture};
pub use session::{Events, FailedJob, NextTry, Session};
pub use translation::{OnScreen, Panels, Surface, Translations};
pub use watcher::Watcher;
