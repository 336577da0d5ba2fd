//! Files that other apps wrote, told apart by their content and never by their name.

mod chat;
mod date;
mod error;
mod format;
mod loose;
mod lorebook;
mod warnings;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

pub use self::chat::{Chat, Speaker};
pub use self::error::ImportError;
use self::format::Format;
pub use self::lorebook::ImportedBook;
use self::warnings::Warnings;
use crate::World;
use crate::ids::id_from;

/// Bytes in one imported file.
const LARGEST_FILE: u64 = 2 << 30;

#[derive(Debug)]
pub struct ImportFile {
    pub content: ImportContent,
    /// What was left out or guessed, in words for the player.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub enum ImportContent {
    Chat(Chat),
    Lorebook(ImportedBook),
}

impl ImportFile {
    pub fn read(path: &Path) -> Result<Self, ImportError> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(ImportError::Unsupported("a folder or a pipe, not a file"));
        }
        if metadata.len() > LARGEST_FILE {
            return Err(ImportError::TooLarge);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut warnings = Warnings::default();
        let content = read_content(&File::open(path)?, &stem, &mut warnings)?;
        Ok(Self {
            content,
            warnings: warnings.finish(),
        })
    }
}

impl World {
    /// An empty world for an imported file to be played in.
    pub(crate) fn named(name: &str) -> Self {
        let mut world = Self::default();
        (world.info.id, world.info.name) = (id_from(name), name.to_owned());
        // The file does not say. With this one, prompts ask for no particular language.
        world.info.locale = "en".to_owned();
        world
    }
}

/// `stem` names what has no name of its own.
fn read_content(
    file: &File,
    stem: &str,
    warnings: &mut Warnings,
) -> Result<ImportContent, ImportError> {
    let mut start = Vec::new();
    file.take(format::SIGNATURE).read_to_end(&mut start)?;
    if let Some(what) = format::of_bytes(&start) {
        return Err(ImportError::Unsupported(what));
    }
    // A chat is not one JSON document, and this gives up on it at its second line.
    let refusal = match serde_json::from_reader::<_, Value>(text(file)?) {
        Ok(document) => match Format::of(&document) {
            Format::Lorebook(dialect) => {
                let book = ImportedBook::read(document, dialect, stem, warnings)?;
                return Ok(ImportContent::Lorebook(book));
            }
            Format::Unsupported(what) => return Err(ImportError::Unsupported(what)),
            Format::Unknown => ImportError::UnknownJson,
        },
        Err(error) => match first_character(file)? {
            None => ImportError::Unsupported("an empty file"),
            Some(b'{' | b'[') => ImportError::from_json(error),
            Some(_) => ImportError::Unsupported("not JSON"),
        },
    };
    let chat = Chat::read(text(file)?, stem, warnings)?;
    chat.map(ImportContent::Chat).ok_or(refusal)
}

fn first_character(file: &File) -> io::Result<Option<u8>> {
    let is_space = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
    text(file)?.bytes().find(|byte| !is_space(byte)).transpose()
}

/// The file from its start, without a byte-order mark, and in UTF-8 if it was in UTF-16.
fn text(mut file: &File) -> io::Result<BufReader<impl Read>> {
    file.rewind()?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoded = decoder.utf8_passthru(true).strip_bom(true).build(file);
    Ok(BufReader::with_capacity(1 << 16, decoded))
}
