//! The author's note that a character has in all of their chats.

use serde_json::Value;

use super::settings::text;
use crate::import::loose;

#[derive(Clone, Debug)]
pub struct CharacterNote {
    text: String,
    place: Place,
}

/// Beside the chat's own note.
#[derive(Clone, Copy, Debug)]
enum Place {
    Instead,
    Before,
    After,
}

impl CharacterNote {
    /// With its character's key. `None` if it is blank or switched off.
    pub(super) fn read(row: &Value) -> Option<(String, Self)> {
        let place = match loose::count(&row["position"]) {
            Some(1) => Place::Before,
            Some(2) => Place::After,
            _ => Place::Instead,
        };
        let note = Self {
            text: text(&row["prompt"]),
            place,
        };
        let is_used = row["useChara"] == true && !note.text.trim().is_empty();
        is_used.then(|| (text(&row["name"]), note))
    }

    /// The note that a chat was played with, given its own.
    pub fn with(&self, own: Option<&str>) -> String {
        match (self.place, own) {
            (Place::Before, Some(own)) => format!("{}\n{own}", self.text),
            (Place::After, Some(own)) => format!("{own}\n{}", self.text),
            _ => self.text.clone(),
        }
    }
}
