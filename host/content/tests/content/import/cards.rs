//! Character cards, read and written.

mod archives;
mod fields;
mod pictures;
mod refusals;
mod samples;
mod writing;

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use footlight_content::{ImportContent, ImportFile};
use footlight_story::vault::{AssetData, Card, Material, VaultItem};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::{read, read_sample, spool};

/// All that came of a card's file.
struct Opened {
    item: VaultItem,
    version: u8,
    warnings: Vec<String>,
    pictures: HashMap<String, Vec<u8>>,
}

impl Opened {
    fn card(&self) -> &Card {
        match &self.item.material {
            Material::Character(card) => card,
            other => panic!("{other:?}"),
        }
    }

    fn portrait(&self) -> Option<&[u8]> {
        Some(&self.pictures[self.item.picture.as_ref()?])
    }

    /// Each asset's picture, or else its address.
    fn assets(&self) -> Vec<&[u8]> {
        let assets = self.card().assets.iter();
        Vec::from_iter(assets.map(|asset| match &asset.data {
            AssetData::Stored(id) => &self.pictures[id],
            AssetData::Elsewhere(address) => address.as_bytes(),
        }))
    }

    #[track_caller]
    fn assert_warns(&self, phrases: &[&str]) {
        let mut pairs = self.warnings.iter().zip(phrases);
        let all_match = pairs.all(|(warning, phrase)| warning.contains(phrase));
        assert!(
            all_match && self.warnings.len() == phrases.len(),
            "{:#?}",
            self.warnings
        );
    }
}

fn open(bytes: impl AsRef<[u8]>) -> Opened {
    open_as("Marsh.txt", bytes.as_ref())
}

fn open_as(name: &str, bytes: &[u8]) -> Opened {
    let (folder, mut spool) = (tempfile::tempdir().unwrap(), spool());
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    let file = ImportFile::read(&path, &mut spool).unwrap();
    let ImportContent::Card(card) = file.content else {
        panic!("{file:?}");
    };
    let pictures = spool.files().into_iter().map(|file| {
        let id = file.file_name().unwrap().to_str().unwrap().to_owned();
        (id, fs::read(file).unwrap())
    });
    Opened {
        item: card.item,
        version: card.version,
        warnings: file.warnings,
        pictures: pictures.collect(),
    }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, phrase: &str) {
    let message = read(bytes).unwrap_err();
    assert!(message.contains(phrase), "{message}");
}

fn v3(data: Value) -> String {
    json!({"spec": "chara_card_v3", "spec_version": "3.0", "data": data}).to_string()
}

fn named(name: &str) -> String {
    v3(json!({ "name": name }))
}

fn asset(kind: &str, name: &str, uri: &str) -> Value {
    json!({"type": kind, "name": name, "uri": uri, "ext": "png"})
}

/// One pixel.
fn picture(shade: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    writer.write_image_data(&[shade]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn jpeg() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    (encoder.encode(&[200; 6], 3, 2, image::ExtendedColorType::L8)).unwrap();
    bytes
}

fn chunk(kind: &str, data: &[u8]) -> Vec<u8> {
    let body = [kind.as_bytes(), data].concat();
    let mut checksum = flate2::Crc::new();
    checksum.update(&body);
    let length = (data.len() as u32).to_be_bytes();
    [&length[..], &body, &checksum.sum().to_be_bytes()].concat()
}

fn text_chunk(keyword: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let data = format!("{keyword}\0{}", STANDARD.encode(bytes));
    chunk("tEXt", data.as_bytes())
}

/// `picture(0)`, with these chunks after its pixels.
fn png_with(chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = picture(0);
    let end = bytes.len() - 12;
    bytes.splice(end..end, chunks.concat());
    bytes
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(archive: &[u8], path: &str) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut bytes = Vec::new();
    std::io::copy(&mut zip.by_name(path).unwrap(), &mut bytes).unwrap();
    bytes
}
