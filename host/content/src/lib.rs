//! Manifests, packs and worlds as authors write them, and the composition that they add up to.
//!
//! Nothing here runs a plugin or knows one by name.

mod catalog;
mod choices;
mod compose;
pub mod editing;
pub mod export;
mod ids;
mod import;
mod manifest;
mod pack;
mod package;
mod phrasebook;
mod picture;
mod plugin;
mod presets;
mod problem;
pub mod prompt_set;
mod schema;
mod setting;
mod source;
mod survey;
pub mod tavern_folder;
mod theme;
mod wording;
mod world;
pub mod yaml;

pub use catalog::{Broken, Catalog, Kind, NotFound};
pub use choices::Choices;
pub use compose::{
    Commands, ComposeError, Composition, Fault, Layer, Mode, PluginChoice, Reason, ResolvedSetting,
    compose, compose_change, require_plugin,
};
pub use import::{AvtRemains, AvtSetup, ImportedStory, StoryCounts};
pub use import::{
    Chat, ImportContent, ImportError, ImportFile, ImportedBook, ImportedCard, Speaker,
};
pub use import::{ChatSettings, SamplerPreset, paragraphs};
pub use manifest::{Backlog, FollowUp, Manifest, SlashCommand};
pub use pack::Pack;
pub use package::Package;
pub use phrasebook::{Phrasebook, Phrasebooks, PoEntry, PoFault, read_po};
pub use picture::{PictureError, PictureFormat, Spool};
pub use plugin::{Plugin, PluginDraft, Template};
pub use problem::{Origin, Problem, Problems};
pub use schema::Schema;
pub use setting::{Condition, Setting, SettingChoice, SettingKind, SettingValue};
pub use source::{Contents, Source, Zipped, is_folder_name};
pub use survey::{Survey, WorldDraft, entry_name};
pub use theme::{Colour, Pair, Palette, Theme, Themes};
pub use world::*;
