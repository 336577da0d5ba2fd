//! Between the story's types and the contract's.

use footlight_story::{self as domain, State};

use crate::bindings::footlight::plugin::chapters::Chapter;
use crate::bindings::footlight::plugin::lore::{
    Activation, Kind, Logic, Position, Source, Trigger,
};
use crate::bindings::footlight::plugin::stats::Holders;
use crate::contract::story::{Badge, BadgeTone, Milestone, Seat, ThreadKind, ThreadStatus};
use crate::contract::{Action, ActionKind, Body, Cues, Entry, Person, Scene, Segment, SegmentKind};

/// Two enums with the same cases convert both ways.
macro_rules! same_cases {
    ($name:ident: $($case:ident),+) => {
        same_cases!($name = $name: $($case),+);
    };
    ($name:ident = $domain:ident: $($case:ident),+) => {
        impl From<domain::$domain> for $name {
            fn from(value: domain::$domain) -> Self {
                match value { $(domain::$domain::$case => Self::$case),+ }
            }
        }

        impl From<$name> for domain::$domain {
            fn from(value: $name) -> Self {
                match value { $($name::$case => Self::$case),+ }
            }
        }
    };
}

same_cases!(ActionKind: Do, Say, Think, Direct, Write);
same_cases!(Seat: Player, Host, Spectator, Author);
same_cases!(BadgeTone: Plain, Gain, Loss);
same_cases!(Holders: Players, Cast, Everyone, Story);
same_cases!(SegmentKind: Narration, Dialogue, Action);
same_cases!(ThreadKind: Quest, Revelation, PlotPoint);
same_cases!(ThreadStatus: Active, Completed, Failed);
same_cases!(Kind = LoreKind: Other, Character, Place, Item, Faction, Concept, Event);
same_cases!(Logic = KeyLogic: Any, NotAll, NotAny, All);
same_cases!(Source = ScanSource: Player, Cast, Setting);
same_cases!(Trigger: Reply, Continuation);
same_cases!(Position = LorePosition:
    BeforeCharacters, AfterCharacters, BeforeExamples, AfterExamples, BeforeNote, AfterNote, InChat,
    Outlet
);

/// Two records with the same fields convert both ways, given how to convert those that differ.
macro_rules! same_fields {
    ($name:ident: $($field:ident),+ $(; $($other:ident = $convert:expr),+)?) => {
        same_fields!(domain::$name => $name: $($field),+; $($($other = $convert),+)?);
        same_fields!($name => domain::$name: $($field),+; $($($other = $convert),+)?);
    };
    ($from:ty => $to:ty: $($field:ident),+; $($other:ident = $convert:expr),*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Self { $($field: value.$field,)+ $($other: $convert(value.$other),)* }
            }
        }
    };
}

same_fields!(Badge: text; tone = Into::into);
same_fields!(Milestone: text, done);
same_fields!(Chapter: start, end, title, summary, keywords, characters, places, threads, time);
same_fields!(Activation:
    enabled, constant, keys, secondary_keys, plurals, case_sensitive, whole_words, scan_depth,
    only_with, never_with, probability, exclude_recursion, prevent_recursion, recursion_level,
    groups, group_override, group_weight, group_scoring, sticky, cooldown, delay, ignore_budget;
    logic = Into::into, sources = each, triggers = |triggers: Option<_>| triggers.map(each)
);

pub(crate) fn each<T, U: From<T>>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(U::from).collect()
}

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
                domain::Body::Reply(reply) => Body::Reply(
                    reply
                        .into_attributed()
                        .into_iter()
                        .map(Into::into)
                        .collect(),
                ),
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
