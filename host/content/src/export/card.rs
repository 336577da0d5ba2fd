//! Writing a character as a card: JSON, PNG or CHARX.

pub(super) mod document;
mod portrait;

use std::io::{self, Seek, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use footlight_story::vault::{Asset, AssetData, Card, Foreign, Material, VaultItem};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::PictureFormat;
use crate::import::png::{ASSET, BLANK, without_card, write_chunk};
use crate::wording::quote;

/// Bytes of pictures in a JSON card. With more, it could not be imported again.
const ROOM_IN_JSON: usize = 36 << 20;
/// Bytes in a PNG's closing chunk.
const PNG_ENDING: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardFormat {
    Json,
    Png,
    Charx,
}

type Pictures<'a> = dyn FnMut(&str) -> io::Result<Option<Vec<u8>>> + 'a;

/// `picture` gives the bytes that go with an id. Returns what was left out, in words for the player.
pub fn write_card(
    item: &VaultItem,
    format: CardFormat,
    picture: &mut Pictures<'_>,
    out: &mut (impl Write + Seek),
) -> io::Result<Vec<String>> {
    let Material::Character(card) = &item.material else {
        let refusal = format!("a {} cannot be written as a card", item.kind());
        return Err(io::Error::new(io::ErrorKind::InvalidInput, refusal));
    };
    let mut writer = Writer {
        item,
        card,
        picture,
        warnings: Vec::new(),
    };
    match format {
        CardFormat::Json => writer.json(out)?,
        CardFormat::Png => writer.png(out)?,
        CardFormat::Charx => writer.charx(out)?,
    }
    Ok(writer.warnings)
}

struct Writer<'a, 'b> {
    item: &'a VaultItem,
    card: &'a Card,
    picture: &'a mut Pictures<'b>,
    warnings: Vec<String>,
}

/// An asset's picture, on its way into the file.
struct Embedded<'a> {
    index: usize,
    kind: &'a str,
    format: PictureFormat,
    bytes: &'a [u8],
}

impl Writer<'_, '_> {
    fn json(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut room = ROOM_IN_JSON;
        let document = self.document(self.item.picture.as_deref(), |picture| {
            Ok(room.checked_sub(picture.bytes.len()).map(|left| {
                room = left;
                let data = STANDARD.encode(picture.bytes);
                format!("data:{};base64,{data}", picture.format.media_type())
            }))
        })?;
        serde_json::to_writer_pretty(&mut *out, &document)?;
        out.write_all(b"\n")
    }

    fn png(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut drawn = None;
        if let Some(id) = &self.item.picture {
            drawn = (self.picture)(id)?.and_then(portrait::as_png);
            if drawn.is_none() {
                let warning = "The portrait cannot be read, so the card has a blank picture.";
                self.warnings.push(warning.to_owned());
            }
        }
        let is_blank = drawn.is_none();
        let picture = drawn.map_or_else(portrait::blank, Ok)?;
        let (pixels, ending) = picture.split_at(picture.len() - PNG_ENDING);
        out.write_all(pixels)?;
        let mut text = |keyword: &str, bytes: &[u8]| {
            let data = format!("{keyword}\0{}", STANDARD.encode(bytes));
            write_chunk(out, *b"tEXt", data.as_bytes())
        };
        if is_blank {
            text(BLANK, b"no portrait")?;
        }
        let mut document = self.document(None, |picture| {
            text(&format!("{ASSET}{}", picture.index), picture.bytes)?;
            Ok(Some(format!("__asset:{}", picture.index)))
        })?;
        for (keyword, version) in [("chara", 2), ("ccv3", 3)] {
            document::label(&mut document, version);
            text(keyword, &serde_json::to_vec(&document)?)?;
        }
        out.write_all(ending)
    }

    fn charx(&mut self, out: &mut (impl Write + Seek)) -> io::Result<()> {
        let mut zip = ZipWriter::new(out);
        let options = SimpleFileOptions::default();
        let document = self.document(self.item.picture.as_deref(), |picture| {
            let folder = match picture.kind {
                kind @ ("icon" | "background" | "emotion" | "user_icon") => kind,
                _ => "other",
            };
            let (index, extension) = (picture.index, picture.format.extension());
            let path = format!("assets/{folder}/images/{index}.{extension}");
            zip.start_file(&path, options.compression_method(CompressionMethod::Stored))?;
            zip.write_all(picture.bytes)?;
            Ok(Some(format!("embeded://{path}")))
        })?;
        zip.start_file("card.json", options)?;
        zip.write_all(&serde_json::to_vec_pretty(&document)?)?;
        zip.finish()?;
        Ok(())
    }

    /// `embed` puts a picture in the file and returns its address, or `None` if there is no room.
    fn document(
        &mut self,
        portrait: Option<&str>,
        mut embed: impl FnMut(Embedded<'_>) -> io::Result<Option<String>>,
    ) -> io::Result<Value> {
        let mut rows = Vec::new();
        for (index, mut asset) in self.assets(portrait).into_iter().enumerate() {
            let address = match &asset.data {
                AssetData::Elsewhere(address) => Ok(address.clone()),
                AssetData::Stored(id) => match self.load(id)? {
                    None => Err("is missing from the library, and was left out."),
                    Some((format, bytes)) => {
                        if asset.extension.is_empty() {
                            asset.extension = format.extension().to_owned();
                        }
                        let picture = Embedded {
                            index,
                            kind: &asset.kind,
                            format,
                            bytes: &bytes,
                        };
                        embed(picture)?.ok_or("does not fit in JSON. Export as CHARX to keep it.")
                    }
                },
            };
            match address {
                Ok(address) => rows.push(document::asset(&asset, &address)),
                Err(why) => {
                    (self.warnings).push(format!("The picture {} {why}", quote(&asset.name)))
                }
            }
        }
        Ok(document::card(
            self.item,
            self.card,
            rows,
            &mut self.warnings,
        ))
    }

    fn load(&mut self, id: &str) -> io::Result<Option<(PictureFormat, Vec<u8>)>> {
        let bytes = (self.picture)(id)?.map(without_card);
        Ok(bytes.and_then(|bytes| Some((PictureFormat::of(&bytes).ok()?, bytes))))
    }

    /// With the main icon, which is `portrait` or else whatever picture the file itself shows.
    fn assets(&self, portrait: Option<&str>) -> Vec<Asset> {
        let mut assets = self.card.assets.clone();
        let row = (assets.iter()).position(|asset| asset.is_main_icon() && asset.is_default());
        if row.is_none() && portrait.is_none() && assets.iter().any(Asset::is_main_icon) {
            return assets;
        }
        let (extension, data) = match portrait {
            Some(id) => ("", AssetData::Stored(id.to_owned())),
            None => ("png", AssetData::Elsewhere(Asset::DEFAULT.to_owned())),
        };
        let main = Asset {
            kind: "icon".to_owned(),
            name: "main".to_owned(),
            extension: extension.to_owned(),
            data,
            foreign: row.map_or_else(Foreign::new, |row| assets.remove(row).foreign),
        };
        assets.insert(row.unwrap_or(0), main);
        assets
    }
}
