//! Reading the file in one pass, with no more than one picture in memory.

use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::document::{Document, List};
use super::pictures;
use crate::Spool;
use crate::import::document::DEEPEST;
use crate::import::{ImportError, Warnings};
use crate::wording::quote;

/// The keys at the top that are read, besides the lists.
pub(super) const SECTIONS: [&str; 5] = [
    "version",
    "exportedAt",
    "story",
    "currentBgImage",
    "footlight",
];
/// Copies of what is elsewhere in the file, which can be most of it.
const COPIES: [&str; 3] = ["retryState", "lorebookEntriesSnapshot", "lastEntryPreview"];
/// Bytes of memory for the values of all unknown keys at the top.
const UNKNOWN_ROOM: usize = 8 << 20;

pub(super) fn read(
    text: BufReader<impl Read>,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<Document, ImportError> {
    let mut reader = Reader {
        document: Document::default(),
        spool,
        warnings,
        section: String::new(),
        room: Some(UNKNOWN_ROOM),
        failure: None,
        depth: 0,
    };
    let mut json = serde_json::Deserializer::from_reader(text);
    let top = Sift(&mut reader, Role::Top).deserialize(&mut json);
    match (top.and_then(|top| json.end().map(|()| top)), reader.failure) {
        (_, Some(failure)) => Err(failure.into()),
        _ if reader.depth > DEEPEST => Err(ImportError::TooDeep),
        (Ok(top), _) => Ok(reader.document.finish(top)),
        (Err(error), _) if error.is_eof() => Err(ImportError::StoryCutShort {
            section: quote(&reader.section),
            line: error.line(),
            column: error.column(),
        }),
        (Err(error), _) => Err(ImportError::from_json(error)),
    }
}

struct Reader<'a> {
    document: Document,
    spool: &'a mut Spool,
    warnings: &'a mut Warnings,
    /// The last key at the top.
    section: String,
    /// What is left for unknown keys. `None` once the one being read has overrun it.
    room: Option<usize>,
    /// Why the spool failed, which a JSON error cannot carry.
    failure: Option<io::Error>,
    /// Of the value being read.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Top,
    Plain,
    /// Its items go to the document one by one, and it reads as null.
    List(List),
    /// It goes to the spool, and reads as what `pictures::spool` gives.
    Picture,
    Unknown,
}

/// Reads a value, less its bulk.
struct Sift<'r, 'a>(&'r mut Reader<'a>, Role);

impl Sift<'_, '_> {
    /// Whether there is room to hold a value with so much text.
    fn fits(&mut self, bytes: usize) -> bool {
        if self.1 == Role::Unknown {
            let size = bytes + size_of::<Value>();
            self.0.room = self.0.room.and_then(|room| room.checked_sub(size));
        }
        self.1 != Role::Unknown || self.0.room.is_some()
    }

    /// The role of the value under a key. An item of a list has an empty one.
    fn inner(&self, key: &str) -> Role {
        match self.1 {
            Role::Unknown => Role::Unknown,
            Role::Top if !SECTIONS.contains(&key) => {
                List::named(key).map_or(Role::Unknown, Role::List)
            }
            _ if pictures::KEYS.contains(&key) => Role::Picture,
            _ if key == "entriesSnapshot" => Role::List(List::Snapshot),
            _ => Role::Plain,
        }
    }

    fn section<'de, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<Value, A::Error> {
        let (role, room) = (self.inner(key), self.0.room);
        key.clone_into(&mut self.0.section);
        let value = map.next_value_seed(Sift(self.0, role))?;
        if self.0.room.is_some() {
            return Ok(value);
        }
        self.0.room = room;
        self.0.warnings.add(format!(
            "Footlight does not know {}, which is too large to keep for an export, and left it out.",
            quote(key)
        ));
        Ok(Value::Null)
    }
}

impl<'de> DeserializeSeed<'de> for Sift<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        let Sift(reader, role) = self;
        reader.depth += 1;
        if reader.depth > DEEPEST {
            return Err(de::Error::custom("too deep"));
        }
        let value = json.deserialize_any(Sift(reader, role))?;
        reader.depth -= 1;
        Ok(value)
    }
}

impl<'de> Visitor<'de> for Sift<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Value, E> {
        if self.1 != Role::Picture {
            return Ok(self.fits(text.len()).then_some(text).into());
        }
        pictures::spool(text, self.0.spool).map_err(|failure| {
            self.0.failure = Some(failure);
            E::custom("a picture could not be put aside")
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let (role, mut items, mut previous) = (self.inner(""), Vec::new(), None);
        while let Some(item) = list.next_element_seed(Sift(self.0, role))? {
            if let Role::List(list) = self.1 {
                self.0.document.take(list, item, &mut previous);
            } else if self.fits(0) {
                items.push(item);
            }
        }
        Ok(match self.1 {
            Role::List(_) => Value::Null,
            _ => items.into(),
        })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Value, A::Error> {
        let (mut fields, mut previous) = (Map::new(), None);
        while let Some(key) = map.next_key::<String>()? {
            let role = self.inner(&key);
            let value = match self.1 {
                Role::Top => self.section(&key, &mut map)?,
                Role::Plain if COPIES.contains(&key.as_str()) => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
                _ => map.next_value_seed(Sift(self.0, role))?,
            };
            if let Role::List(list) = self.1 {
                self.0.document.take(list, value, &mut previous);
            } else if self.fits(key.len()) {
                fields.insert(key, value);
            }
        }
        Ok(match self.1 {
            Role::List(_) => Value::Null,
            _ => fields.into(),
        })
    }
}
