//! What the model is shown: the last two turns, and samples of how the player writes.

use footlight_sdk::models::Message;
use footlight_sdk::room::Room;
use footlight_sdk::story::{self, Seat, Seating};
use footlight_sdk::{ActionKind, Body, Entry, Result, templates};
use serde::Serialize;

/// Sizes are in bytes, which follow tokens across scripts better than characters do.
const STORY_BYTES: usize = 3_200;
const SAMPLE_BYTES: usize = 160;
/// What a line costs beyond its words, so that many short ones cannot overrun.
const LINE_BYTES: usize = 12;
/// What the host adds to describe the answer.
const SCHEMA_TOKENS: u32 = 150;
const TURNS: usize = 2;
const SAMPLES: usize = 3;
/// How far back samples are looked for.
const ENTRIES: u32 = 24;

#[derive(Serialize)]
struct Variables<'a> {
    locale: &'a str,
    player: &'a str,
    /// Whether a plain line is a direction, as it is for an author too.
    host: bool,
    author: bool,
    place: Option<&'a str>,
    present: Vec<&'a str>,
    lines: Vec<Line<'a>>,
    samples: Vec<&'a str>,
}

#[derive(Serialize)]
struct Line<'a> {
    kind: &'static str,
    speaker: Option<&'a str>,
    text: &'a str,
}

pub fn messages(seating: &Seating, mut room: Room) -> Result<[Message; 2]> {
    let (world, scene) = (story::get_world()?, story::current_scene()?);
    let entries = story::last_entries(ENTRIES)?;
    let author = seating.seat == Seat::Author;
    let host = author || seating.seat == Seat::Host;
    let mut variables = Variables {
        locale: &world.locale,
        player: &seating.current.name,
        host,
        author,
        place: scene.place.as_deref(),
        present: scene.present.iter().map(|p| p.name.as_str()).collect(),
        lines: Vec::new(),
        samples: samples(
            &entries,
            if host {
                ActionKind::Direct
            } else {
                ActionKind::Do
            },
        ),
    };
    let instructions = templates::render("instructions", &variables)?;
    room.spend(&instructions);
    room.spend(&templates::render("story", &variables)?);
    room.0 = room.0.saturating_sub(SCHEMA_TOKENS);
    variables.lines = ending(last_turns(&entries).iter().flat_map(lines).collect(), room);
    Ok([
        Message::System(instructions),
        Message::User(templates::render("story", &variables)?),
    ])
}

fn last_turns(entries: &[Entry]) -> &[Entry] {
    let replies = (0..entries.len()).filter(|&i| entries[i].is_reply());
    &entries[replies.rev().nth(TURNS).map_or(0, |earlier| earlier + 1)..]
}

fn lines(entry: &Entry) -> Vec<Line<'_>> {
    match &entry.body {
        Body::Action(action) => vec![Line {
            kind: action.kind.name(),
            speaker: Some(&action.actor.name),
            text: &action.text,
        }],
        Body::Reply(segments) => {
            let worded = segments.iter().filter(|segment| !segment.text.is_empty());
            let lines = worded.map(|segment| Line {
                kind: segment.kind.name(),
                speaker: segment.speaker.as_deref(),
                text: &segment.text,
            });
            lines.collect()
        }
    }
}

/// As much as fits, counting back from the end, where the choice is.
fn ending(lines: Vec<Line>, mut tokens: Room) -> Vec<Line> {
    let (mut kept, mut room) = (Vec::new(), STORY_BYTES);
    for line in lines.into_iter().rev() {
        room = room.saturating_sub(LINE_BYTES + line.speaker.map_or(0, str::len));
        let start = line.text.len().saturating_sub(room);
        let text = &line.text[line.text.ceil_char_boundary(start)..];
        let Some(text) = tokens.end(text, u32::MAX).filter(|text| !text.is_empty()) else {
            break;
        };
        room -= text.len();
        kept.push(Line { text, ..line });
    }
    kept.reverse();
    kept
}

/// Newest first. Only the kind that a suggestion will be sent as shows how one should read.
fn samples(entries: &[Entry], kind: ActionKind) -> Vec<&str> {
    let typed = entries.iter().rev().filter_map(|entry| match &entry.body {
        Body::Action(action) if action.kind == kind => Some(&action.text),
        _ => None,
    });
    let clipped = typed.map(|text| &text[..text.floor_char_boundary(SAMPLE_BYTES)]);
    clipped.take(SAMPLES).collect()
}
