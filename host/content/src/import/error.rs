//! Why a file cannot be imported. The caller names the file.

use std::io;

use serde_json::error::Category;

const SUPPORTED: &str = "Footlight imports SillyTavern chats (.jsonl), and lorebooks from \
                         SillyTavern, Chub, NovelAI, Agnai and RisuAI (.json or .lorebook).";

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than 2 GiB, the most that can be imported. Split it.")]
    TooLarge,
    #[error("this is {0}. {SUPPORTED}")]
    Unsupported(&'static str),
    #[error("this is JSON, but not a lorebook or a chat. {SUPPORTED}")]
    UnknownJson,
    #[error("it is cut short at line {0}. Export or download it again.")]
    CutShort(usize),
    #[error(
        "this is not valid JSON: {0}. Mend that line, and save the file with the encoding UTF-8."
    )]
    BadJson(serde_json::Error),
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
