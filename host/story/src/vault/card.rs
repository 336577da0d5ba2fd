//! A character in the vault: all that a character card holds, and what a story's sheet adds.

use serde::{Deserialize, Serialize};

use super::{Book, Foreign};

/// Its text keeps its macros, such as `{{user}}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// What `{{char}}` stands for, if not the name.
    pub nickname: String,
    pub aliases: Vec<String>,
    pub title: String,
    pub description: String,
    pub personality: String,
    pub voice: String,
    pub secret: String,
    pub scenario: String,
    /// None is blank. The first is the usual one.
    pub greetings: Vec<String>,
    /// Further ones, offered only when there are several characters.
    pub group_greetings: Vec<String>,
    /// Sample conversations, each after `<START>`.
    pub examples: String,
    /// Takes the place of the narrator's own instructions, which `{{original}}` brings back.
    pub system_prompt: String,
    /// Comes after the history.
    pub post_history: String,
    pub depth_prompt: Option<DepthPrompt>,
    /// These three are for the player, not for prompts.
    pub creator: String,
    pub creator_notes: String,
    pub version: String,
    pub book: Option<Book>,
    /// The name of a lorebook that it goes with and does not hold.
    pub linked_book: String,
    pub assets: Vec<Asset>,
    #[serde(skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

impl Card {
    /// The foreign field in which SillyTavern has the name of the card's file.
    pub const FILE: &str = "avatar";

    pub fn file(&self) -> Option<&str> {
        let file = self.foreign.get(Self::FILE)?.as_str();
        file.filter(|file| file.ends_with(".png"))
    }
}

/// A reminder that is placed some messages from the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DepthPrompt {
    pub text: String,
    pub depth: u32,
    pub role: MessageRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageRole {
    System,
    User,
    Assistant,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asset {
    /// As the card names it: `icon`, `background`, `emotion` and so on.
    pub kind: String,
    pub name: String,
    pub extension: String,
    pub data: AssetData,
    #[serde(default, skip_serializing_if = "Foreign::is_empty")]
    pub foreign: Foreign,
}

impl Asset {
    /// The address that leaves the picture to the app, or to the PNG that holds the card.
    pub const DEFAULT: &str = "ccdefault:";

    pub fn is_default(&self) -> bool {
        matches!(&self.data, AssetData::Elsewhere(address) if address == Self::DEFAULT)
    }

    pub fn is_icon(&self) -> bool {
        self.kind.eq_ignore_ascii_case("icon")
    }

    /// The portrait.
    pub fn is_main_icon(&self) -> bool {
        self.is_icon() && self.name.eq_ignore_ascii_case("main")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AssetData {
    /// A picture's id.
    Stored(String),
    /// An address, which is never opened.
    Elsewhere(String),
}
