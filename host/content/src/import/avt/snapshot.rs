//! The world at one point of the story, and the writes that lead from one such point to another.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use footlight_story::{Key, Person, RecordId, Scene, Stat, Table, Write, limits};
use serde_json::{Map, Value, json};

use super::document::{Document, Row};
use super::exact::{self, ExactState};
use super::lines::Lines;
use super::records::{self, Kind, PlaceNames};
use super::{id, is_on, items, stats};

/// The player's name where the file has no protagonist.
const UNNAMED: &str = "You";

type Fields = Map<String, Value>;

/// What reading any row depends on.
pub(super) struct Context {
    pub player: Person,
    pub places: PlaceNames,
    stats: Vec<Stat>,
}

impl Context {
    pub fn new(document: &Document, lines: &Lines, stats: &[Stat]) -> Self {
        let named = |row: &Value| Some((id(&row["id"])?, records::name(row)?));
        let rows = lines.all[lines.active].rows.iter().chain(&document.rows);
        let mut characters = rows.filter(|(kind, _)| *kind == Kind::Character);
        let protagonist = characters
            .find(|(_, row)| records::is_protagonist(row) && records::name(row).is_some())
            .map(|(_, row)| exact::restore(records::character(row), row));
        let (id, name) = protagonist.map_or_else(
            || (RecordId::from_name(UNNAMED), UNNAMED.to_owned()),
            |character| (character.id, character.name),
        );
        Self {
            player: Person { id, name },
            places: document
                .all_rows(Kind::Location)
                .filter_map(named)
                .collect(),
            stats: stats.to_vec(),
        }
    }
}

/// A row, as it is stored here.
pub(super) struct Record {
    pub row: Row,
    pub id: String,
    table: Table,
    name: String,
    fields: Rc<Fields>,
    stats: Rc<Fields>,
}

impl Record {
    pub fn read(source: &Row, context: &Context) -> Option<Rc<Self>> {
        let (kind, row) = source;
        let name = records::name(row)?;
        let (table, record) = match kind {
            Kind::Character => (
                Table::Character,
                json!(exact::restore(records::character(row), row)),
            ),
            Kind::Location => (
                Table::Place,
                json!(exact::restore(records::place(row), row)),
            ),
            Kind::Item => {
                let item = records::item(row, &context.places);
                (Table::Item, json!(exact::restore(item, row)))
            }
            Kind::Beat => (
                Table::Thread,
                json!(exact::restore(records::thread(row), row)),
            ),
            Kind::Lore => return None,
        };
        let mut fields = given(&record);
        fields.shift_remove("id");
        let is_character = *kind == Kind::Character;
        let stats = stats::values(row).filter(|_| is_character);
        Some(Rc::new(Self {
            id: id(&record["id"]).unwrap_or_else(|| name.clone()),
            fields: Rc::new(fields),
            stats: Rc::new(stats::admit(stats, &context.stats)),
            row: source.clone(),
            table,
            name,
        }))
    }
}

/// The fields that say something. The rest are left unwritten.
fn given(record: &impl serde::Serialize) -> Fields {
    let mut fields = exact::fields(record);
    let is_empty_list = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
    fields.retain(|_, value| {
        !(value.is_null() || *value == "" || *value == false || is_empty_list(value))
    });
    fields
}

/// Clones share all but the scene.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub scene: Scene,
    records: Rc<Vec<Rc<Record>>>,
    tables: Rc<BTreeMap<(Table, String), Rc<Fields>>>,
}

impl Snapshot {
    /// `source` is the record of the line or the checkpoint.
    pub fn read(rows: &[Row], source: &Value, time: Option<String>, context: &Context) -> Self {
        let records = rows.iter().filter_map(|row| Record::read(row, context));
        let mut snapshot = Self::of(records.collect(), time, context);
        let exact: ExactState = exact::of(source);
        if let Some(mut scene) = exact.scene {
            scene.present.truncate(limits::PRESENT);
            snapshot.scene = scene;
        }
        let tables = Rc::make_mut(&mut snapshot.tables);
        let stats = exact
            .stats
            .into_iter()
            .map(|(name, value)| (name, json!(value)));
        let stats = Rc::new(stats::admit(stats, &context.stats));
        tables.insert((Table::Stat, String::new()), stats);
        for lore in exact.revealed {
            let revealed = given(&json!({"revealed": true}));
            tables.insert((Table::Lore, lore.0), Rc::new(revealed));
        }
        snapshot
    }

    fn of(records: Vec<Rc<Record>>, time: Option<String>, context: &Context) -> Self {
        let mut scene = Scene {
            time,
            ..Scene::default()
        };
        let characters = || records.iter().filter(|one| one.table == Table::Character);
        let player = &context.player.id.0;
        // The protagonist may have had another name at this point, or on this branch.
        let protagonist = characters()
            .filter(|one| one.id == *player || records::is_protagonist(&one.row.1))
            .min_by_key(|one| (one.id != *player, !records::is_protagonist(&one.row.1)));
        let mut taken = BTreeMap::from([((Table::Character, player.clone()), 1)]);
        let mut tables = BTreeMap::new();
        for record in &records {
            let is_player = protagonist.is_some_and(|one| Rc::ptr_eq(one, record));
            let namesakes = taken.entry((record.table, record.id.clone()));
            let id = match is_player {
                true => player.clone(),
                // No name gives an id with a space in it, so this one is free.
                false => match *namesakes.and_modify(|count| *count += 1).or_insert(1) {
                    1 => record.id.clone(),
                    count => format!("{} {count}", record.id),
                },
            };
            let (name, row) = (record.name.clone(), &*record.row.1);
            match record.table {
                Table::Place if is_on(&row["current"]) => scene.place = Some(name),
                Table::Character if !is_player && records::is_active(row) => {
                    let id = RecordId(id.clone());
                    scene.present.push(Person { id, name });
                }
                _ => {}
            }
            if !record.stats.is_empty() {
                tables.insert((Table::Stat, id.clone()), record.stats.clone());
            }
            tables.insert((record.table, id), record.fields.clone());
        }
        scene.present.truncate(limits::PRESENT);
        Self {
            scene,
            records: Rc::new(records),
            tables: Rc::new(tables),
        }
    }

    /// The world before an entry, from the entry's `worldStateDelta`.
    pub fn undo(&self, delta: &Value, context: &Context) -> Self {
        let earlier = &delta["previousState"];
        let created = delta["createdEntities"].as_object().into_iter().flatten();
        let created = created.flat_map(|(_, ids)| items(ids)).filter_map(id);
        let created: HashSet<String> = created.collect();
        let changed = Kind::WORLD
            .iter()
            .flat_map(|kind| items(&earlier[kind.list()]));
        let changed: HashMap<String, &Value> =
            (changed.filter_map(|row| Some((id(&row["id"])?, row)))).collect();
        let place = earlier.get("currentLocationId").map(id);

        let records = self.records.iter().filter_map(|record| {
            let (kind, row) = &record.row;
            let ids = Vec::from_iter(["id", "overridesId"].iter().filter_map(|key| id(&row[key])));
            if ids.iter().any(|id| created.contains(id)) {
                return None;
            }
            let old = ids.iter().find_map(|id| changed.get(id)?.as_object());
            let mut old = old.cloned().unwrap_or_default();
            if let (Kind::Location, Some(place)) = (kind, &place) {
                let was_current = place.as_ref().is_some_and(|place| ids.contains(place));
                if was_current != is_on(&row["current"]) {
                    old.insert("current".to_owned(), was_current.into());
                }
            }
            if old.is_empty() {
                return Some(record.clone());
            }
            let mut fields = row.as_object().cloned().unwrap_or_default();
            fields.extend(old);
            Record::read(&(*kind, Rc::new(fields.into())), context)
        });
        let time = match earlier.get("timeTracker") {
            Some(clock) => records::time(clock),
            None => self.scene.time.clone(),
        };
        Self::of(records.collect(), time, context)
    }

    pub fn writes_to(&self, after: &Self) -> Vec<Write> {
        let (mut writes, nothing) = (Vec::new(), Fields::new());
        let mut compare = |table: Table, id: &str, old: &Fields, new: &Fields| {
            let changed = new
                .iter()
                .filter(|(key, value)| old.get(*key) != Some(value));
            let cleared = old.keys().filter(|key| !new.contains_key(*key));
            let fields = changed.chain(cleared.map(|key| (key, &Value::Null)));
            writes.extend(fields.map(|(field, value)| Write {
                key: Key::shared(table, id, field),
                value: value.clone(),
            }));
        };
        if self.scene != after.scene {
            compare(Table::Scene, "", &given(&self.scene), &given(&after.scene));
        }
        if !Rc::ptr_eq(&self.tables, &after.tables) {
            for (key, new) in after.tables.iter() {
                match self.tables.get(key) {
                    Some(old) if Rc::ptr_eq(old, new) => {}
                    old => compare(key.0, &key.1, old.map_or(&nothing, Rc::as_ref), new),
                }
            }
            let gone = self.tables.iter();
            for (key, old) in gone.filter(|(key, _)| !after.tables.contains_key(key)) {
                compare(key.0, &key.1, old, &nothing);
            }
        }
        writes
    }
}
