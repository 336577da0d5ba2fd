//! Cards and NovelAI lorebooks in the text chunks of a PNG.

mod chunks;

use std::fs::File;
use std::io::{self, BufReader, Cursor};

use footlight_story::limits;
use serde_json::Value;

pub(crate) use self::chunks::{ASSET, BLANK, write_chunk};
use self::chunks::{Png, Text};
use super::card::{Carrier, payload};
use super::{ImportContent, ImportError, ImportedCard, Warnings, document, read_document};
use crate::{PictureFormat, Spool};

pub(super) fn read(
    file: &File,
    stem: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportContent, ImportError> {
    let mut png = Png::read(BufReader::new(file))?;
    let Some(document) = find_card(&mut png, warnings)? else {
        let lorebook = png.lorebook.ok_or(ImportError::NoCard("PNG"))?;
        return read_document(read_json(&mut png, lorebook)?, stem, spool, warnings);
    };
    if png.picture.is_none() {
        let refusal = crate::PictureError::TooLarge;
        warnings.add(format!("The portrait {refusal}, and was left out."));
    }
    let card = ImportedCard::read(document, &mut png, stem, spool, warnings)?;
    if !png.assets.is_empty() {
        warnings.add(format!(
            "Files in the picture that the card does not list as assets were left out: {}.",
            png.assets.len()
        ));
    }
    Ok(ImportContent::Card(card))
}

/// A PNG without any card in it. Other pictures, and broken ones, come back as they are.
pub(crate) fn without_card(picture: Vec<u8>) -> Vec<u8> {
    pixels_alone(&picture).unwrap_or(picture)
}

/// The same, but `None` unless it is a PNG whose chunks are whole.
pub(crate) fn pixels_alone(picture: &[u8]) -> Option<Vec<u8>> {
    let is_png = matches!(PictureFormat::of(picture), Ok(PictureFormat::Png));
    is_png.then(|| Png::read(Cursor::new(picture)).ok()?.picture)?
}

/// The first that can be read, of the `ccv3` chunks and then the `chara` chunks.
fn find_card(
    png: &mut Png<BufReader<&File>>,
    warnings: &mut Warnings,
) -> Result<Option<Value>, ImportError> {
    let mut first_fault = None;
    for (keyword, texts) in [("ccv3", png.ccv3.clone()), ("chara", png.chara.clone())] {
        for &text in &texts {
            let document = match read_json(png, text).and_then(payload::require_card) {
                Ok(document) => document,
                Err(fault) => {
                    first_fault.get_or_insert((keyword, fault));
                    continue;
                }
            };
            if let Some((broken, _)) = first_fault {
                warnings.add(format!(
                    "The card in the picture's {broken} chunk cannot be read, so another copy, \
                     in a {keyword} chunk, was used. It may be older."
                ));
            } else if texts.iter().any(|other| other.checksum != text.checksum) {
                warnings.add("The picture holds several cards. The first was used.".to_owned());
            }
            if !png.is_intact(text)? {
                let doubt = "The card's checksum is wrong, so some of its text may be damaged.";
                warnings.add(doubt.to_owned());
            }
            return Ok(Some(document));
        }
    }
    first_fault.map_or(Ok(None), |(_, fault)| Err(fault))
}

fn read_json(png: &mut Png<BufReader<&File>>, text: Text) -> Result<Value, ImportError> {
    let mut bytes = Vec::new();
    match png.unpack_text(text, document::LARGEST, &mut bytes) {
        Ok(()) => payload::decode(bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(ImportError::TooMuch),
        Err(error) => Err(ImportError::BadCard(format!("cannot be unpacked: {error}"))),
    }
}

impl Carrier for Png<BufReader<&File>> {
    fn picture(&mut self) -> Option<Vec<u8>> {
        self.picture.take().filter(|_| !self.is_blank)
    }

    fn unpack(&mut self, path: &str, to: &mut Vec<u8>) -> io::Result<()> {
        let text = self.assets.remove(path).ok_or(io::ErrorKind::NotFound)?;
        self.unpack_text(text, limits::PICTURE as u64 * 3 / 2, to)?;
        *to = payload::from_base64(to.clone()).ok_or(io::ErrorKind::InvalidData)?;
        Ok(())
    }

    fn size(&self) -> u64 {
        self.size
    }
}
