//! What can go wrong with the built-in model, in words for the player.

use std::io;
use std::path::{Path, PathBuf};

use crate::size_in_words;

const HOW_TO_INSTALL: &str = if cfg!(target_os = "macos") {
    "Install it with `brew install llama.cpp`"
} else if cfg!(windows) {
    "Install it with `winget install llama.cpp`"
} else {
    "Install your system's llama.cpp package, or run `scripts/setup llama` in Footlight's source folder"
};

#[derive(Debug, thiserror::Error)]
pub enum LocalError {
    #[error("There is no built-in model called {name:?}. Choose from: {known}.")]
    Unknown { name: String, known: String },
    #[error(
        "{name} has not been downloaded. Download it in Settings, or with `footlight model download {id}`."
    )]
    NotDownloaded { name: String, id: String },
    #[error("The model {} is no longer there. Put it back, or add it from where it is now.", .0.display())]
    Moved(PathBuf),
    #[error("{} is not a GGUF model. Choose a file that llama.cpp can load.", .0.display())]
    NotGguf(PathBuf),
    #[error("The path {} is not valid Unicode. Rename it.", .0.display())]
    NotUnicode(PathBuf),
    #[error("There is already a model called {0}. Delete that one, or rename this file.")]
    NameTaken(String),
    #[error("{0} is being downloaded. Stop the download first.")]
    Downloading(String),
    #[error(
        "There is no room in {}: the download needs {} more. Free some space and download again.",
        folder.display(), size_in_words(*lacking)
    )]
    NoSpace { folder: PathBuf, lacking: u64 },
    #[error(
        "The download from {hub} failed: {cause}. Check the network and download again; what has arrived is kept."
    )]
    Network { hub: String, cause: String },
    #[error(
        "{hub} would not send {file} ({status}). Try again later, set HF_ENDPOINT to a mirror, or add a GGUF file of your own."
    )]
    Refused {
        hub: String,
        file: String,
        status: String,
    },
    #[error(
        "HF_ENDPOINT cannot be used ({0}). Set it to an address such as https://huggingface.co."
    )]
    Hub(String),
    #[error("{0} did not match its checksum, and was discarded. Download it again.")]
    Checksum(String),
    #[error("FOOTLIGHT_CATALOGUE names {}, which cannot be used: {cause}", path.display())]
    Catalogue { path: PathBuf, cause: String },
    #[error(
        "The built-in model needs the program llama-server, which was not found. {HOW_TO_INSTALL}. \
         Or take it from https://github.com/ggml-org/llama.cpp/releases and set FOOTLIGHT_LLAMA_SERVER to its path."
    )]
    NoServer,
    #[error("FOOTLIGHT_LLAMA_SERVER is {}, which is not a program. Set it to the path of llama-server.", .0.display())]
    NotAProgram(PathBuf),
    #[error("llama-server could not run {file}. {why}")]
    Server { file: String, why: String },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl LocalError {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io {
            path: path.to_owned(),
            cause,
        }
    }
}
