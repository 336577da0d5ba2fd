//! Shared state as the tracker reads it.

use std::collections::BTreeMap;

use footlight_sdk::story::{self, Character, Item, Place, Thread, ThreadStatus};
use footlight_sdk::{Person, Result, Scene};
use serde::{Deserialize, Serialize};

use crate::names::{self, Match, Named, Text};
use crate::steps;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Person,
    Place,
    Item,
    Thread,
}

#[derive(Clone, Copy)]
pub enum Record<'a> {
    Person(&'a Character),
    Place(&'a Place),
    Item(&'a Item),
    Thread(&'a Thread),
}

pub struct World {
    pub scene: Scene,
    /// With those whom only a cue has named.
    pub people: Vec<Character>,
    /// How many of `people` have a record. They come first.
    pub recorded: usize,
    pub places: Vec<Place>,
    pub items: Vec<Item>,
    pub threads: Vec<Thread>,
}

impl World {
    pub fn load() -> Result<Self> {
        let mut world = Self {
            scene: story::current_scene()?,
            people: Vec::new(),
            recorded: 0,
            places: Vec::new(),
            items: Vec::new(),
            threads: Vec::new(),
        };
        for kind in [Kind::Person, Kind::Place, Kind::Item, Kind::Thread] {
            world.reload(kind)?;
        }
        Ok(world)
    }

    /// People are read with the scene.
    pub fn reload(&mut self, kind: Kind) -> Result<()> {
        match kind {
            Kind::Person => {
                self.scene = story::current_scene()?;
                self.people = story::all(story::characters)?;
                self.recorded = self.people.len();
                self.recognise_those_present();
            }
            Kind::Place => self.places = story::all(story::places)?,
            Kind::Item => self.items = story::all(story::items)?,
            Kind::Thread => self.threads = steps::threads()?,
        }
        Ok(())
    }

    /// A cue may call someone by a short form, or name someone who has no record.
    fn recognise_those_present(&mut self) {
        for person in &mut self.scene.present {
            if self.people.iter().any(|known| known.id == person.id) {
                continue;
            }
            match names::resolve(&self.people[..self.recorded], &person.name) {
                Match::One(known) => {
                    (person.id, person.name) = (known.id.clone(), known.name.clone())
                }
                _ => self.people.push(unrecorded(person)),
            }
        }
    }

    pub fn is_present(&self, character: &Character) -> bool {
        character.player || self.scene.present.iter().any(|p| p.id == character.id)
    }

    /// Everyone in the scene but the player's characters.
    pub fn company(&self) -> impl Iterator<Item = &Character> {
        self.people
            .iter()
            .filter(|c| !c.player && self.is_present(c))
    }

    pub fn players(&self) -> impl Iterator<Item = &Character> {
        self.people.iter().filter(|character| character.player)
    }

    pub fn has_picture(&self, kind: Kind, name: &str) -> bool {
        match kind {
            Kind::Person => (self.people.iter()).any(|it| it.name == name && it.portrait.is_some()),
            Kind::Place => (self.places.iter()).any(|it| it.name == name && it.picture.is_some()),
            Kind::Item | Kind::Thread => false,
        }
    }

    pub fn here(&self) -> Option<&Place> {
        names::resolve(&self.places, self.scene.place.as_deref()?).one()
    }

    /// Every record, and whether it is part of the present: here, carried or active.
    pub fn records(&self) -> impl Iterator<Item = (Record<'_>, bool)> {
        let here = self.here().map(|place| &place.id);
        let is_active = |thread: &Thread| thread.status == ThreadStatus::Active;
        let people = self.people.iter();
        (people.map(|c| (Record::Person(c), self.is_present(c))))
            .chain((self.places.iter()).map(move |p| (Record::Place(p), Some(&p.id) == here)))
            .chain(self.items.iter().map(|i| (Record::Item(i), i.is_carried())))
            .chain((self.threads.iter()).map(move |t| (Record::Thread(t), is_active(t))))
    }
}

impl<'a> Record<'a> {
    pub fn kind(self) -> Kind {
        match self {
            Self::Person(_) => Kind::Person,
            Self::Place(_) => Kind::Place,
            Self::Item(_) => Kind::Item,
            Self::Thread(_) => Kind::Thread,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Person(character) => &character.name,
            Self::Place(place) => &place.name,
            Self::Item(item) => &item.name,
            Self::Thread(thread) => &thread.name,
        }
    }
}

/// Tells which texts name a record.
pub struct Spotter {
    /// How many people have each word in their name. A word that only one has names them.
    bearers: BTreeMap<String, u32>,
}

impl Spotter {
    pub fn new(world: &World) -> Self {
        let mut bearers = BTreeMap::new();
        for word in world.people.iter().flat_map(|c| names::fold(&c.name)) {
            *bearers.entry(word).or_default() += 1;
        }
        Self { bearers }
    }

    /// The index of the last of the texts that names it.
    pub fn last_in(&self, record: Record, texts: &[Text]) -> Option<usize> {
        let spellings: Vec<Vec<String>> = match record {
            Record::Person(character) => {
                character.spellings().chain(self.parts(character)).collect()
            }
            Record::Place(place) => place.spellings().collect(),
            _ => vec![names::fold(record.name())],
        };
        let has_it = |text: &Text| spellings.iter().any(|name| text.has_words(name));
        texts.iter().rposition(has_it)
    }

    fn parts(&self, character: &Character) -> impl Iterator<Item = Vec<String>> {
        let words = character.name.split_whitespace();
        let proper = words.filter(|word| word.starts_with(char::is_uppercase));
        proper.map(names::fold).filter(|part| {
            matches!(&part[..], [word] if self.bearers.get(word) == Some(&1)
                && word.len() > 2
                && !names::is_filler(word))
        })
    }
}

fn unrecorded(person: &Person) -> Character {
    Character {
        id: person.id.clone(),
        name: person.name.clone(),
        aliases: Vec::new(),
        title: String::new(),
        description: String::new(),
        voice: String::new(),
        secret: String::new(),
        player: false,
        portrait: None,
        authored: false,
        status: String::new(),
        disposition: String::new(),
        relationship: String::new(),
        looks: String::new(),
    }
}
