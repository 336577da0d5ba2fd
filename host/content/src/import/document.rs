//! Reading one JSON document whole, within limits that bound the memory it takes.

use std::io::{self, BufReader, Read};

use serde_json::Value;

use super::ImportError;

/// Bytes in a card's or a lorebook's text.
pub(super) const LARGEST: u64 = 64 << 20;
/// A value takes a hundred bytes in memory, though it may take two in a file.
const MOST_VALUES: usize = 2_000_000;

pub(super) fn parse(text: impl Read) -> Result<Value, ImportError> {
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
