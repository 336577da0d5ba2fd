//! The newest part of what a character witnessed.

use footlight_sdk::room::Room;
use footlight_sdk::story::{self, Page};
use footlight_sdk::{Action, Body, Result, Segment, templates};
use serde::Serialize;

/// How far back to look, so that a long absence costs no more than a short one.
const POSITIONS: u32 = 200;
const ENTRIES: usize = 20;

/// An action or a segment as templates see it. Of its cues, only the place is passed on.
#[derive(Serialize)]
pub struct Moment {
    kind: &'static str,
    speaker: Option<String>,
    place: Option<String>,
    text: String,
}

impl From<Action> for Moment {
    fn from(action: Action) -> Self {
        Self {
            kind: action.kind.name(),
            speaker: Some(action.actor.name),
            place: None,
            text: action.text,
        }
    }
}

impl From<Segment> for Moment {
    fn from(segment: Segment) -> Self {
        Self {
            kind: segment.kind.name(),
            speaker: segment.speaker,
            place: segment.cues.place,
            text: segment.text,
        }
    }
}

pub struct History {
    /// Oldest first.
    pub moments: Vec<Moment>,
    /// Whether they may have witnessed more.
    pub truncated: bool,
}

impl History {
    /// At most `room` characters of text, leaving out the current action if the brief has it.
    pub fn read(mut room: usize, action_is_briefed: bool) -> Result<Self> {
        let length = story::length()?;
        let offset = length.saturating_sub(POSITIONS);
        let limit = POSITIONS;
        let mut entries = story::entries(Page { offset, limit })?;
        entries.pop_if(|last| {
            action_is_briefed && last.position + 1 == length && matches!(last.body, Body::Action(_))
        });
        let mut truncated = offset > 0 || entries.len() > ENTRIES;
        let newest = entries.into_iter().rev().take(ENTRIES);
        let newest = newest.flat_map(|entry| match entry.body {
            Body::Action(action) => vec![Moment::from(action)],
            Body::Reply(segments) => segments.into_iter().rev().map(Moment::from).collect(),
        });
        let mut moments = Vec::new();
        for mut moment in newest {
            let size = moment.text.chars().count();
            if size > room {
                truncated = true;
                // The end of a very long paragraph is better than no history at all.
                if moments.is_empty() {
                    let end: String = moment.text.chars().skip(size - room).collect();
                    moment.text = format!("…{end}");
                    moments.push(moment);
                }
                break;
            }
            room -= size;
            moments.push(moment);
        }
        moments.reverse();
        Ok(Self { moments, truncated })
    }
}

/// Keeps the newest moments that there is room for. Returns whether any words were left out.
pub fn fit(moments: &mut Vec<Moment>, room: &mut Room) -> bool {
    for (index, moment) in moments.iter_mut().enumerate().rev() {
        moment.place.iter().for_each(|place| room.spend(place));
        match room.end(&moment.text, u32::MAX) {
            Some(end) if end.len() == moment.text.len() => {}
            Some(end) => {
                moment.text = format!("…{end}");
                moments.drain(..index);
                return true;
            }
            None => {
                moments.drain(..=index);
                return true;
            }
        }
    }
    false
}

#[derive(Serialize)]
struct Passage {
    moments: Vec<Moment>,
}

/// The moments as the model reads them, if there are any.
pub fn render(moments: Vec<Moment>) -> Result<Option<String>> {
    let passage = (!moments.is_empty()).then_some(Passage { moments });
    passage
        .map(|p| templates::render("passage", &p))
        .transpose()
}
