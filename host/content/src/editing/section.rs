//! The parts of a world, and where each is written.

use super::document::Step;
use super::table::{self, Spec};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    #[default]
    About,
    Setting,
    Openings,
    Cast,
    Places,
    Items,
    Threads,
    Stats,
    Lore,
    Memory,
    Packs,
    PluginSettings,
    Prompts,
    Files,
    Problems,
}

pub(super) const WORLD: &str = "world.yaml";

/// A list of records that have the same form.
pub(super) struct List {
    /// The key that it is under, unless it is the whole file.
    key: Option<&'static str>,
    /// What one record is called.
    pub noun: &'static str,
    /// The keys that can name a record, best first. A new record gets the first.
    pub titles: &'static [&'static str],
}

impl List {
    pub fn route(&self, record: Option<usize>) -> Vec<Step> {
        self.key
            .map(Step::key)
            .into_iter()
            .chain(record.map(Step::Index))
            .collect()
    }
}

impl Section {
    pub const ALL: [Self; 15] = [
        Self::About,
        Self::Setting,
        Self::Openings,
        Self::Cast,
        Self::Places,
        Self::Items,
        Self::Threads,
        Self::Stats,
        Self::Lore,
        Self::Memory,
        Self::Packs,
        Self::PluginSettings,
        Self::Prompts,
        Self::Files,
        Self::Problems,
    ];

    /// Its name, and a sentence that says what it is for.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::About => ("About", "What a player sees before choosing this world."),
            Self::Setting => (
                "Setting",
                "The narrator reads all of this on every turn, so keep details for Lore.",
            ),
            Self::Openings => (
                "Openings",
                "The first page of a story. With several, the player chooses.",
            ),
            Self::Cast => (
                "Cast",
                "The people of the story, and those whom a player can be.",
            ),
            Self::Places => (
                "Places",
                "Where scenes happen. A place's picture is the stage's backdrop.",
            ),
            Self::Items => ("Items", "What the player carries at the start."),
            Self::Threads => (
                "Threads",
                "Quests and open questions that the story starts with.",
            ),
            Self::Stats => ("Stats", "Abilities, meters and ranks that change in play."),
            Self::Lore => (
                "Lore",
                "Facts that the narrator is given when the story mentions them.",
            ),
            Self::Memory => (
                "Memory blocks",
                "What the story keeps notes on. Blocks that you add replace the usual ones.",
            ),
            Self::Packs => ("Packs and plugins", "How this world is best played."),
            Self::PluginSettings => (
                "Plugin settings",
                "These outrank a pack's settings. The player can still change them.",
            ),
            Self::Prompts => (
                "Prompts",
                "Typing here gives this world its own version of the prompt.",
            ),
            Self::Files => ("Files", "The forms edit these same files."),
            Self::Problems => (
                "Problems",
                "A problem keeps the world from being played. A warning does not.",
            ),
        }
    }

    /// The usual name of the file that its form edits.
    pub(super) fn file(self) -> Option<&'static str> {
        Some(match self {
            Self::About | Self::Openings | Self::Packs | Self::PluginSettings => WORLD,
            Self::Setting => "WORLD.md",
            Self::Cast => "characters/characters.yaml",
            Self::Places => "data/places.yaml",
            Self::Items => "data/items.yaml",
            Self::Threads => "data/quests.yaml",
            Self::Stats => "data/stats.yaml",
            Self::Lore => "data/lorebook.yaml",
            Self::Memory => "data/memory-blocks.json",
            Self::Prompts | Self::Files | Self::Problems => return None,
        })
    }

    pub(super) fn list(self) -> Option<List> {
        let (key, noun, titles): (_, _, &[_]) = match self {
            Self::Openings => (Some("openings"), "opening", &["title", "text"]),
            Self::Cast => (None, "character", &["name"]),
            Self::Places => (None, "place", &["name"]),
            Self::Items => (None, "item", &["name"]),
            Self::Threads => (None, "thread", &["name"]),
            Self::Stats => (None, "stat", &["name"]),
            Self::Lore => (None, "entry", &["title", "id"]),
            Self::Memory => (Some("blocks"), "block", &["displayName", "label"]),
            _ => return None,
        };
        Some(List { key, noun, titles })
    }

    /// What the author can add to it.
    pub fn noun(self) -> Option<&'static str> {
        self.list().map(|list| list.noun)
    }

    /// Whether one of several things is chosen before there is a form.
    pub fn has_rows(self) -> bool {
        self.list().is_some() || matches!(self, Self::PluginSettings | Self::Prompts | Self::Files)
    }

    pub(super) fn specs(self) -> &'static [Spec] {
        match self {
            Self::About => table::ABOUT,
            Self::Openings => table::OPENING,
            Self::Cast => table::CHARACTER,
            Self::Places => table::PLACE,
            Self::Items => table::ITEM,
            Self::Threads => table::THREAD,
            Self::Stats => table::STAT,
            Self::Lore => table::LORE,
            Self::Memory => table::MEMORY_BLOCK,
            Self::Packs => table::POLICY,
            _ => &[],
        }
    }
}
