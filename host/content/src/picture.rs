//! Telling pictures by their bytes, and keeping many of them out of memory.

mod decoding;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use footlight_story::limits;
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    WebP,
    Svg,
}

/// Each ends a sentence about the picture.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("is not an SVG, PNG, JPEG or WebP picture")]
    NotOne,
    #[error("is larger than {} MiB", limits::PICTURE >> 20)]
    TooLarge,
    #[error("is damaged, or has too many pixels")]
    Damaged,
}

impl PictureFormat {
    pub fn of(bytes: &[u8]) -> Result<Self, PictureError> {
        match bytes {
            _ if bytes.len() > limits::PICTURE => Err(PictureError::TooLarge),
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Ok(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Ok(Self::Jpeg),
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'E',
                b'B',
                b'P',
                ..,
            ] => Ok(Self::WebP),
            _ if str::from_utf8(bytes).is_ok_and(|text| text.contains("<svg")) => Ok(Self::Svg),
            _ => Err(PictureError::NotOne),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::WebP => "webp",
            Self::Svg => "svg",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
            Self::Svg => "image/svg+xml",
        }
    }
}

/// The pictures of a file that is being imported, on disk until they are stored.
#[derive(Debug)]
pub struct Spool {
    folder: TempDir,
    ids: BTreeSet<String>,
}

impl Spool {
    /// `parent` should be on a disk. The system's temporary folder is often in memory.
    pub fn new(parent: &Path) -> io::Result<Self> {
        Ok(Self {
            folder: TempDir::with_prefix_in("import-", parent)?,
            ids: BTreeSet::new(),
        })
    }

    /// Returns the picture's id, or why it is not taken.
    pub fn add(&mut self, bytes: &[u8]) -> io::Result<Result<String, PictureError>> {
        if let Err(refusal) = PictureFormat::of(bytes) {
            return Ok(Err(refusal));
        }
        let id = blake3::hash(bytes).to_string();
        if self.ids.insert(id.clone()) {
            fs::write(self.file(&id), bytes)?;
        }
        Ok(Ok(id))
    }

    /// Where the picture that `add` gave this id is.
    pub fn file(&self, id: &str) -> PathBuf {
        self.folder.path().join(id)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.ids.iter().map(|id| self.file(id)).collect()
    }
}
