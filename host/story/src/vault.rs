//! The vault: characters, personas, lorebooks and scenarios that belong to no one story.

mod card;

use std::fmt;

pub use card::{Asset, AssetData, Card, DepthPrompt, MessageRole};
use serde::{Deserialize, Serialize};

use crate::{LoreEntry, VaultId};

/// A file's fields that mean nothing here, kept so that they can be exported again.
pub type Foreign = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VaultItem {
    pub id: VaultId,
    pub name: String,
    pub tags: Vec<String>,
    /// A portrait's or cover's id.
    pub picture: Option<String>,
    /// What comes along when a story is started from this.
    pub links: Vec<VaultId>,
    pub material: Material,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Character(Box<Card>),
    Persona(Persona),
    Lorebook(Book),
    Scenario(Scenario),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VaultKind {
    Character,
    Persona,
    Lorebook,
    Scenario,
}

/// Someone for the player to be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Persona {
    pub title: String,
    pub description: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Book {
    pub description: String,
    pub entries: Vec<LoreEntry>,
    #[serde(skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

/// A situation for the characters, persona and lorebooks that it links to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenario {
    /// For the player, not for prompts.
    pub summary: String,
    pub setting: String,
    pub openings: Vec<String>,
    /// A pack's id. Without one, the size of the cast decides.
    pub pack: Option<String>,
}

impl VaultItem {
    pub fn new(name: &str, material: Material) -> Self {
        Self {
            id: VaultId::generate(),
            name: name.to_owned(),
            tags: Vec::new(),
            picture: None,
            links: Vec::new(),
            material,
        }
    }

    pub fn kind(&self) -> VaultKind {
        match self.material {
            Material::Character(_) => VaultKind::Character,
            Material::Persona(_) => VaultKind::Persona,
            Material::Lorebook(_) => VaultKind::Lorebook,
            Material::Scenario(_) => VaultKind::Scenario,
        }
    }

    /// A lorebook's entries, or those that a character carries.
    pub fn lore(&self) -> &[LoreEntry] {
        match &self.material {
            Material::Character(card) => card.book.as_ref().map_or(&[], |book| &book.entries),
            Material::Lorebook(book) => &book.entries,
            Material::Persona(_) | Material::Scenario(_) => &[],
        }
    }

    /// The same, to change. A character is given a book if it has none.
    pub fn lore_mut(&mut self) -> Option<&mut Vec<LoreEntry>> {
        match &mut self.material {
            Material::Character(card) => Some(&mut card.book.get_or_insert_default().entries),
            Material::Lorebook(book) => Some(&mut book.entries),
            Material::Persona(_) | Material::Scenario(_) => None,
        }
    }

    /// Its prose, starting with what describes it best. Secrets are left out.
    pub fn texts(&self) -> Vec<&str> {
        let own = match &self.material {
            Material::Character(card) => vec![
                &card.title,
                &card.description,
                &card.personality,
                &card.scenario,
                &card.creator_notes,
                &card.creator,
            ],
            Material::Persona(persona) => vec![&persona.title, &persona.description],
            Material::Lorebook(book) => vec![&book.description],
            Material::Scenario(scenario) => vec![&scenario.summary, &scenario.setting],
        };
        let open = self.lore().iter().filter(|entry| !entry.secret);
        let lore = open.flat_map(|e| [&e.title, &e.content].into_iter().chain(&e.activation.keys));
        own.into_iter().chain(lore).map(String::as_str).collect()
    }
}

impl VaultKind {
    pub const ALL: [Self; 4] = [
        Self::Character,
        Self::Persona,
        Self::Lorebook,
        Self::Scenario,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Persona => "persona",
            Self::Lorebook => "lorebook",
            Self::Scenario => "scenario",
        }
    }
}

impl fmt::Display for VaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
