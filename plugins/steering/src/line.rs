//! "Write for me": the player's next line, in their own manner, for the composer.

use footlight_sdk::models::Finish;
use footlight_sdk::room::Room;
use footlight_sdk::story::{self, Lookup, Quote, Seat, Seating};
use footlight_sdk::text::{clip, one_line};
use footlight_sdk::{ActionKind, Body, Entry, Error, Result, composer};
use serde::Serialize;

use crate::excerpts::{self, Scene};
use crate::model::Model;

/// In tokens. The player is waiting, and a line needs only the last turn or two.
const PROMPT: u32 = 2_000;
const PROFILE: u32 = 150;
const SAMPLE: u32 = 60;
const SAMPLES: usize = 5;
/// How far back samples are looked for.
const ENTRIES: u32 = 24;
/// In characters, and several times what the prompt asks for.
const LONGEST: usize = 1_000;

#[derive(Serialize)]
struct Variables<'a> {
    locale: String,
    player: &'a str,
    directs: bool,
    hint: Option<&'a str>,
    scene: Scene,
    profile: Option<String>,
    samples: Vec<&'a str>,
    entries: Vec<Quote>,
}

pub fn write(hint: &str) -> Result<()> {
    let model = Model::new("line", PROMPT)?;
    model.check_length("hint", hint)?;
    let seating = story::get_seating()?;
    let entries = story::last_entries(ENTRIES)?;
    let mut variables = Variables {
        locale: story::get_world()?.locale,
        player: &seating.current.name,
        directs: seating.seat != Seat::Player,
        hint: Some(hint).filter(|hint| !hint.is_empty()),
        scene: Scene::now()?,
        profile: None,
        samples: Vec::new(),
        entries: Vec::new(),
    };
    let mut room = model.room_after(&variables)?;
    if let Lookup::Found(character) = story::find_character(variables.player)? {
        variables.profile = excerpts::profile(&character, &mut room, PROFILE);
    }
    variables.samples = room.part(model.share(20), |room| samples(&entries, &seating, room));
    variables.entries = excerpts::latest(&entries, &mut room).0;

    let (answer, finish) = model.ask(&variables)?;
    composer::offer(&line(&answer, finish, variables.player)?);
    Ok(())
}

/// Newest first. Only the kind that the line will be sent as shows how it should read.
fn samples<'a>(entries: &'a [Entry], seating: &Seating, room: &mut Room) -> Vec<&'a str> {
    let typed = entries.iter().rev().filter_map(|entry| {
        let Body::Action(action) = &entry.body else {
            return None;
        };
        // An imported action may know its actor by name alone.
        let is_theirs =
            action.actor.id == seating.current.id || action.actor.name == seating.current.name;
        let is_alike = match seating.seat {
            Seat::Player => action.kind == ActionKind::Do && is_theirs,
            _ => action.kind == ActionKind::Direct,
        };
        is_alike.then_some(&action.text)
    });
    let fitted = typed.map_while(|text| room.start(text, SAMPLE));
    fitted.take(SAMPLES).collect()
}

/// The first line that is not an introduction. What follows it is comment, or the narrator's part.
fn line(answer: &str, finish: Finish, player: &str) -> Result<String> {
    let is_worded = |line: &&str| line.contains(char::is_alphanumeric);
    let is_introduction =
        |line: &&str| line.starts_with("```") || line.trim_end_matches('*').ends_with([':', '：']);
    let mut lines = answer.lines().map(str::trim).filter(is_worded);
    let Some(first) = lines.find(|line| !is_introduction(line)) else {
        return Err(Error::Model("The model's answer held no line.".to_owned()));
    };
    let unlabelled = first
        .split_once([':', '：'])
        .filter(|(label, rest)| is_label(label, player) && is_worded(rest))
        .map_or(first, |(_, rest)| rest.strip_prefix("** ").unwrap_or(rest));
    let line = one_line(unlabelled);
    let is_unfinished = finish == Finish::CutOff && lines.next().is_none();
    // One character short, so that it is taken back to its last whole sentence.
    let length = line.chars().count() - usize::from(is_unfinished);
    Ok(clip(&line, length.min(LONGEST)).to_owned())
}

/// Whether it is one of the labels that the prompt gives to what was typed.
fn is_label(text: &str, player: &str) -> bool {
    let text = text.trim_matches(['*', ' ']);
    ["Player", "Direction", player]
        .iter()
        .any(|label| text.eq_ignore_ascii_case(label))
}
