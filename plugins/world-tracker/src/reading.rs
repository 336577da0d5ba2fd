//! The stretch of story that an update reads, and what in it the model may not overrule.

use footlight_sdk::story::{self, Page, Quote};
use footlight_sdk::{ActionKind, Body, Entry, Result, Scene};
use serde::{Deserialize, Serialize};

use crate::names::{self, Text};

/// An entry may be 1 MiB, and no model is shown more than this of one.
const MOST_BYTES: usize = 64 << 10;

pub struct Reading {
    entries: Vec<Entry>,
    pub passages: Vec<Passage>,
    /// One for each passage.
    pub texts: Vec<Text>,
    pub whole: Text,
}

pub struct Passage {
    pub position: u32,
    /// Counts from 1, and goes up after each reply. The opening's is 0.
    pub turn: i64,
    pub quote: Quote,
    /// Whether it tells what happened, and not what was tried or asked for.
    pub is_told: bool,
}

/// A scene, as far as the tracker changes it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bearings {
    pub place: Option<String>,
    pub time: Option<String>,
    present: Vec<String>,
}

impl From<&Scene> for Bearings {
    fn from(scene: &Scene) -> Self {
        Self {
            place: scene.place.clone(),
            time: scene.time.clone(),
            present: scene.present.iter().map(|p| p.name.clone()).collect(),
        }
    }
}

/// The last position at which a cue or the player settled each part of the scene.
#[derive(Default)]
pub struct Settled {
    pub place: Option<u32>,
    pub present: Option<u32>,
    pub time: Option<u32>,
}

impl Reading {
    pub fn new(start: u32, end: u32) -> Result<Self> {
        let entries = story::entries(Page {
            offset: start,
            limit: end.saturating_sub(start),
        })?;
        let (mut passages, mut turn) = (Vec::new(), i64::from(start > 0));
        for entry in &entries {
            let mut quote = entry.quote();
            quote.text = both_ends(quote.text);
            passages.push(Passage {
                position: entry.position,
                turn,
                quote,
                is_told: match &entry.body {
                    Body::Action(action) => action.kind == ActionKind::Write,
                    Body::Reply(_) => true,
                },
            });
            turn += i64::from(entry.is_reply());
        }
        let words: Vec<&str> = passages.iter().map(|p| p.quote.text.as_str()).collect();
        Ok(Self {
            texts: words.iter().map(|text| Text::new(text)).collect(),
            whole: Text::new(&words.join("\n")),
            passages,
            entries,
        })
    }

    /// The passages that have a name.
    pub fn with(&self, name: &str) -> Vec<&Passage> {
        let name = names::fold(name);
        let both = self.passages.iter().zip(&self.texts);
        let found = both.filter(|(_, text)| text.has_words(&name));
        found.map(|(passage, _)| passage).collect()
    }

    /// Whether the story has this name after a position, where one is given.
    pub fn allows(&self, name: &str, after: Option<u32>) -> bool {
        after.is_none_or(|after| self.with(name).iter().any(|p| p.position > after))
    }

    /// Each place that a reply begins in or a cue moves to, in order.
    pub fn route(&self) -> Vec<Stop<'_>> {
        let mut route = Vec::new();
        for entry in &self.entries {
            if let Body::Reply(segments) = &entry.body {
                route.extend(entry.scene.place.as_deref().map(Stop::Found));
                let cues = segments.iter().filter_map(|s| s.cues.place.as_deref());
                route.extend(cues.map(Stop::Cued));
            }
        }
        route
    }

    /// A scene that changes between two replies was corrected by the player, unless it became what
    /// the tracker `left`, whose result may land late.
    pub fn settled(&self, now: &Scene, left: &Bearings) -> Settled {
        let (mut settled, mut last) = (Settled::default(), None::<(u32, Bearings)>);
        let compare = |settled: &mut Settled, last: &Option<(u32, Bearings)>, next: &Bearings| {
            let Some((position, last)) = last else { return };
            if next.place != last.place && next.place != left.place {
                settled.place = Some(*position);
            }
            if next.time != last.time && next.time != left.time {
                settled.time = Some(*position);
            }
            if next.present != last.present && next.present != left.present {
                settled.present = Some(*position);
            }
        };
        for entry in &self.entries {
            let Body::Reply(segments) = &entry.body else {
                continue;
            };
            let mut scene = Bearings::from(&entry.scene);
            compare(&mut settled, &last, &scene);
            for cues in segments.iter().map(|segment| &segment.cues) {
                if let Some(place) = &cues.place {
                    (scene.place, settled.place) = (Some(place.clone()), Some(entry.position));
                }
                if let Some(present) = &cues.present {
                    (scene.present, settled.present) = (present.clone(), Some(entry.position));
                }
            }
            last = Some((entry.position, scene));
        }
        compare(&mut settled, &last, &now.into());
        settled
    }
}

pub enum Stop<'a> {
    Found(&'a str),
    Cued(&'a str),
}

fn both_ends(text: String) -> String {
    if text.len() <= MOST_BYTES {
        return text;
    }
    let start = &text[..text.floor_char_boundary(MOST_BYTES / 2)];
    let end = &text[text.ceil_char_boundary(text.len() - MOST_BYTES / 2)..];
    format!("{start} […] {end}")
}
