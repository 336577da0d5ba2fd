//! What Footlight adds to the records that it exports, so that they come back as they were.
//!
//! It is all under one key. Aventuras does not store that key, so it never outlives an edit there.

use footlight_story::{ActionKind, Body, CharacterSheet, RecordId, Scene, Stat, StatValue};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Passage, WorldInfo};

pub(crate) const KEY: &str = "footlight";
/// These come from a record's own fields alone, where they are checked.
const NEVER_ADDED: [&str; 7] = [
    "name", "portrait", "picture", "player", "authored", "start", "end",
];

/// At the top of the file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExactStory {
    pub premise: Option<Premise>,
    /// The current character first.
    pub sheets: Vec<CharacterSheet>,
    pub note: String,
}

/// What a story keeps of its world, other than prompts and plugins.
#[derive(Serialize, Deserialize)]
pub(crate) struct Premise {
    summary: String,
    locale: String,
    tags: Vec<String>,
    moods: Vec<String>,
    setting: Vec<Passage>,
    stats: Vec<Stat>,
}

impl Premise {
    pub fn of(world: &WorldInfo) -> Self {
        let world = world.clone();
        Self {
            summary: world.summary,
            locale: world.locale,
            tags: world.tags,
            moods: world.moods,
            setting: world.setting,
            stats: world.stats,
        }
    }

    pub fn give_to(self, world: &mut WorldInfo) {
        (world.summary, world.locale, world.tags) = (self.summary, self.locale, self.tags);
        (world.moods, world.setting, world.stats) = (self.moods, self.setting, self.stats);
    }
}

/// On a branch, on a checkpoint and, for the main line, on the story.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExactState {
    /// The name of a line in Footlight, where it may have none.
    pub name: Option<String>,
    pub scene: Option<Scene>,
    /// Of the story as a whole.
    pub stats: Vec<(String, StatValue)>,
    pub revealed: Vec<RecordId>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExactEntry {
    /// Without its reasoning. It is left out where the text alone gives it.
    pub body: Option<Body>,
    pub scene: Option<Scene>,
    pub undated: bool,
}

pub(crate) fn of<T: DeserializeOwned + Default>(row: &Value) -> T {
    T::deserialize(&row[KEY]).unwrap_or_default()
}

/// An entry's text in Aventuras, where what the player says or thinks is put in words.
pub(crate) fn content(body: &Body) -> String {
    match body {
        Body::Reply(reply) => reply.text(),
        Body::Action(action) => match action.kind {
            ActionKind::Say => format!("I say, \"{}\"", action.text),
            ActionKind::Think => format!("I think, \"{}\"", action.text),
            ActionKind::Do | ActionKind::Direct | ActionKind::Write => action.text.clone(),
        },
    }
}

/// The fields of a record that reading its row does not give back.
pub(crate) fn difference<T: Serialize>(read: &T, record: &T) -> Value {
    let (read, mut fields) = (json!(read), fields(record));
    fields.retain(|key, value| read[key] != *value && !NEVER_ADDED.contains(&key.as_str()));
    fields.into()
}

/// A record as it was read from a row, with the `difference` that the row carries.
pub(crate) fn restore<T: Serialize + DeserializeOwned>(read: T, row: &Value) -> T {
    let Some(added) = row[KEY].as_object() else {
        return read;
    };
    let mut fields = fields(&read);
    let added = added.clone().into_iter();
    fields.extend(added.filter(|(key, _)| !NEVER_ADDED.contains(&key.as_str())));
    serde_json::from_value(fields.into()).unwrap_or(read)
}

pub(crate) fn fields(record: &impl Serialize) -> Map<String, Value> {
    match json!(record) {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}
