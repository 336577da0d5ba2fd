//! Lore: authored entries that are called up by keys. `wit/lore.wit` describes each field.

mod book;
mod keys;

pub use book::Lorebook;
pub use keys::{KeyHits, Matching, is_pattern};
use serde::{Deserialize, Serialize};

use crate::{RecordId, VaultId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LoreEntry {
    pub id: RecordId,
    pub title: String,
    pub kind: LoreKind,
    /// The lorebook that it was imported from.
    pub book: String,
    pub aliases: Vec<String>,
    pub content: String,
    /// What only the narrator knows of it.
    pub hidden: String,
    /// Whether the whole entry is for the narrator only.
    pub secret: bool,
    pub order: i32,
    pub position: LorePosition,
    pub depth: u32,
    pub activation: Activation,
    #[serde(skip_serializing_if = "KnownTo::is_narrator")]
    pub known_to: KnownTo,
    /// What it was taken from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<VaultId>,
    /// An imported entry's fields that mean nothing here, kept so that they can be exported again.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub foreign: serde_json::Map<String, serde_json::Value>,
}

impl Default for LoreEntry {
    fn default() -> Self {
        Self {
            id: RecordId::default(),
            title: String::new(),
            kind: LoreKind::Other,
            book: String::new(),
            aliases: Vec::new(),
            content: String::new(),
            hidden: String::new(),
            secret: false,
            order: 100,
            position: LorePosition::BeforeCharacters,
            depth: 4,
            activation: Activation::default(),
            known_to: KnownTo::Narrator,
            origin: None,
            foreign: serde_json::Map::new(),
        }
    }
}

impl LoreEntry {
    /// Drops what means something only in one story.
    pub fn detach(&mut self) {
        (self.known_to, self.origin) = (KnownTo::Narrator, None);
    }
}

/// Whose actors may be told of an entry, apart from its secrets. The narrator always may.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KnownTo {
    #[default]
    Narrator,
    /// Those whose own book it is from.
    Characters(Vec<RecordId>),
    Everyone,
}

impl KnownTo {
    pub fn has(&self, character: &RecordId) -> bool {
        *self == Self::Everyone || self.keepers().contains(character)
    }

    pub fn keepers(&self) -> &[RecordId] {
        match self {
            Self::Characters(keepers) => keepers,
            Self::Narrator | Self::Everyone => &[],
        }
    }

    pub fn widen(&mut self, other: Self) {
        match (self, other) {
            (Self::Everyone, _) | (_, Self::Narrator) => {}
            (Self::Characters(own), Self::Characters(mut others)) => {
                others.retain(|other| !own.contains(other));
                own.append(&mut others);
            }
            (own, other) => *own = other,
        }
    }

    fn is_narrator(&self) -> bool {
        *self == Self::Narrator
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activation {
    pub enabled: bool,
    pub constant: bool,
    pub keys: Vec<String>,
    pub secondary_keys: Vec<String>,
    pub logic: KeyLogic,
    pub plurals: bool,
    pub case_sensitive: Option<bool>,
    pub whole_words: Option<bool>,
    pub scan_depth: Option<u32>,
    pub sources: Vec<ScanSource>,
    /// `None` is every kind of turn. An empty list is none that Footlight has.
    pub triggers: Option<Vec<Trigger>>,
    pub only_with: Vec<String>,
    pub never_with: Vec<String>,
    pub probability: u8,
    pub exclude_recursion: bool,
    pub prevent_recursion: bool,
    pub recursion_level: u32,
    pub groups: Vec<String>,
    pub group_override: bool,
    pub group_weight: u32,
    pub group_scoring: Option<bool>,
    pub sticky: Option<u32>,
    pub cooldown: u32,
    pub delay: u32,
    pub ignore_budget: bool,
}

impl Default for Activation {
    fn default() -> Self {
        Self {
            enabled: true,
            constant: false,
            keys: Vec::new(),
            secondary_keys: Vec::new(),
            logic: KeyLogic::Any,
            plurals: false,
            case_sensitive: None,
            whole_words: None,
            scan_depth: None,
            sources: Vec::new(),
            triggers: None,
            only_with: Vec::new(),
            never_with: Vec::new(),
            probability: 100,
            exclude_recursion: false,
            prevent_recursion: false,
            recursion_level: 0,
            groups: Vec::new(),
            group_override: false,
            group_weight: 100,
            group_scoring: None,
            sticky: None,
            cooldown: 0,
            delay: 0,
            ignore_budget: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoreKind {
    Other,
    Character,
    Place,
    Item,
    Faction,
    Concept,
    Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyLogic {
    Any,
    NotAll,
    NotAny,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LorePosition {
    BeforeCharacters,
    AfterCharacters,
    BeforeExamples,
    AfterExamples,
    BeforeNote,
    AfterNote,
    InChat,
    Outlet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScanSource {
    Player,
    Cast,
    Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    Reply,
    Continuation,
}
