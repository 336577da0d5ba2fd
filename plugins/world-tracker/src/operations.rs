//! Operations that change nothing but what is filled in.

use footlight_sdk::stage::{
    CharacterChange, ItemChange, Operation, PlaceChange, SceneChange, ThreadChange,
};

use crate::world::Kind;

pub fn existence(kind: Kind, name: &str, exists: bool) -> Operation {
    match (kind, exists) {
        (Kind::Person, true) => Operation::Character(person_change(name)),
        (Kind::Place, true) => Operation::Place(place_change(name)),
        (Kind::Item, true) => Operation::Item(ItemChange::new(name, 0)),
        (Kind::Thread, true) => Operation::Thread(thread_change(name)),
        (Kind::Person, false) => Operation::RemoveCharacter(name.to_owned()),
        (Kind::Place, false) => Operation::RemovePlace(name.to_owned()),
        (Kind::Item, false) => Operation::RemoveItem(name.to_owned()),
        (Kind::Thread, false) => Operation::RemoveThread(name.to_owned()),
    }
}

pub fn person_change(name: &str) -> CharacterChange {
    CharacterChange {
        name: name.to_owned(),
        aliases: None,
        title: None,
        description: None,
        status: None,
        disposition: None,
        relationship: None,
        looks: None,
    }
}

pub fn place_change(name: &str) -> PlaceChange {
    PlaceChange {
        name: name.to_owned(),
        aliases: None,
        description: None,
        status: None,
        visits: None,
    }
}

pub fn thread_change(name: &str) -> ThreadChange {
    ThreadChange {
        name: name.to_owned(),
        description: None,
        kind: None,
        status: None,
        milestones: None,
    }
}

pub fn scene_change(
    place: Option<String>,
    time: Option<String>,
    present: Option<Vec<String>>,
) -> Operation {
    Operation::Scene(SceneChange {
        place,
        mood: None,
        time,
        present,
    })
}
