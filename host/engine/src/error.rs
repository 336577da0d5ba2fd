//! What can go wrong, in words for the player.

use std::io;
use std::path::PathBuf;

use footlight_content::{ComposeError, NotFound, Problems};
use footlight_link::LinkError;
use footlight_local::LocalError;
use footlight_models::ModelError;
use footlight_sandbox::{Failure, LoadError};
use footlight_store::StoreError;
use footlight_story::{Refusal, limits};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Local(#[from] LocalError),
    #[error(transparent)]
    Files(#[from] Problems),
    #[error(transparent)]
    NotFound(#[from] NotFound),
    #[error(transparent)]
    Compose(#[from] ComposeError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("That change was refused: {0}.")]
    Refused(#[from] Refusal),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{plugin} {failure}")]
    Plugin { plugin: String, failure: Failure },
    #[error(
        "No model is set up. Choose one in the window's Settings or with `footlight model setup`, \
         or set FOOTLIGHT_BASE_URL to a server's address, such as http://127.0.0.1:8080/v1."
    )]
    NotConnected,
    #[error(
        "This story has no working narrator. Turn one on in its plugins, or mend the one that failed to load."
    )]
    NoNarrator,
    #[error("{what} is longer than {} KiB. Shorten it.", limit >> 10)]
    TooLong { what: &'static str, limit: usize },
    #[error(
        "The prompt needs about {needed} tokens without any history, and the model's context has \
         room for {room}. Shorten the action, the character or the author's note, or give the \
         model a larger context."
    )]
    NoRoom { needed: u32, room: u32 },
    /// A request that cannot be carried out as it stands; the text says why.
    #[error("{0}")]
    Request(String),
}

impl Error {
    pub(crate) fn request(words: impl Into<String>) -> Self {
        Self::Request(words.into())
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}

/// Checks the length of something that the player typed.
pub(crate) fn check_typed(what: &'static str, text: &str) -> Result<()> {
    match text.len() <= limits::ACTION {
        true => Ok(()),
        false => Err(Error::TooLong {
            what,
            limit: limits::ACTION,
        }),
    }
}
