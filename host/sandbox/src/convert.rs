//! Between the story's types and the contract's.

use footlight_story::{self as domain, State};

use crate::contract::story::{Seat, ThreadStatus};
use crate::contract::{Action, ActionKind, Body, Cues, Entry, Person, Scene, Segment, SegmentKind};

/// Two enums with the same cases convert both ways.
macro_rules! same_cases {
    ($name:ident: $($case:ident),+) => {
        impl From<domain::$name> for $name {
            fn from(value: domain::$name) -> Self {
                match value { $(domain::$name::$case => Self::$case),+ }
            }
        }

        impl From<$name> for domain::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$case => Self::$case),+ }
            }
        }
    };
}

same_cases!(ActionKind: Do, Say, Think, Direct);
same_cases!(Seat: Player, Host, Spectator);
same_cases!(SegmentKind: Narration, Dialogue, Action);
same_cases!(ThreadStatus: Active, Completed, Failed);

impl From<domain::Person> for Person {
    fn from(person: domain::Person) -> Self {
        Self {
            id: person.id.0,
            name: person.name,
        }
    }
}

impl From<domain::Scene> for Scene {
    fn from(scene: domain::Scene) -> Self {
        Self {
            place: scene.place,
            mood: scene.mood,
            time: scene.time,
            present: scene.present.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<domain::Action> for Action {
    fn from(action: domain::Action) -> Self {
        Self {
            actor: action.actor.into(),
            kind: action.kind.into(),
            text: action.text,
            attachment: None,
        }
    }
}

impl From<domain::Segment> for Segment {
    fn from(segment: domain::Segment) -> Self {
        let names = |people: Vec<domain::Person>| people.into_iter().map(|p| p.name).collect();
        Self {
            kind: segment.kind.into(),
            speaker: segment.speaker.map(|speaker| speaker.name),
            text: segment.text,
            cues: Cues {
                place: segment.cues.place,
                mood: segment.cues.mood,
                present: segment.cues.present.map(names),
            },
        }
    }
}

impl From<domain::Entry> for Entry {
    fn from(entry: domain::Entry) -> Self {
        Self {
            position: entry.position,
            body: match entry.body {
                domain::Body::Action(action) => Body::Action(action.into()),
                domain::Body::Reply(reply) => {
                    Body::Reply(reply.segments.into_iter().map(Into::into).collect())
                }
            },
            scene: entry.scene.into(),
            tokens: entry.tokens,
        }
    }
}

impl Segment {
    /// The segment with its names matched to characters. What cannot be a name is left out.
    pub fn resolve(self, state: &State) -> domain::Segment {
        let person = |name: String| Some(state.person(&domain::clip_name(&name)?));
        let people = |names: Vec<String>| {
            let names = names.into_iter().take(domain::limits::PRESENT);
            names.filter_map(person).collect()
        };
        domain::Segment {
            kind: self.kind.into(),
            speaker: self.speaker.and_then(person),
            text: self.text,
            cues: domain::Cues {
                place: self.cues.place.as_deref().and_then(domain::clip_name),
                mood: self.cues.mood.as_deref().and_then(domain::clip_name),
                present: self.cues.present.map(people),
            },
        }
    }
}
