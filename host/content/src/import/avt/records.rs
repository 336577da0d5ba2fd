//! What the fields of characters, locations, items, story beats and chapters mean here.

use std::collections::HashMap;

use footlight_story::{
    Chapter, Character, Item, Place, RecordId, Thread, ThreadKind, ThreadStatus,
};
use serde_json::Value;

use super::{is_on, words};
use crate::import::loose;

/// Starts the last line of a description.
pub(crate) const TRAITS: &str = "Traits: ";
/// The part of a character's looks that needs no label.
pub(crate) const OTHER_LOOKS: &str = "distinguishing";
pub(crate) const DECEASED: &str = "deceased";
/// Between the start and the end of a chapter's time.
pub(crate) const UNTIL: &str = " – ";

/// Locations' names, by their ids.
pub(crate) type PlaceNames = HashMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Character,
    Location,
    Item,
    Beat,
    Lore,
}

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::Character,
        Self::Location,
        Self::Item,
        Self::Beat,
        Self::Lore,
    ];
    pub const WORLD: [Self; 4] = [Self::Character, Self::Location, Self::Item, Self::Beat];

    pub fn list(self) -> &'static str {
        match self {
            Self::Character => "characters",
            Self::Location => "locations",
            Self::Item => "items",
            Self::Beat => "storyBeats",
            Self::Lore => "lorebookEntries",
        }
    }

    /// The key of a checkpoint's copy.
    pub fn snapshot(self) -> String {
        format!("{}Snapshot", self.list())
    }
}

pub(super) fn name(row: &Value) -> Option<String> {
    loose::name(&row["name"]).or_else(|| loose::name(&row["title"]))
}

fn identity(row: &Value) -> (RecordId, String) {
    let name = name(row).unwrap_or_default();
    (RecordId::from_name(&name), name)
}

pub(super) fn is_protagonist(row: &Value) -> bool {
    words(&row["relationship"]).eq_ignore_ascii_case("self")
}

/// Aventuras tells its narrator of these in every turn, as Footlight does of those present.
pub(super) fn is_active(row: &Value) -> bool {
    matches!(words(&row["status"]).as_str(), "active" | "")
}

pub(crate) fn character(row: &Value) -> Character {
    let (id, name) = identity(row);
    let mut description = words(&row["description"]);
    if let Some(traits) = loose::list(&row["traits"]).filter(|traits| !traits.is_empty()) {
        description = format!("{description}\n{TRAITS}{}", traits.join(", "));
    }
    Character {
        id,
        name,
        description: description.trim_start().to_owned(),
        portrait: row["portrait"].as_str().map(str::to_owned),
        status: match words(&row["status"]).as_str() {
            "active" | "inactive" => String::new(),
            other => other.to_owned(),
        },
        relationship: match is_protagonist(row) {
            true => String::new(),
            false => words(&row["relationship"]),
        },
        looks: looks(&row["visualDescriptors"]),
        ..Character::default()
    }
}

/// Older files have a list of lines such as "Hair: red".
fn looks(descriptors: &Value) -> String {
    let labelled = |(part, value): (&String, &Value)| match words(value) {
        text if text.is_empty() || part == OTHER_LOOKS => text,
        text => format!("{part}: {text}"),
    };
    let mut parts: Vec<String> = match descriptors {
        Value::Object(parts) => parts.iter().map(labelled).collect(),
        Value::Array(lines) => lines.iter().map(words).collect(),
        other => vec![words(other)],
    };
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

pub(crate) fn place(row: &Value) -> Place {
    let (id, name) = identity(row);
    Place {
        id,
        name,
        description: words(&row["description"]),
        picture: row["backdrop"].as_str().map(str::to_owned),
        visits: u32::from(is_on(&row["visited"]) || is_on(&row["current"])),
        ..Place::default()
    }
}

pub(crate) fn item(row: &Value, places: &PlaceNames) -> Item {
    let ((id, name), location) = (identity(row), words(&row["location"]));
    let is = |word: &str| location.eq_ignore_ascii_case(word);
    let (quantity, whereabouts) = match is("inventory") || is("worn") || is("") {
        true => (loose::count(&row["quantity"]).unwrap_or(1), String::new()),
        false => (0, places.get(&location).unwrap_or(&location).clone()),
    };
    Item {
        id,
        name,
        description: words(&row["description"]),
        quantity,
        equipped: quantity > 0 && (is("worn") || is_on(&row["equipped"])),
        whereabouts,
        ..Item::default()
    }
}

pub(crate) fn thread(row: &Value) -> Thread {
    let (id, name) = identity(row);
    Thread {
        id,
        name,
        description: words(&row["description"]),
        kind: thread_kind(&row["type"]),
        status: match words(&row["status"]).as_str() {
            "completed" => ThreadStatus::Completed,
            "failed" => ThreadStatus::Failed,
            _ => ThreadStatus::Active,
        },
        milestones: Vec::new(),
    }
}

pub(crate) fn thread_kind(of_beat: &Value) -> ThreadKind {
    match words(of_beat).as_str() {
        "revelation" => ThreadKind::Revelation,
        "milestone" | "event" | "plot_point" => ThreadKind::PlotPoint,
        _ => ThreadKind::Quest,
    }
}

/// Without its start and end.
pub(crate) fn chapter(row: &Value) -> Chapter {
    let list = |key: &str| loose::list(&row[key]).unwrap_or_default();
    Chapter {
        title: loose::name(&row["title"]).unwrap_or_default(),
        summary: words(&row["summary"]),
        keywords: list("keywords"),
        characters: list("characters"),
        places: list("locations"),
        threads: list("plotThreads"),
        time: match (time(&row["startTime"]), time(&row["endTime"])) {
            (Some(start), Some(end)) if start != end => Some([start, end].join(UNTIL)),
            (start, end) => start.or(end),
        },
        ..Chapter::default()
    }
}

/// Such as "Day 3, 18:40". A clock that has never moved tells no time.
pub(super) fn time(clock: &Value) -> Option<String> {
    let part = |key: &str| u64::from(loose::count(&clock[key]).unwrap_or(0));
    let minutes =
        ((part("years") * 365 + part("days")) * 24 + part("hours")) * 60 + part("minutes");
    let (days, hour, minute) = (minutes / (24 * 60), minutes / 60 % 24, minutes % 60);
    let time = format!("Day {}, {hour:02}:{minute:02}", days % 365 + 1);
    match days / 365 {
        0 => (minutes > 0).then_some(time),
        years => Some(format!("Year {}, {time}", years + 1)),
    }
}
