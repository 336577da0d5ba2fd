//! The parts of the story that both prompts show, each cut to the room that it is given.

use footlight_sdk::room::Room;
use footlight_sdk::story::{self, Character, Quote};
use footlight_sdk::{Entry, Result};
use serde::Serialize;

const PRESENT: usize = 12;

#[derive(Serialize)]
pub struct Scene {
    place: Option<String>,
    time: Option<String>,
    present: Vec<String>,
}

impl Scene {
    pub fn now() -> Result<Self> {
        let scene = story::current_scene()?;
        let present = scene.present.into_iter().take(PRESENT);
        Ok(Self {
            place: scene.place,
            time: scene.time,
            present: present.map(|person| person.name).collect(),
        })
    }
}

/// A character's name and what is publicly known of them, in at most `most` tokens.
pub fn profile(character: &Character, room: &mut Room, most: u32) -> Option<String> {
    let Character {
        name,
        title,
        status,
        description,
        ..
    } = character;
    let known = [name, title, status, description].map(|part| part.trim().trim_end_matches('.'));
    let known: Vec<&str> = known.into_iter().filter(|part| !part.is_empty()).collect();
    room.start(&(known.join(". ") + "."), most)
        .map(str::to_owned)
}

/// The end of the story, oldest first, and the position from which it is whole.
pub fn latest(entries: &[Entry], room: &mut Room) -> (Vec<Quote>, u32) {
    let (mut quotes, mut whole_from) = (Vec::new(), u32::MAX);
    for entry in entries.iter().rev() {
        let quote = entry.quote();
        room.spend(quote.actor.as_deref().unwrap_or_default());
        let Some(text) = room.end(&quote.text, u32::MAX).map(str::to_owned) else {
            break;
        };
        let is_whole = text.len() == quote.text.len();
        quotes.push(Quote { text, ..quote });
        if !is_whole {
            break;
        }
        whole_from = entry.position;
    }
    quotes.reverse();
    (quotes, whole_from)
}
