//! Why a file cannot be imported. The caller names the file.

use std::io;

use serde_json::error::Category;

use super::document::DEEPEST;

const SUPPORTED: &str = "Footlight imports character cards (PNG, JSON or CHARX), lorebooks, \
                         chats, sampler presets, and Aventuras and Footlight stories.";

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than 2 GiB, the most that can be imported. Split it.")]
    TooLarge,
    #[error(
        "it holds more than 64 MiB of text or two million values, the most for a card or a \
         lorebook. Split it."
    )]
    TooMuch,
    #[error("it is nested more than {DEEPEST} levels deep. Export it again from its app.")]
    TooDeep,
    #[error("this is {0}. {SUPPORTED}")]
    Unsupported(&'static str),
    /// Something of SillyTavern's that a folder's report names as left out.
    #[error("this is {one}. {SUPPORTED}")]
    Unused {
        one: &'static str,
        several: &'static str,
    },
    #[error("this is JSON, but not a card, a lorebook or a chat. {SUPPORTED}")]
    UnknownJson,
    #[error("it is cut short at line {0}. Export or download it again.")]
    CutShort(usize),
    #[error(
        "this Aventuras story is cut short in or after {section}, at line {line}, column {column}. \
         Export or copy it again."
    )]
    StoryCutShort {
        section: String,
        line: usize,
        column: usize,
    },
    #[error("this Aventuras story has no entries. Export it again once it has been played.")]
    NoEntries,
    #[error("it is cut short at byte {size}, {place}. Export or download it again.")]
    Incomplete { size: u64, place: &'static str },
    #[error("this is a damaged {0}. Export or download it again.")]
    Damaged(String),
    #[error(
        "this is a {0} picture that holds no character card. Sites and chat apps strip the card \
         from previews, so download the original file."
    )]
    NoCard(&'static str),
    #[error("the card in it {0}. Export or download it again.")]
    BadCard(String),
    #[error("the card in it is encrypted. Export it again from its app, without a password.")]
    Encrypted,
    #[error(
        "its assets unpack to far more than pictures would. Export it again without its largest \
         assets."
    )]
    Filler,
    #[error(
        "this is not valid JSON: {0}. Mend that line, and save the file with the encoding UTF-8."
    )]
    BadJson(serde_json::Error),
    #[error("{0}")]
    BadYaml(String),
    #[error("this {0} cannot be read: {1}. Export it again.")]
    BadItem(footlight_story::vault::VaultKind, serde_json::Error),
    #[error("this chat has no message that can be read. {}", .0.as_deref().unwrap_or("Export it again."))]
    NoMessages(Option<String>),
}

impl ImportError {
    pub(super) fn from_json(error: serde_json::Error) -> Self {
        match error.classify() {
            Category::Io => Self::Io(error.into()),
            Category::Eof => Self::CutShort(error.line()),
            Category::Syntax | Category::Data => Self::BadJson(error),
        }
    }
}
