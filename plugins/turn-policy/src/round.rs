//! The round being planned, and the rules that hold for every strategy.

use footlight_sdk::ensemble::{NarratorSlot, Plan, PlanRequest};
use footlight_sdk::story::{self, Seat};
use footlight_sdk::{Action, ActionKind, Advice, Body, Occasion, Person, Result, Segment};

/// Enough to reach the last few replies, with the actions between them.
const RECENT_ENTRIES: u32 = 6;

pub struct Round {
    pub occasion: Occasion,
    pub present: Vec<Person>,
    pub max_actors: usize,
    seat: Seat,
}

impl Round {
    pub fn new(request: PlanRequest) -> Result<Self> {
        Ok(Self {
            occasion: request.occasion,
            present: request.present,
            max_actors: request.max_actors as usize,
            seat: story::get_seating()?.seat,
        })
    }

    pub fn action(&self) -> Option<&Action> {
        match &self.occasion {
            Occasion::Action(action) => Some(action),
            Occasion::Advance | Occasion::Continuation(_) => None,
        }
    }

    /// Whoever just spoke, acted or thought. A direction or a passage is no character's.
    pub fn acting(&self) -> Option<&Person> {
        let is_outside = |a: &Action| matches!(a.kind, ActionKind::Direct | ActionKind::Write);
        let action = self.action().filter(|action| !is_outside(action))?;
        Some(&action.actor)
    }

    /// The story may run on only while nobody is waiting to play their character.
    pub fn advice(&self) -> Advice {
        match (self.seat, self.acting()) {
            (Seat::Host | Seat::Spectator, None) => Advice::Continue,
            _ => Advice::User,
        }
    }

    /// A plan for the first of these actors that the limit allows.
    pub fn plan(&self, mut actors: Vec<Person>, advice: Advice, reason: &str) -> Plan {
        actors.truncate(self.max_actors);
        Plan {
            advice: if actors.is_empty() {
                Advice::User
            } else {
                advice
            },
            narrator: match self.action() {
                Some(action) if has_outcome(action) => NarratorSlot::Before,
                _ => NarratorSlot::After,
            },
            reason: reason.to_owned(),
            actors,
        }
    }
}

/// Whether the narrator must say what came of it before anyone can answer.
fn has_outcome(action: &Action) -> bool {
    let text = action.text.trim();
    let is_speech = text.starts_with(['"', '“', '‘', '«', '「']) || text.ends_with(['?', '？']);
    match action.kind {
        ActionKind::Do => !is_speech,
        // A passage may change who is there, which takes a cue from the narrator.
        ActionKind::Direct | ActionKind::Write => true,
        ActionKind::Say | ActionKind::Think => false,
    }
}

/// The last segments that have words, oldest first.
pub fn recent_segments(count: usize) -> Result<Vec<Segment>> {
    let mut entries = story::last_entries(RECENT_ENTRIES)?;
    // The action that is being answered is known from the occasion.
    entries.pop_if(|last| matches!(last.body, Body::Action(_)));
    let replies = entries.into_iter().flat_map(|entry| match entry.body {
        Body::Reply(segments) => segments,
        Body::Action(action) if action.kind == ActionKind::Write => {
            vec![Segment::narration(action.text)]
        }
        Body::Action(_) => Vec::new(),
    });
    let mut segments: Vec<Segment> = replies.filter(|s| !s.text.is_empty()).collect();
    Ok(segments.split_off(segments.len().saturating_sub(count)))
}
