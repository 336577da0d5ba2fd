//! One field of shared state: reading it, and staging a value for it as a batch of its own.

use footlight_sdk::stage::{self, ItemChange, Operation};
use footlight_sdk::story::{Milestone, ThreadKind, ThreadStatus};
use footlight_sdk::{Error, Result, lore, stats};
use serde::{Deserialize, Serialize};

use crate::operations::{existence, person_change, place_change, scene_change, thread_change};
use crate::steps::Step;
use crate::world::{Kind, World};

/// Records are given by the names that they have in shared state.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Exists(Kind, String),
    Person(String, PersonField),
    Present(String),
    Place(String, PlaceField),
    Item(String, ItemField),
    Thread(String, ThreadField),
    /// Of a character, or of the story.
    Stat(Option<String>, String),
    Setting,
    Time,
    /// By the lore entry's id.
    Revealed(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PersonField {
    Aliases,
    Title,
    Description,
    Status,
    Disposition,
    Relationship,
    Looks,
}

impl PersonField {
    /// Those that are text, as answers and forms name them, with the characters that a model gets.
    pub const TEXTS: [(Self, &str, usize); 6] = [
        (Self::Title, "title", 60),
        (Self::Description, "description", 240),
        (Self::Relationship, "relationship", 40),
        (Self::Disposition, "disposition", 100),
        (Self::Status, "status", 100),
        (Self::Looks, "looks", 140),
    ];

    pub fn is_on_sheets(self) -> bool {
        matches!(self, Self::Title | Self::Description)
    }

    pub fn is_about_the_player(self) -> bool {
        matches!(self, Self::Disposition | Self::Relationship)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PlaceField {
    Aliases,
    Description,
    Status,
    Visits,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ItemField {
    Description,
    Quantity,
    Equipped,
    Whereabouts,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ThreadField {
    Description,
    Kind,
    Status,
    Milestones,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// What a field holds when its record does not exist.
    Missing,
    Flag(bool),
    Number(i64),
    Text(String),
    Names(Vec<String>),
    Steps(Vec<Step>),
}

pub const KINDS: [(ThreadKind, &str); 3] = [
    (ThreadKind::Quest, "quest"),
    (ThreadKind::Revelation, "revelation"),
    (ThreadKind::PlotPoint, "plot point"),
];

pub const STATUSES: [(ThreadStatus, &str); 3] = [
    (ThreadStatus::Active, "active"),
    (ThreadStatus::Completed, "completed"),
    (ThreadStatus::Failed, "failed"),
];

/// One of [`KINDS`] or [`STATUSES`].
pub fn named<T: Copy>(cases: [(T, &str); 3], name: &str) -> Result<T> {
    let found = cases.iter().find(|(_, known)| *known == name);
    let [one, two, three] = cases.map(|(_, name)| name);
    let refusal = || Error::refused(format!("Choose {one}, {two} or {three}."));
    found.map(|(case, _)| *case).ok_or_else(refusal)
}

pub fn name_in<T: PartialEq>(cases: [(T, &'static str); 3], case: T) -> &'static str {
    let found = cases.iter().find(|(known, _)| *known == case);
    found.map_or("", |(_, name)| name)
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            _ => 0,
        }
    }

    pub fn is_on(&self) -> bool {
        *self == Self::Flag(true)
    }

    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            _ => String::new(),
        }
    }

    pub fn into_names(self) -> Vec<String> {
        match self {
            Self::Names(names) => names,
            _ => Vec::new(),
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        match self {
            Self::Steps(steps) => steps,
            _ => Vec::new(),
        }
    }
}

impl Slot {
    /// The record that it is part of.
    pub fn record(&self) -> Option<(Kind, &str)> {
        match self {
            Self::Exists(kind, name) => Some((*kind, name)),
            Self::Person(name, _) | Self::Present(name) | Self::Stat(Some(name), _) => {
                Some((Kind::Person, name))
            }
            Self::Place(name, _) => Some((Kind::Place, name)),
            Self::Item(name, _) => Some((Kind::Item, name)),
            Self::Thread(name, _) => Some((Kind::Thread, name)),
            _ => None,
        }
    }

    pub fn read(&self, world: &World) -> Result<Value> {
        let person = |name: &str| {
            world.people[..world.recorded]
                .iter()
                .find(|c| c.name == name)
        };
        let place = |name: &str| world.places.iter().find(|place| place.name == name);
        let item = |name: &str| world.items.iter().find(|item| item.name == name);
        let thread = |name: &str| world.threads.iter().find(|thread| thread.name == name);
        let known = |text: &Option<String>| Some(Value::Text(text.clone().unwrap_or_default()));
        let value = match self {
            Self::Exists(kind, name) => Some(Value::Flag(match kind {
                Kind::Person => person(name).is_some(),
                Kind::Place => place(name).is_some(),
                Kind::Item => item(name).is_some(),
                Kind::Thread => thread(name).is_some(),
            })),
            Self::Person(name, field) => person(name).map(|person| match field {
                PersonField::Aliases => Value::Names(person.aliases.clone()),
                PersonField::Title => Value::text(&person.title),
                PersonField::Description => Value::text(&person.description),
                PersonField::Status => Value::text(&person.status),
                PersonField::Disposition => Value::text(&person.disposition),
                PersonField::Relationship => Value::text(&person.relationship),
                PersonField::Looks => Value::text(&person.looks),
            }),
            Self::Present(name) => Some(Value::Flag(
                world.scene.present.iter().any(|p| p.name == *name),
            )),
            Self::Place(name, field) => place(name).map(|place| match field {
                PlaceField::Aliases => Value::Names(place.aliases.clone()),
                PlaceField::Description => Value::text(&place.description),
                PlaceField::Status => Value::text(&place.status),
                PlaceField::Visits => Value::Number(place.visits.into()),
            }),
            Self::Item(name, field) => item(name).map(|item| match field {
                ItemField::Description => Value::text(&item.description),
                ItemField::Quantity => Value::Number(item.quantity.into()),
                ItemField::Equipped => Value::Flag(item.equipped),
                ItemField::Whereabouts => Value::text(&item.whereabouts),
            }),
            Self::Thread(name, field) => thread(name).map(|thread| match field {
                ThreadField::Description => Value::text(&thread.description),
                ThreadField::Kind => Value::text(name_in(KINDS, thread.kind)),
                ThreadField::Status => Value::text(name_in(STATUSES, thread.status)),
                ThreadField::Milestones => Value::Steps(Step::all_of(thread)),
            }),
            Self::Stat(Some(name), _) if person(name).is_none() => None,
            Self::Stat(holder, name) => {
                let mut held = stats::of(holder.as_deref())?.into_iter();
                let found = held.find(|(stat, _)| stat.name == *name);
                found.map(|(_, value)| match value {
                    stats::Value::Number(number) => Value::Number(number),
                    stats::Value::Text(text) => Value::Text(text),
                })
            }
            Self::Setting => known(&world.scene.place),
            Self::Time => known(&world.scene.time),
            Self::Revealed(id) => {
                let entry = lore::get(std::slice::from_ref(id))?.pop();
                entry.map(|entry| Value::Flag(entry.revealed))
            }
        };
        Ok(value.unwrap_or(Value::Missing))
    }

    pub fn stage(&self, world: &World, value: Value) -> Result<()> {
        let operation = match self {
            Self::Exists(kind, name) => existence(*kind, name, value.is_on()),
            Self::Person(name, field) => {
                let mut change = person_change(name);
                match field {
                    PersonField::Aliases => change.aliases = Some(value.into_names()),
                    PersonField::Title => change.title = Some(value.into_text()),
                    PersonField::Description => change.description = Some(value.into_text()),
                    PersonField::Status => change.status = Some(value.into_text()),
                    PersonField::Disposition => change.disposition = Some(value.into_text()),
                    PersonField::Relationship => change.relationship = Some(value.into_text()),
                    PersonField::Looks => change.looks = Some(value.into_text()),
                }
                Operation::Character(change)
            }
            Self::Present(name) => {
                let names = world.scene.present.iter().map(|p| p.name.clone());
                let others = names.filter(|other| other != name);
                let present = others.chain(value.is_on().then(|| name.clone()));
                scene_change(None, None, Some(present.collect()))
            }
            Self::Place(name, field) => {
                let mut change = place_change(name);
                match field {
                    PlaceField::Aliases => change.aliases = Some(value.into_names()),
                    PlaceField::Description => change.description = Some(value.into_text()),
                    PlaceField::Status => change.status = Some(value.into_text()),
                    PlaceField::Visits => change.visits = value.number().try_into().ok(),
                }
                Operation::Place(change)
            }
            Self::Item(name, field) => {
                let mut change = ItemChange::new(name, 0);
                match field {
                    ItemField::Description => change.description = Some(value.into_text()),
                    ItemField::Quantity => {
                        change.gain = value.number() - self.read(world)?.number()
                    }
                    ItemField::Equipped => change.equipped = Some(value.is_on()),
                    ItemField::Whereabouts => change.whereabouts = Some(value.into_text()),
                }
                Operation::Item(change)
            }
            Self::Thread(name, field) => {
                let mut change = thread_change(name);
                let milestone = |Step { text, done }| Milestone { text, done };
                match field {
                    ThreadField::Description => change.description = Some(value.into_text()),
                    ThreadField::Kind => change.kind = Some(named(KINDS, &value.into_text())?),
                    ThreadField::Status => {
                        change.status = Some(named(STATUSES, &value.into_text())?)
                    }
                    ThreadField::Milestones => {
                        change.milestones =
                            Some(value.into_steps().into_iter().map(milestone).collect())
                    }
                }
                Operation::Thread(change)
            }
            Self::Setting => scene_change(Some(value.into_text()), None, None),
            Self::Time => scene_change(None, Some(value.into_text()), None),
            Self::Stat(holder, name) => {
                let value = match value {
                    Value::Number(number) => stats::Value::Number(number),
                    other => stats::Value::Text(other.into_text()),
                };
                return stats::set(holder.as_deref(), name, &value);
            }
            Self::Revealed(id) => return lore::set_revealed(id, value.is_on()),
        };
        stage::propose(&[operation])
    }
}
