//! CHARX cards: a zip with `card.json` and its assets, perhaps after a picture.
//!
//! Nothing is unpacked under its own name, so no name can lead anywhere.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use footlight_story::limits;
use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::card::{Carrier, payload};
use super::{ImportError, ImportedCard, Warnings, document};
use crate::{PictureFormat, Source, Spool};

const CARD: &str = "card.json";
const MODULE: &str = "module.risum";
const MOST_ENTRIES: usize = 50_000;
/// A zip's closing record is 22 bytes and a comment.
const LONGEST_ENDING: u64 = 22 + 65_535;

pub(super) struct Archive<'a> {
    file: &'a File,
    size: u64,
    zip: ZipArchive<BufReader<&'a File>>,
    /// Indexes by tidied path. The specification has paths case-sensitive, but not all apps do.
    paths: HashMap<String, usize>,
    lower_case: HashMap<String, usize>,
    /// The folder that `card.json` is in. It is not the root if the card was zipped again by hand.
    root: Option<String>,
}

impl<'a> Archive<'a> {
    /// `None` if the file does not end as a zip does.
    pub fn open(mut file: &'a File) -> Result<Option<Self>, ImportError> {
        let size = file.metadata()?.len();
        let mut ending = Vec::new();
        file.seek(SeekFrom::Start(size.saturating_sub(LONGEST_ENDING)))?;
        file.read_to_end(&mut ending)?;
        if !ending.windows(4).any(|bytes| bytes == b"PK\x05\x06") {
            return Ok(None);
        }
        let damaged = |error: ZipError| ImportError::Damaged(format!("zip archive ({error})"));
        let mut reader = BufReader::new(file);
        // Unlike `ZipArchive`, this says how many entries there are before it reads them.
        let listing = ZipIterable::try_new(&mut reader, Config::default()).map_err(damaged)?;
        if listing.len() as u64 > MOST_ENTRIES as u64 {
            return Err(ImportError::Unsupported("a zip of over 50,000 files"));
        }
        let zip = ZipArchive::new(reader).map_err(damaged)?;
        let names = zip.file_names_raw().map(String::from_utf8_lossy);
        let paths: HashMap<_, _> = names.map(|name| tidy(&name)).zip(0..).collect();
        let mut lower_case = HashMap::new();
        for (path, &index) in &paths {
            let first = lower_case.entry(path.to_lowercase()).or_insert(index);
            *first = index.min(*first);
        }
        let folders = lower_case.keys().filter_map(|path| path.strip_suffix(CARD));
        let is_near = |folder: &&str| folder.find('/').map_or(0, |at| at + 1) == folder.len();
        let root = folders.filter(is_near).min().map(str::to_owned);
        Ok(Some(Self {
            file,
            size,
            zip,
            paths,
            lower_case,
            root,
        }))
    }

    /// A world or a plugin may have a `card.json` of its own.
    pub fn is_card(&self) -> bool {
        self.root.is_some() && !self.is_package()
    }

    fn is_package(&self) -> bool {
        (self.paths.keys()).any(|path| Source::is_top_file(Path::new(path)))
    }

    /// What it is, if it is no card.
    pub fn describe(&self) -> &'static str {
        let has = |path: &str| self.lower_case.contains_key(path);
        let has_below = |folder: &str| self.lower_case.keys().any(|path| path.contains(folder));
        if self.is_package() {
            "a zip of a world or a plugin, which is installed rather than imported"
        } else if has("[content_types].xml") {
            "an Office document"
        } else if has("meta-inf/container.xml") {
            "an EPUB book"
        } else if has("manifest.json") && has_below("characters/") {
            "a Backyard AI archive"
        } else if has_below("characters/") || has_below("chats/") {
            "a zip of folders of characters or chats: unzip it, and import the folder"
        } else {
            "a zip archive with no card.json, so not a CHARX card: unzip it, and import its files"
        }
    }

    pub fn read(
        mut self,
        stem: &str,
        spool: &mut Spool,
        warnings: &mut Warnings,
    ) -> Result<ImportedCard, ImportError> {
        let mut json = Vec::new();
        let read = self.copy(CARD, document::LARGEST, &mut json);
        read.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => ImportError::TooMuch,
            io::ErrorKind::PermissionDenied => ImportError::Encrypted,
            _ => ImportError::BadCard(format!("cannot be unpacked: {error}")),
        })?;
        let document = payload::require_card(payload::parse(&json)?)?;
        drop(json);
        if self.index(MODULE).is_some() {
            warnings.add(format!(
                "RisuAI's {MODULE}, with its scripts and any lore that is not in the card too, \
                 was left out."
            ));
        }
        ImportedCard::read(document, &mut self, stem, spool, warnings)
    }

    fn index(&self, path: &str) -> Option<usize> {
        let path = format!("{}{}", self.root.as_deref()?, tidy(path));
        let exact = self.paths.get(&path);
        (exact.or_else(|| self.lower_case.get(&path.to_lowercase()))).copied()
    }

    fn copy(&mut self, path: &str, limit: u64, to: &mut Vec<u8>) -> io::Result<()> {
        let index = self.index(path).ok_or(io::ErrorKind::NotFound)?;
        let listed = self.zip.by_index_data(index)?;
        if listed.encrypted() {
            return Err(io::ErrorKind::PermissionDenied.into());
        } else if listed.size() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let entry = self.zip.by_index(index)?;
        entry.take(limit + 1).read_to_end(to).map(drop)
    }
}

impl Carrier for Archive<'_> {
    fn picture(&mut self) -> Option<Vec<u8>> {
        let length = self.zip.offset().min(limits::PICTURE as u64 + 1);
        let mut leading = Vec::new();
        self.file.rewind().ok()?;
        self.file.take(length).read_to_end(&mut leading).ok()?;
        PictureFormat::of(&leading).is_ok().then_some(leading)
    }

    fn unpack(&mut self, path: &str, to: &mut Vec<u8>) -> io::Result<()> {
        self.copy(path, limits::PICTURE as u64, to)
    }

    fn size(&self) -> u64 {
        self.size
    }
}

/// Whether a zip's first entry is one that a CHARX starts with.
pub(super) fn starts_as_card(start: &[u8]) -> bool {
    let first_name = start.get(30..).unwrap_or_default();
    let is_first = |name: &&str| first_name.starts_with(name.as_bytes());
    start.starts_with(b"PK\x03\x04") && [CARD, MODULE, "assets/", "x_meta/"].iter().any(is_first)
}

/// Why a JPEG with no whole card after it is refused.
pub(super) fn refuse_jpeg(mut file: &File) -> io::Result<ImportError> {
    const JOINT: &[u8] = b"\xff\xd9PK\x03\x04";
    let mut start = Vec::new();
    file.rewind()?;
    file.take(limits::PICTURE as u64).read_to_end(&mut start)?;
    Ok(
        match start.windows(JOINT.len()).any(|bytes| bytes == JOINT) {
            true => cut_short(file)?,
            false => ImportError::NoCard("JPEG"),
        },
    )
}

pub(super) fn cut_short(file: &File) -> io::Result<ImportError> {
    Ok(ImportError::Incomplete {
        size: file.metadata()?.len(),
        place: "before the end of the zip archive",
    })
}

fn tidy(path: &str) -> String {
    let parts = path.split(['/', '\\']);
    Vec::from_iter(parts.filter(|part| !matches!(*part, "" | "."))).join("/")
}
