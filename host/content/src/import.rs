//! Files that other apps wrote, told apart by their content and never by their name.

pub(crate) mod avt;
mod card;
mod charx;
pub(crate) mod chat;
mod date;
pub(crate) mod document;
mod error;
mod format;
pub(crate) mod item;
pub(crate) mod loose;
pub(crate) mod lorebook;
pub(crate) mod png;
mod preset;
mod unused;
mod warnings;
mod webp;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use footlight_story::vault::VaultItem;
use serde_json::Value;

pub use self::avt::{AvtRemains, AvtSetup, ImportedStory, StoryCounts};
pub use self::card::ImportedCard;
use self::card::Plain;
use self::charx::Archive;
pub use self::chat::{Chat, ChatSettings, Speaker, paragraphs};
pub use self::error::ImportError;
use self::format::{Container, Format};
pub use self::lorebook::ImportedBook;
pub use self::preset::SamplerPreset;
use self::warnings::Warnings;
use crate::ids::id_from;
use crate::{Spool, World};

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
    Card(ImportedCard),
    Chat(Chat),
    Lorebook(ImportedBook),
    Story(Box<ImportedStory>),
    Preset(SamplerPreset),
    /// A persona or a scenario.
    Item(VaultItem),
}

impl ImportFile {
    /// The file's pictures go to `spool`.
    pub fn read(path: &Path, spool: &mut Spool) -> Result<Self, ImportError> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(ImportError::Unsupported("a folder or a pipe, not a file"));
        }
        if metadata.len() > LARGEST_FILE {
            return Err(ImportError::TooLarge);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut warnings = Warnings::default();
        let content = read_content(&File::open(path)?, &stem, spool, &mut warnings)?;
        Ok(Self {
            content,
            warnings: warnings.finish(),
        })
    }

    /// Whether a zip is a CHARX card, whole or cut short, rather than a world or a plugin.
    pub fn is_card_archive(path: &Path) -> bool {
        let is_card = || -> Result<bool, ImportError> {
            let file = File::open(path)?;
            Ok(match Archive::open(&file)? {
                Some(archive) => archive.is_card(),
                None => charx::starts_as_card(&first_bytes(&file)?),
            })
        };
        path.is_file() && is_card().unwrap_or(false)
    }
}

impl World {
    /// An empty world for an imported file to be played in.
    pub fn named(name: &str) -> Self {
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
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportContent, ImportError> {
    let card = match (Container::of(&first_bytes(file)?), Archive::open(file)) {
        // Anything may come before a zip, and often a picture does.
        (_, Ok(Some(archive))) if archive.is_card() => archive.read(stem, spool, warnings),
        (Container::Zip, archive) => Err(match archive? {
            Some(other) => ImportError::Unsupported(other.describe()),
            None => charx::cut_short(file)?,
        }),
        (Container::WebP, _) => webp::read(file, stem, spool, warnings),
        (Container::Jpeg, _) => Err(charx::refuse_jpeg(file)?),
        (Container::Other(what), _) => Err(ImportError::Unsupported(what)),
        (Container::Png, _) => return png::read(file, stem, spool, warnings),
        (Container::Text, _) => return read_text(file, stem, spool, warnings),
    };
    card.map(ImportContent::Card)
}

fn first_bytes(mut file: &File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(format::SIGNATURE).read_to_end(&mut start)?;
    Ok(start)
}

fn read_text(
    file: &File,
    stem: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportContent, ImportError> {
    if format::is_story(text(file)?) {
        let story = avt::read(text(file)?, stem, spool, warnings)?;
        return Ok(ImportContent::Story(Box::new(story)));
    }
    let refusal = if file.metadata()?.len() > document::LARGEST {
        if is_one_document(file)? {
            return Err(ImportError::TooMuch);
        }
        ImportError::TooMuch
    } else {
        // A chat is not one JSON document, and this gives up on it at its second line.
        match document::parse(|| text(file)) {
            Ok(document) => match read_document(document, stem, spool, warnings) {
                Err(ImportError::UnknownJson) => ImportError::UnknownJson,
                read => return read,
            },
            Err(ImportError::TooMuch) => return Err(ImportError::TooMuch),
            Err(error) => match first_character(file)? {
                None => ImportError::Unsupported("an empty file"),
                Some(b'{' | b'[' | b'/') => error,
                Some(b'`') => ImportError::Unsupported("text in a Markdown fence: remove that"),
                Some(_) => match lorebook::yaml::read(text(file)?) {
                    Ok(Some(document)) if !matches!(Format::of(&document), Format::Unknown) => {
                        return read_document(document, stem, spool, warnings);
                    }
                    Ok(_) => ImportError::Unsupported("not JSON"),
                    Err(error) => error,
                },
            },
        }
    };
    let chat = Chat::read(text(file)?, stem, warnings)?;
    chat.map(ImportContent::Chat).ok_or(refusal)
}

fn read_document(
    document: Value,
    stem: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportContent, ImportError> {
    match Format::of(&document) {
        Format::Card => ImportedCard::read(document, &mut Plain(None), stem, spool, warnings)
            .map(ImportContent::Card),
        Format::Lorebook(dialect) => {
            ImportedBook::read(document, dialect, stem, warnings).map(ImportContent::Lorebook)
        }
        Format::Chat(lines) => {
            let chat = Chat::of_other_app(lines, stem, warnings)?;
            Ok(ImportContent::Chat(chat))
        }
        Format::Unsupported(what) => Err(ImportError::Unsupported(what)),
        Format::Item(kind) => {
            item::read(document, kind, stem, spool, warnings).map(ImportContent::Item)
        }
        Format::Unknown => SamplerPreset::read(&document, stem, warnings)
            .map(ImportContent::Preset)
            .ok_or_else(|| unused::refusal(&document)),
    }
}

/// Goes by the first line, which in a chat is a whole object of a modest size.
fn is_one_document(file: &File) -> io::Result<bool> {
    let mut line = Vec::new();
    let length = (text(file)?.take(document::LARGEST)).read_until(b'\n', &mut line)?;
    Ok(length as u64 == document::LARGEST || matches!(line.trim_ascii(), b"{" | b"["))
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
