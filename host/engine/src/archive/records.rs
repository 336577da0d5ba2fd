//! The authored records that a file carries. Going out or coming in, each is read as its own type
//! and loses what belongs to one computer.

use std::collections::HashSet;

use footlight_store::{self as store, Authored as _, AuthoredRecord, StoreError, StoredRecord};
use footlight_story::{CharacterSheet, LoreEntry, RemovedLore};
use serde_json::Value;

use crate::export::Kept;
use crate::story::{Authored, Note, Seating, Setup};
use crate::world_copy::{Basis, Originals, WorldCopy};
use crate::{Library, Result};

/// `None` for a kind that stays in its library.
pub fn portable(kind: &str, mut body: Value) -> Result<Option<AuthoredRecord>, StoreError> {
    fn typed<T: store::Authored>(body: Value) -> Result<AuthoredRecord, StoreError> {
        AuthoredRecord::new(&serde_json::from_value::<T>(body)?)
    }
    let record = match kind {
        WorldCopy::KIND => {
            shorten_paths(&mut body);
            typed::<WorldCopy>(body)
        }
        Setup::KIND => {
            body.get_mut("pack").into_iter().for_each(shorten_paths);
            typed::<Setup>(body)
        }
        Basis::KIND => {
            let mut basis: Basis = serde_json::from_value(body)?;
            basis.source = None;
            AuthoredRecord::new(&basis)
        }
        Originals::KIND => typed::<Originals>(body),
        Seating::KIND => typed::<Seating>(body),
        Note::KIND => typed::<Note>(body),
        CharacterSheet::KIND => typed::<CharacterSheet>(body),
        LoreEntry::KIND => typed::<LoreEntry>(body),
        RemovedLore::KIND => typed::<RemovedLore>(body),
        Kept::KIND => typed::<Kept>(body),
        _ => return Ok(None),
    };
    record.map(Some)
}

pub fn for_export(stored: Vec<StoredRecord>) -> Result<Vec<AuthoredRecord>, StoreError> {
    let mut records = Vec::new();
    for StoredRecord { kind, body, .. } in stored {
        records.extend(portable(&kind, serde_json::from_str(&body)?)?);
    }
    Ok(records)
}

/// Worlds and packs note the file that each setting and template is in, for error messages. Only
/// that file's name is kept.
fn shorten_paths(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(shorten_paths),
        Value::Object(fields) => {
            // `data` has the names of an author's files as its keys.
            for (key, value) in fields.iter_mut().filter(|(key, _)| *key != "data") {
                match value {
                    Value::String(path) if key == "file" => {
                        let name = path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
                        path.drain(..name);
                    }
                    other => shorten_paths(other),
                }
            }
        }
        _ => {}
    }
}

/// Puts a story together from its records as a session would, and says why that cannot be done.
pub fn check(library: &Library, records: &[AuthoredRecord]) -> Result<(), String> {
    let mut keys = HashSet::new();
    if let Some(repeated) = records.iter().find(|record| !keys.insert(record.key())) {
        return Err(format!("it has the same {} twice.", repeated.key().0));
    }
    let (sheets, seating): (Vec<CharacterSheet>, Seating) = (all(records)?, one(records)?);
    let is_current = |sheet: &CharacterSheet| sheet.player && sheet.id == seating.current;
    if !sheets.iter().any(is_current) {
        return Err("the player's character is not among its characters.".to_owned());
    }
    if seating.rounds > Seating::MOST_ROUNDS {
        let most = Seating::MOST_ROUNDS;
        return Err(format!("it asks for more than {most} automatic rounds."));
    }
    let (world, setup) = ((one(records)?, one(records)?), one(records)?);
    match Authored::new(library, world, setup, seating, sheets, String::new()) {
        Ok(_) => Ok(()),
        Err(error) => Err(format!("its story could not be opened. {error}")),
    }
}

fn all<T: store::Authored>(records: &[AuthoredRecord]) -> Result<Vec<T>, String> {
    let own = records.iter().filter(|record| record.key().0 == T::KIND);
    let bodies = own.filter_map(AuthoredRecord::body);
    let read: Result<_, _> = bodies.map(serde_json::from_str).collect();
    read.map_err(|error| format!("its {} cannot be read: {error}.", T::KIND))
}

fn one<T: store::Authored>(records: &[AuthoredRecord]) -> Result<T, String> {
    let missing = || format!("it has no record of the story's {}.", T::KIND);
    all(records)?.pop().ok_or_else(missing)
}
