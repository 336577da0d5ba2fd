//! TavernAI's WebP cards, whose JSON is the EXIF user comment.

use std::fs::File;
use std::io::{Read, Seek};

use super::card::{Plain, payload};
use super::{ImportError, ImportedCard, Warnings, document};
use crate::Spool;

/// `RIFF`, a length and `WEBP`.
const HEADER: usize = 12;
/// The flag in the `VP8X` chunk.
const HAS_EXIF: u8 = 0x08;

pub(super) fn read(
    mut file: &File,
    stem: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportedCard, ImportError> {
    if file.metadata()?.len() > document::LARGEST {
        return Err(ImportError::Unsupported("a WebP picture over 64 MiB"));
    }
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    let (picture, exif) = part(&bytes).ok_or(ImportError::Incomplete {
        size: bytes.len() as u64,
        place: "inside the WebP picture",
    })?;
    let text = comment(exif).ok_or(ImportError::NoCard("WebP"))?;
    let document = match payload::decode(text.clone()) {
        Ok(document) => payload::require_card(document).ok(),
        Err(fault) if text.starts_with(b"{") => return Err(fault),
        // Just a comment.
        Err(_) => None,
    };
    let document = document.ok_or(ImportError::NoCard("WebP"))?;
    ImportedCard::read(document, &mut Plain(Some(picture)), stem, spool, warnings)
}

/// The picture without its EXIF chunk, and that chunk's data. `None` if the file is cut short.
fn part(file: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let length = |chunk: &[u8]| Some(u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize);
    let mut rest = file.get(HEADER..length(file)?.checked_add(8)?)?;
    let (mut picture, mut exif) = (file[..HEADER].to_vec(), &[][..]);
    while let Some(length) = length(rest) {
        let data = rest.get(8..length.checked_add(8)?)?;
        let (chunk, after) = rest.split_at((8 + length + length % 2).min(rest.len()));
        let start = picture.len();
        match &chunk[..4] {
            b"EXIF" => exif = data,
            _ => picture.extend(chunk),
        }
        if chunk.starts_with(b"VP8X") {
            *picture.get_mut(start + 8)? &= !HAS_EXIF;
        }
        rest = after;
    }
    let length = picture.len() as u32 - 8;
    picture[4..8].copy_from_slice(&length.to_le_bytes());
    Some((picture, exif))
}

/// As text, whether it was written as text or as the values of its bytes with commas between.
fn comment(exif: &[u8]) -> Option<Vec<u8>> {
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let exif = exif::Reader::new().read_raw(tiff.to_vec()).ok()?;
    // By number, since writers differ on which directory it goes in.
    let number = exif::Tag::UserComment.number();
    let field = exif.fields().find(|field| field.tag.number() == number)?;
    let mut text = match &field.value {
        exif::Value::Undefined(bytes, _) | exif::Value::Byte(bytes) => bytes.clone(),
        exif::Value::Ascii(parts) => parts.concat(),
        _ => return None,
    };
    text.retain(|byte| *byte != 0);
    let text = text.strip_prefix(b"ASCII").unwrap_or(&text).trim_ascii();
    let value = |digits: &[u8]| str::from_utf8(digits).ok()?.trim().parse().ok();
    let values: Option<Vec<u8>> = text.split(|byte| *byte == b',').map(value).collect();
    Some(values.unwrap_or_else(|| text.to_vec()))
}
