//! Recognising a file by its first bytes, or by the shape of its JSON.

use std::fmt;
use std::io::Read;

use footlight_story::vault::VaultKind;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::card;
use super::chat::OtherApp;
use super::lorebook::Dialect;
use crate::PictureFormat;

/// How many bytes `Container::of` needs.
pub(super) const SIGNATURE: u64 = 512;

/// How files start that are often taken for cards.
const OTHERS: [(&[u8], &str); 13] = [
    (b"GIF8", "a GIF picture"),
    (b"II*\0", "a TIFF picture"),
    (b"MM\0*", "a TIFF picture"),
    (b"RIFF", "a sound or a video"),
    (b"%PDF-", "a PDF document"),
    (b"\x1f\x8b", "a gzip archive: unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive: unpack it first"),
    (b"Rar!", "a RAR archive: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive: unpack it first"),
    (b"SQLite format 3\0", "an SQLite database"),
    (b"GGUF", "a language model"),
    (
        b"\x89PNG",
        "a PNG picture that is cut short, or was damaged by being copied as text",
    ),
    (
        b"version https://git-lfs",
        "a Git LFS pointer, saved in place of the file itself",
    ),
];

/// What a file's first bytes say that it is.
pub(super) enum Container {
    Png,
    WebP,
    Jpeg,
    Zip,
    Other(&'static str),
    /// Or anything else that is not known.
    Text,
}

impl Container {
    pub fn of(start: &[u8]) -> Self {
        let words = String::from_utf8_lossy(start).to_lowercase();
        let is_markup = words
            .trim_start_matches('\u{feff}')
            .trim_start()
            .starts_with('<');
        let other = OTHERS.iter().find(|(bytes, _)| start.starts_with(bytes));
        match (PictureFormat::of(start), other) {
            (Ok(PictureFormat::Png), _) => Self::Png,
            (Ok(PictureFormat::WebP), _) => Self::WebP,
            (Ok(PictureFormat::Jpeg), _) => Self::Jpeg,
            (_, Some((_, what))) => Self::Other(what),
            _ if matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) => Self::Zip,
            _ if start.get(4..8) == Some(b"ftyp") => {
                Self::Other("an AVIF or HEIC picture, or a video")
            }
            _ if is_markup && words.contains("html") => {
                Self::Other("a web page, perhaps saved in place of the file that it links to")
            }
            (Ok(PictureFormat::Svg), _) if is_markup => Self::Other("an SVG picture"),
            _ => Self::Text,
        }
    }
}

/// Whether this is an Aventuras story, which may be far too large to hold. Nothing is kept, and
/// reading stops at the first key that settles it.
pub(super) fn is_story(text: impl Read) -> bool {
    let mut signs = StorySigns::default();
    // Stopping early is an error, and a real one is reported by whatever reads the file next.
    let _ = serde_json::Deserializer::from_reader(text).deserialize_map(&mut signs);
    signs.version && signs.story
}

#[derive(Default)]
struct StorySigns {
    version: bool,
    story: bool,
}

impl<'de> Visitor<'de> for &mut StorySigns {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        #[derive(serde::Deserialize)]
        struct AnyObject {}

        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "spec" | "first_mes" | "lorebookVersion" | "mes" | "chat_metadata" => break,
                "story" => self.story = map.next_value::<AnyObject>().map(|_| true)?,
                _ => {
                    self.version |= key == "version";
                    map.next_value::<IgnoredAny>()?;
                }
            }
            if self.version && self.story {
                break;
            }
        }
        Ok(())
    }
}

pub(super) enum Format {
    Card,
    Lorebook(Dialect),
    Item(VaultKind),
    Chat(OtherApp),
    Unsupported(&'static str),
    /// A chat of one line is among these.
    Unknown,
}

impl Format {
    /// Lorebooks have a `name` as cards do, so they are tried before a card that has no label.
    pub fn of(document: &Value) -> Self {
        let has = |key: &str| !document[key].is_null();
        let has_any = |keys: &[&str]| keys.iter().any(|key| has(key));
        if card::is_labelled(document) {
            Self::Card
        } else if let Some(kind) = super::item::kind(document) {
            Self::Item(kind)
        } else if let Some(dialect) = Dialect::of(document) {
            Self::Lorebook(dialect)
        } else if let Some(chat) = OtherApp::read(document).filter(|_| !has("first_mes")) {
            Self::Chat(chat)
        } else if card::is_card(document) && (has("first_mes") || !has("messages")) {
            Self::Card
        } else if document["type"] == "risuChat"
            || has_any(&["data_visible", "messages", "histories", "savedsettings"])
        {
            Self::Unsupported("another app's chat, with no message that can be read")
        } else if document
            .as_array()
            .is_some_and(|list| list.iter().any(|item| !item["mes"].is_null()))
        {
            Self::Unsupported("a JSON array of messages, where a chat has one on each line")
        } else {
            Self::Unknown
        }
    }
}
