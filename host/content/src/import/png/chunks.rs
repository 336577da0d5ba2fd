//! A walk over a PNG's chunks that parts the picture from what is hidden in it.
//!
//! A decoder would stop at a bad checksum, pass over a keyword that is too long, and hold every
//! asset in memory at once.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::read::ZlibDecoder;
use footlight_story::limits;

use crate::import::ImportError;

/// An asset's keyword is this and then its path.
pub(crate) const ASSET: &str = "chara-ext-asset_:";
/// The keyword that marks a picture as standing in for a portrait that the character lacks.
pub(crate) const BLANK: &str = "footlight-blank";

const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1a\n";
/// Bytes of a text chunk within which its keyword, flags and language are expected to end.
const LONGEST_HEADING: u64 = 1024;
const MOST_COPIES: usize = 4;
const MOST_ASSETS: usize = 20_000;

pub(super) struct Png<R> {
    reader: R,
    pub size: u64,
    /// Every other chunk, with its checksum mended. `None` if that is too large for a picture.
    pub picture: Option<Vec<u8>>,
    pub is_blank: bool,
    pub ccv3: Vec<Text>,
    pub chara: Vec<Text>,
    pub lorebook: Option<Text>,
    pub assets: HashMap<String, Text>,
}

/// Where a chunk's text is in the file.
#[derive(Clone, Copy)]
pub(super) struct Text {
    /// Of the chunk's type, where its checksum starts.
    chunk: u64,
    start: u64,
    end: u64,
    is_packed: bool,
    pub checksum: u32,
}

impl<R: Read + Seek> Png<R> {
    pub fn read(mut reader: R) -> Result<Self, ImportError> {
        let size = reader.seek(SeekFrom::End(0))?;
        let mut at = reader.seek(SeekFrom::Start(SIGNATURE.len() as u64))?;
        let mut png = Self {
            reader,
            size,
            picture: Some(SIGNATURE.to_vec()),
            is_blank: false,
            ccv3: Vec::new(),
            chara: Vec::new(),
            lorebook: None,
            assets: HashMap::new(),
        };
        let cut = |place| ImportError::Incomplete { size, place };
        loop {
            if at + 8 > size {
                return Err(cut("before the end of the picture"));
            }
            let length = u64::from(u32::from_be_bytes(png.word()?));
            let kind = png.word()?;
            if !kind.iter().all(u8::is_ascii_alphabetic) {
                return Err(ImportError::Damaged(format!("PNG picture, at byte {at}")));
            } else if &kind == b"IEND" {
                png.keep(kind, &[])?;
                return Ok(png);
            } else if at + 12 + length > size {
                return Err(cut(match &kind {
                    b"tEXt" | b"zTXt" | b"iTXt" => "inside the text where a card is kept",
                    _ => "inside the picture",
                }));
            }
            png.chunk(kind, at + 8, length)?;
            at += 12 + length;
        }
    }

    /// Reads on to the start of the next one.
    fn chunk(&mut self, kind: [u8; 4], start: u64, length: u64) -> io::Result<()> {
        let mut data = Vec::new();
        let wanted = length.min(LONGEST_HEADING);
        self.reader.by_ref().take(wanted).read_to_end(&mut data)?;
        let rest = length - data.len() as u64;
        let heading = heading(kind, &data).filter(|(keyword, ..)| is_ours(keyword));
        if heading.is_none() && length > limits::PICTURE as u64 {
            self.picture = None;
        }
        if heading.is_none() && self.picture.is_some() {
            self.reader.by_ref().take(rest).read_to_end(&mut data)?;
            self.keep(kind, &data)?;
        } else {
            self.reader.seek_relative(rest as i64)?;
        }
        let checksum = u32::from_be_bytes(self.word()?);
        if let Some((keyword, skipped, is_packed)) = heading {
            let text = Text {
                chunk: start - 4,
                start: start + skipped as u64,
                end: start + length,
                is_packed,
                checksum,
            };
            self.note(&keyword, text);
        }
        Ok(())
    }

    fn word(&mut self) -> io::Result<[u8; 4]> {
        let mut word = [0; 4];
        self.reader.read_exact(&mut word).map(|()| word)
    }

    fn keep(&mut self, kind: [u8; 4], data: &[u8]) -> io::Result<()> {
        let overflows = |picture: &mut Vec<u8>| picture.len() + data.len() + 12 > limits::PICTURE;
        self.picture.take_if(overflows);
        (self.picture.as_mut()).map_or(Ok(()), |picture| write_chunk(picture, kind, data))
    }

    fn note(&mut self, keyword: &str, text: Text) {
        match keyword.to_ascii_lowercase().as_str() {
            "ccv3" if self.ccv3.len() < MOST_COPIES => self.ccv3.push(text),
            "chara" if self.chara.len() < MOST_COPIES => self.chara.push(text),
            "naidata" => self.lorebook = self.lorebook.or(Some(text)),
            BLANK => self.is_blank = true,
            _ => {
                if let Some(path) = asset_path(keyword).filter(|_| self.assets.len() < MOST_ASSETS)
                {
                    self.assets.entry(path.to_owned()).or_insert(text);
                }
            }
        }
    }

    /// Fails with `FileTooLarge` past `limit` bytes.
    pub fn unpack_text(&mut self, text: Text, limit: u64, to: &mut Vec<u8>) -> io::Result<()> {
        self.reader.seek(SeekFrom::Start(text.start))?;
        let stored = self.reader.by_ref().take(text.end - text.start);
        let length = match text.is_packed {
            true => ZlibDecoder::new(stored).take(limit + 1).read_to_end(to)?,
            false => stored.take(limit + 1).read_to_end(to)?,
        };
        match length as u64 > limit {
            true => Err(io::ErrorKind::FileTooLarge.into()),
            false => Ok(()),
        }
    }

    pub fn is_intact(&mut self, text: Text) -> io::Result<bool> {
        self.reader.seek(SeekFrom::Start(text.chunk))?;
        let mut chunk = flate2::CrcReader::new(self.reader.by_ref().take(text.end - text.chunk));
        io::copy(&mut chunk, &mut io::sink())?;
        Ok(chunk.crc().sum() == text.checksum)
    }
}

/// A text chunk's keyword, how many bytes come before its text, and whether that is compressed.
fn heading(kind: [u8; 4], data: &[u8]) -> Option<(String, usize, bool)> {
    let past_zero = |from: usize| Some(from + data.get(from..)?.iter().position(|b| *b == 0)? + 1);
    let after = past_zero(0)?;
    let (skipped, is_packed) = match &kind {
        b"tEXt" => (after, false),
        b"zTXt" => (data.get(after).map(|_method| after + 1)?, true),
        // Two flags, a language and a translation of the keyword.
        b"iTXt" => (past_zero(past_zero(after + 2)?)?, data[after] != 0),
        _ => return None,
    };
    let keyword = String::from_utf8_lossy(&data[..after - 1]);
    Some((keyword.trim().to_owned(), skipped, is_packed))
}

fn is_ours(keyword: &str) -> bool {
    let known = ["ccv3", "chara", "naidata", BLANK];
    known.iter().any(|own| keyword.eq_ignore_ascii_case(own)) || asset_path(keyword).is_some()
}

/// Older RisuAI cards leave out the colon.
fn asset_path(keyword: &str) -> Option<&str> {
    let prefix = ASSET.trim_end_matches(':');
    let (start, path) = keyword.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix)).then(|| path.strip_prefix(':').unwrap_or(path))
}

pub(crate) fn write_chunk(out: &mut impl Write, kind: [u8; 4], data: &[u8]) -> io::Result<()> {
    let mut checksum = flate2::Crc::new();
    checksum.update(&kind);
    checksum.update(data);
    let length = u32::try_from(data.len()).map_err(io::Error::other)?;
    out.write_all(&length.to_be_bytes())?;
    out.write_all(&kind)?;
    out.write_all(data)?;
    out.write_all(&checksum.sum().to_be_bytes())
}
