//! Play state as a set of fields, each holding the last value written on the path.

use std::sync::Arc;

use imbl::OrdMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::name::{self, Named};
use crate::{
    Character, CharacterSheet, Item, Lookup, Person, Place, PluginId, RecordId, Refusal, Scene,
    Stat, StatValue, Thread,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Table {
    Character,
    Place,
    Item,
    Thread,
    Scene,
    /// A record for each character and one for the story, with a field for each stat.
    Stat,
    /// Which lore's secrets have come out.
    Lore,
    /// What play has laid over each lore entry.
    LoreLayer,
    /// What `{{setvar}}` has set, by name.
    Variable,
    /// The host's own record of where the prompt's history begins.
    Prompt,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Shared(Table),
    Plugin(Owner),
    /// Shared too, but a long story has too many to hold in memory.
    Chapters,
    Badges,
    Illustrations,
}

/// Whose own data something is. What a plugin keeps while it plays a character is apart from the
/// rest of its data, so that nothing it learns elsewhere can reach that character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub plugin: PluginId,
    /// Empty unless it is playing one.
    pub character: RecordId,
}

impl Owner {
    /// A plugin's tags are kept beside its data, under a name that no character's id can be.
    pub const TAGS: &str = "# tags";
}

/// One field of one record.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub space: Space,
    pub record: String,
    pub field: String,
}

impl Key {
    pub fn shared(table: Table, record: &str, field: &str) -> Self {
        Self {
            space: Space::Shared(table),
            record: record.to_owned(),
            field: field.to_owned(),
        }
    }

    /// Whether it is of a badge, an illustration or a tag of the entry at this position.
    pub(crate) fn is_of_entry(&self, position: u32) -> bool {
        let is_by_entry = match &self.space {
            Space::Badges | Space::Illustrations => true,
            Space::Plugin(owner) => owner.character.0 == Owner::TAGS,
            Space::Shared(_) | Space::Chapters => false,
        };
        is_by_entry && self.record.starts_with(&crate::Badge::prefix(position))
    }

    /// A value in a space that stays on disk.
    pub fn stored(space: &Space, key: &str) -> Self {
        Self {
            space: space.clone(),
            record: key.to_owned(),
            field: String::new(),
        }
    }
}

/// Which end of a range of keys is read first.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
}

/// The result of an operation on one field. Null clears it.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub key: Key,
    pub value: Value,
}

impl Write {
    /// The words of a plugin's value that can be searched for.
    pub fn searchable(&self) -> Option<&str> {
        let is_own = matches!(self.key.space, Space::Plugin(_));
        self.value.get("searchable").filter(|_| is_own)?.as_str()
    }
}

/// A value in a plugin's own data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub value: String,
    /// The version of the plugin that wrote it, so that an update can convert it.
    pub version: String,
    /// The words that it can be searched for by.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub searchable: String,
}

pub(crate) type Fields = Map<String, Value>;

/// Shared state at one turn. Clones are cheap. Plugins' own data can be large, and stays on disk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    sheets: Arc<[CharacterSheet]>,
    stats: Arc<[Stat]>,
    records: OrdMap<(Table, String), Arc<Fields>>,
}

/// Enough of a record to find it by name.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Label {
    pub id: RecordId,
    pub name: String,
    pub aliases: Vec<String>,
}

impl Named for Label {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl State {
    pub fn new(sheets: Arc<[CharacterSheet]>) -> Self {
        Self {
            sheets,
            ..Self::default()
        }
    }

    /// With the stats that the world defines.
    pub fn with_stats(self, stats: &[Stat]) -> Self {
        let stats = stats.into();
        Self { stats, ..self }
    }

    pub fn all_stats(&self) -> &[Stat] {
        &self.stats
    }

    /// A character's stats, or with `None` the story's, and their values.
    pub fn stats(&self, holder: Option<&Character>) -> Vec<(&Stat, StatValue)> {
        let id = holder
            .map(|character| character.id.clone())
            .unwrap_or_default();
        let (played, sheet) = (self.fields(Table::Stat, &id.0), self.sheet(&id));
        let value = |stat: &Stat| {
            let played =
                played.and_then(|fields| StatValue::deserialize(fields.get(&stat.name)?).ok());
            let written = || sheet?.stats.get(&stat.name).cloned();
            played
                .or_else(written)
                .unwrap_or_else(|| stat.default.clone())
        };
        let held = self.stats.iter().filter(|stat| stat.is_held_by(holder));
        held.map(|stat| (stat, value(stat))).collect()
    }

    /// Whom a name means, where no name means the story as a whole.
    pub fn stat_holder(&self, name: Option<&str>) -> Result<Option<Character>, Refusal> {
        let find = |name: &str| match self.find_character(name) {
            Lookup::Found(character) => Ok(character),
            Lookup::Missing(_) => Err(Refusal::Unknown(name.to_owned())),
            Lookup::Ambiguous(candidates) => Err(Refusal::Ambiguous {
                name: name.to_owned(),
                candidates,
            }),
        };
        name.map(find).transpose()
    }

    pub fn apply(&mut self, write: &Write) {
        let Space::Shared(table) = write.key.space else {
            return;
        };
        let record = (table, write.key.record.clone());
        let fields = Arc::make_mut(self.records.entry(record.clone()).or_default());
        if write.value.is_null() {
            fields.remove(&write.key.field);
        } else {
            fields.insert(write.key.field.clone(), write.value.clone());
        }
        if fields.is_empty() {
            self.records.remove(&record);
        }
    }

    pub fn characters(&self) -> Vec<Character> {
        let played = self.all::<Character>(Table::Character);
        let newcomers = played.into_iter().filter(|c| self.sheet(&c.id).is_none());
        self.sheets
            .iter()
            .map(|sheet| self.with_sheet(sheet))
            .chain(newcomers)
            .collect()
    }

    pub fn places(&self) -> Vec<Place> {
        self.all(Table::Place)
    }

    pub fn items(&self) -> Vec<Item> {
        self.all(Table::Item)
    }

    pub fn threads(&self) -> Vec<Thread> {
        self.all(Table::Thread)
    }

    /// The scene, with everyone under the name that they have now.
    pub fn scene(&self) -> Scene {
        let mut scene: Scene = self.record(Table::Scene, "").unwrap_or_default();
        for person in &mut scene.present {
            if let Some(sheet) = self.sheet(&person.id) {
                person.name.clone_from(&sheet.name);
            }
        }
        scene
    }

    /// Whether a lore entry's secrets have come out.
    pub fn is_revealed(&self, lore: &RecordId) -> bool {
        self.fields(Table::Lore, &lore.0).is_some()
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.fields(Table::Variable, name)?.get("value")?.as_str()
    }

    /// The state as an actor may know it: the scene, and that character's public profile.
    pub fn known_to(&self, character: &RecordId) -> Self {
        let own = self.characters().into_iter().filter(|c| c.id == *character);
        let profile = |own: Character| CharacterSheet {
            id: own.id,
            name: own.name,
            aliases: own.aliases,
            title: own.title,
            description: own.description,
            voice: own.voice,
            ..CharacterSheet::default()
        };
        let mut known = Self::new(own.map(profile).collect());
        let scene = (Table::Scene, String::new());
        known.records.extend(
            self.records
                .get(&scene)
                .map(|fields| (scene, fields.clone())),
        );
        known
    }

    pub fn find_place(&self, name: &str) -> Option<Place> {
        match name::exact(&self.labels(Table::Place), name).as_slice() {
            [label] => self.record(Table::Place, &label.id.0),
            _ => None,
        }
    }

    pub fn find_character(&self, name: &str) -> Lookup<Character> {
        let labels = self.labels(Table::Character);
        match name::exact(&labels, name).as_slice() {
            [] => Lookup::Missing(name::closest(&labels, name)),
            [label] => Lookup::Found(match self.sheet(&label.id) {
                Some(sheet) => self.with_sheet(sheet),
                None => self
                    .record(Table::Character, &label.id.0)
                    .unwrap_or_default(),
            }),
            several => Lookup::Ambiguous(several.iter().map(|l| l.name.clone()).collect()),
        }
    }

    /// Whom a name means. One that matches nobody, or several, stays as it was written.
    pub fn person(&self, name: &str) -> Person {
        match name::exact(&self.labels(Table::Character), name).as_slice() {
            [label] => Person {
                id: label.id.clone(),
                name: label.name.clone(),
            },
            _ => Person {
                id: RecordId::from_name(name),
                name: name.trim().to_owned(),
            },
        }
    }

    /// One record, if any of its fields is set.
    pub fn record<T: DeserializeOwned>(&self, table: Table, id: &str) -> Option<T> {
        decode(id, self.fields(table, id)?)
    }

    pub(crate) fn fields(&self, table: Table, id: &str) -> Option<&Fields> {
        self.records.get(&(table, id.to_owned())).map(Arc::as_ref)
    }

    pub fn sheet(&self, id: &RecordId) -> Option<&CharacterSheet> {
        self.sheets.iter().find(|sheet| sheet.id == *id)
    }

    pub(crate) fn labels(&self, table: Table) -> Vec<Label> {
        if table != Table::Character {
            return self.all(table);
        }
        let label = |c: Character| Label {
            id: c.id,
            name: c.name,
            aliases: c.aliases,
        };
        self.characters().into_iter().map(label).collect()
    }

    /// Whether a table has the same records in another state.
    pub fn has_same(&self, table: Table, other: &Self) -> bool {
        self.records.ptr_eq(&other.records) || self.table(table).eq(other.table(table))
    }

    pub(crate) fn table(&self, table: Table) -> impl Iterator<Item = (&String, &Arc<Fields>)> {
        self.records
            .range((table, String::new())..)
            .take_while(move |((of, _), _)| *of == table)
            .map(|((_, id), fields)| (id, fields))
    }

    /// A record exists while it has a name.
    fn all<T: DeserializeOwned>(&self, table: Table) -> Vec<T> {
        self.table(table)
            .filter(|(_, fields)| fields.contains_key("name"))
            .filter_map(|(id, fields)| decode(id, fields))
            .collect()
    }

    fn with_sheet(&self, sheet: &CharacterSheet) -> Character {
        let mut played: Character = self
            .record(Table::Character, &sheet.id.0)
            .unwrap_or_default();
        played.aliases.retain(|a| !sheet.aliases.contains(a));
        Character {
            id: sheet.id.clone(),
            name: sheet.name.clone(),
            aliases: [sheet.aliases.clone(), played.aliases].concat(),
            title: sheet.title.clone(),
            description: sheet.description.clone(),
            voice: sheet.voice.clone(),
            secret: sheet.secret.clone(),
            player: sheet.player,
            portrait: played.portrait.take().or_else(|| sheet.portrait.clone()),
            authored: true,
            ..played
        }
    }
}

fn decode<T: DeserializeOwned>(id: &str, fields: &Fields) -> Option<T> {
    let mut fields = fields.clone();
    fields.insert("id".to_owned(), id.into());
    serde_json::from_value(Value::Object(fields)).ok()
}
