//! The story domain: turns, entries, play state, operations and their validation.
//!
//! Nothing here does IO or knows a plugin by name.

mod authored;
mod badge;
mod chapter;
mod entry;
mod id;
mod illustration;
pub mod limits;
mod lore;
pub mod macros;
mod name;
mod operation;
mod permission;
mod record;
mod seat;
mod stage;
mod stat;
mod state;
mod tag;
pub mod text;
mod tree;
mod turn;
pub mod vault;
mod witness;

pub use authored::{CardFields, CharacterSheet};
pub use badge::{Badge, BadgeTone};
pub use chapter::Chapter;
pub use entry::{Action, ActionKind, Body, Cues, Entry, Person, Reply, Segment, SegmentKind};
pub use id::{InvalidId, PluginId, RecordId, StoryId, TurnId, VaultId};
pub use illustration::{Illustration, PictureOrder, PictureStatus, Subject};
pub use lore::{
    Activation, KeyHits, KeyLogic, KnownTo, LoreEntry, LoreKind, LoreLayer, LorePosition,
    LoreWords, Lorebook, Matching, PlayedLore, RemovedLore, ScanSource, Trigger, is_pattern,
    lore_as_played,
};
pub use name::{Lookup, clip_name, fold_name, is_valid_name};
pub use operation::{
    Batch, CharacterChange, ItemChange, Operation, PlaceChange, Refusal, SceneChange, StatChange,
    ThreadChange,
};
pub use permission::{
    InvalidHost, NetworkHost, Permissions, Reach, Service, StageKind, StoryAccess,
};
pub use record::{Character, Item, Milestone, Place, Scene, Thread, ThreadKind, ThreadStatus};
pub use seat::{Seat, UnknownSeat};
pub use stage::Stage;
pub use stat::{Holders, Scale, Stat, StatValue};
pub use state::{Direction, Key, Owner, Space, State, Stored, Table, Write};
pub use tag::{Tag, TagLifter};
pub use tree::{Grown, Growth, InvalidTree, JobWrites, Mark, MarkKind, Tree, TreeTurn};
pub use turn::{Carried, ImportedTurn, Turn, TurnKind};
