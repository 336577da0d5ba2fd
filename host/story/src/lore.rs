//! Lore: authored entries that are called up by keys. `wit/lore.wit` describes each field.

mod book;
mod keys;
mod layer;
mod played;

use std::cmp::Reverse;

pub use book::Lorebook;
pub use keys::{KeyHits, Matching, is_pattern};
pub use layer::{LoreLayer, LoreWords, RemovedLore, lore_as_played};
pub use played::PlayedLore;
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
    /// Whether play cannot change it.
    #[serde(skip_serializing_if = "is_usual")]
    pub shielded: bool,
    /// Counts the player's rewordings, so that no layer returns when they bring old words back.
    #[serde(skip_serializing_if = "is_usual")]
    pub revision: u32,
    pub order: i32,
    pub position: LorePosition,
    pub depth: u32,
    pub activation: Activation,
    /// Whether its plain keys match whatever spaces they and the text have, as RisuAI's do.
    #[serde(skip_serializing_if = "is_usual")]
    pub ignores_spaces: bool,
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
            shielded: false,
            revision: 0,
            order: 100,
            position: LorePosition::BeforeCharacters,
            depth: 4,
            activation: Activation::default(),
            ignores_spaces: false,
            known_to: KnownTo::Narrator,
            origin: None,
            foreign: serde_json::Map::new(),
        }
    }
}

impl LoreEntry {
    /// Drops what means something only in one story.
    pub fn detach(&mut self) {
        (self.known_to, self.origin, self.revision) = (KnownTo::Narrator, None, 0);
    }

    /// Tells this version from others, in any story or book.
    pub fn version(&self) -> String {
        let mut plain = Self {
            id: RecordId::default(),
            ..self.clone()
        };
        plain.detach();
        let written = serde_json::json!(plain).to_string();
        blake3::hash(written.as_bytes()).to_hex()[..16].to_owned()
    }

    /// Whether an entry with the same id is about the same thing. Ids alone do not tell, since
    /// books share names and all count their entries from 0.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_same = |one: &str, other: &str| !one.is_empty() && one == other;
        let (keys, others) = (&self.activation.keys, &other.activation.keys);
        is_same(&self.title, &other.title)
            || self.content == other.content
            || keys.iter().any(|key| others.contains(key))
    }

    /// Among entries that need no key, the least comes first.
    fn rank(&self) -> Reverse<(bool, i32)> {
        Reverse((self.activation.ignore_budget, self.order))
    }
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
