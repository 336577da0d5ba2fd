//! Reading one JSON document whole, within limits that bound the memory it takes.

use std::io::{self, BufReader, Read};

use serde_json::Value;

use super::ImportError;

/// Bytes in a card's or a lorebook's text.
pub(super) const LARGEST: u64 = 64 << 20;
/// A value takes a hundred bytes in memory, though it may take two in a file.
const MOST_VALUES: usize = 2_000_000;
/// Levels of nesting. JSON is read back only to 128, and storing or exporting a value adds some.
pub(super) const DEEPEST: usize = 64;

/// `open` gives the text from its start. It is read again only if it has half of a character.
pub(crate) fn parse<R: Read>(open: impl Fn() -> io::Result<R>) -> Result<Value, ImportError> {
    let is_half = |error: &str| error.contains("hex escape") || error.contains("surrogate");
    match parse_whole(open()?) {
        Err(ImportError::BadJson(error)) if is_half(&error.to_string()) => {
            let text = io::read_to_string(open()?).map_err(|_| ImportError::BadJson(error))?;
            parse_whole(whole_characters(&text).as_bytes())
        }
        read => read,
    }
    .and_then(require_shallow)
}

pub(super) fn require_shallow(document: Value) -> Result<Value, ImportError> {
    match depth(&document) > DEEPEST {
        true => Err(ImportError::TooDeep),
        false => Ok(document),
    }
}

fn depth(value: &Value) -> usize {
    let deepest = match value {
        Value::Array(items) => items.iter().map(depth).max(),
        Value::Object(fields) => fields.values().map(depth).max(),
        _ => None,
    };
    1 + deepest.unwrap_or(0)
}

fn parse_whole(text: impl Read) -> Result<Value, ImportError> {
    let mut counted = Counted {
        text,
        values: 0,
        place: Place::Outside,
    };
    serde_json::from_reader(BufReader::new(&mut counted)).map_err(|error| {
        match counted.values > MOST_VALUES {
            true => ImportError::TooMuch,
            false => ImportError::from_json(error),
        }
    })
}

struct Counted<R> {
    text: R,
    values: usize,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    InString,
    Escaped,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        for byte in &buffer[..length] {
            match (self.place, byte) {
                (Place::Outside, b',' | b'[' | b'{') => self.values += 1,
                (Place::Outside, b'"') | (Place::Escaped, _) => self.place = Place::InString,
                (Place::InString, b'"') => self.place = Place::Outside,
                (Place::InString, b'\\') => self.place = Place::Escaped,
                _ => {}
            }
        }
        match self.values > MOST_VALUES {
            true => Err(io::ErrorKind::FileTooLarge.into()),
            false => Ok(length),
        }
    }
}

/// JavaScript writes a lone surrogate, such as `\ud83d`, where a text was cut inside an emoji.
pub(super) fn whole_characters(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended += &rest[..at];
        rest = &rest[at..];
        let (length, is_half) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (1 + usize::from(rest.starts_with("\\\\")), false),
        };
        mended += if is_half { "\u{FFFD}" } else { &rest[..length] };
        rest = &rest[length..];
    }
    mended + rest
}
