//! Suggests what to do after each reply, or when asked.

mod prompt;
mod suggestions;

use std::hash::{Hash, Hasher};

use footlight_sdk::actions::{self, Request};
use footlight_sdk::budget::Budget;
use footlight_sdk::follow_up::{self, Turn, TurnKind};
use footlight_sdk::story::{self, Seat, Seating};
use footlight_sdk::tasks::{self, Task};
use footlight_sdk::text::StableHasher;
use footlight_sdk::views::{self, Button, Element, Placement, Tone, View};
use footlight_sdk::{Body, Entry, Error, Result, data, player};
use serde::{Deserialize, Serialize};

use crate::suggestions::Suggestions;

const LATEST: &str = "latest";
/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 2_048;
/// The entries of the two turns that the model is shown, which a recap may restate.
const RECAPPED: u32 = 4;

struct Guide;
footlight_sdk::plugin!(Guide: follow_up, tasks, views, actions);

#[derive(Serialize, Deserialize)]
struct Kept {
    made_for: Moment,
    suggestions: Suggestions,
}

/// A reply as it is worded now, the entries that led to it, and whose move it is.
#[derive(Serialize, Deserialize, PartialEq)]
struct Moment {
    position: u32,
    wording: u64,
    /// A host or an author plays nobody.
    character: Option<String>,
}

impl Moment {
    /// There is none unless the story ends with a reply that the player may answer.
    fn now(seating: &Seating) -> Result<Option<Self>> {
        let character = match seating.seat {
            Seat::Player => Some(seating.current.id.clone()),
            Seat::Host | Seat::Author => None,
            Seat::Spectator => return Ok(None),
        };
        let (entries, length) = (story::last_entries(RECAPPED)?, story::length()?);
        let is_answerable =
            |last: &&Entry| last.position + 1 == length && matches!(last.body, Body::Reply(_));
        let Some(reply) = entries.last().filter(is_answerable) else {
            return Ok(None);
        };
        let mut wording = StableHasher::default();
        reply.text().hash(&mut wording);
        // One that is hidden, deleted or erased is not among them.
        for entry in &entries {
            entry.position.hash(&mut wording);
        }
        Ok(Some(Self {
            position: reply.position,
            wording: wording.finish(),
            character,
        }))
    }

    fn needed(seating: &Seating) -> Result<Self> {
        let none = "There is no reply for you to answer, so there is nothing to suggest.";
        Self::now(seating)?.ok_or_else(|| Error::Refused(none.to_owned()))
    }

    /// Asks for this moment alone, so that it lapses when the story moves on.
    fn request(&self) -> String {
        format!("{} {}", self.position, self.wording)
    }

    fn suggest(self, seating: &Seating) -> Result<()> {
        let budget = Budget::of("plugin", MAX_TOKENS)?;
        let suggestions =
            Suggestions::ask(&prompt::messages(seating, budget.prompt)?, budget.answer)?;
        let kept = Kept {
            made_for: self,
            suggestions,
        };
        data::set(LATEST, &kept)
    }
}

impl follow_up::Guest for Guide {
    fn follow_up(turns: Vec<Turn>) -> Result<()> {
        let seating = story::get_seating()?;
        let (Some(turn), Some(now)) = (turns.last(), Moment::now(&seating)?) else {
            return Ok(());
        };
        let made_for = data::get::<Kept>(LATEST)?.map(|kept| kept.made_for);
        // No call may come unasked before the narrator's first, even if the opening has been edited.
        let is_opening = match turn.kind {
            TurnKind::Opening => true,
            TurnKind::Edited => now.position == 0 && made_for.is_none(),
            TurnKind::Played | TurnKind::Continued => false,
        };
        if is_opening || made_for.as_ref() == Some(&now) {
            return Ok(());
        }
        now.suggest(&seating)
    }
}

impl actions::Guest for Guide {
    fn act(_: Request) -> Result<()> {
        player::request_work(Some(&Moment::needed(&story::get_seating()?)?.request()))
    }
}

impl tasks::Guest for Guide {
    fn next_task(request: Option<String>) -> Result<Option<Task>> {
        let Some(request) = request else {
            return Ok(None);
        };
        let asked = Moment::now(&story::get_seating()?)?.filter(|now| now.request() == request);
        Ok(asked.map(|now| Task {
            name: String::new(),
            start: now.position,
            end: now.position + 1,
            label: "Thinking of suggestions".to_owned(),
            meets_request: true,
        }))
    }

    fn run_task(_: Task) -> Result<()> {
        let seating = story::get_seating()?;
        Moment::needed(&seating)?.suggest(&seating)
    }
}

impl views::Guest for Guide {
    fn render() -> Result<Vec<View>> {
        let Some(now) = Moment::now(&story::get_seating()?)? else {
            return Ok(Vec::new());
        };
        let elements = match data::get::<Kept>(LATEST)?.filter(|kept| kept.made_for == now) {
            _ if player::requested_work() == Some(now.request()) => {
                vec![Element::text(Tone::Quiet, "Thinking of suggestions…")]
            }
            Some(Kept { suggestions, .. }) => vec![
                Element::text(Tone::Quiet, suggestions.recap),
                Element::text(Tone::Strong, suggestions.choice),
                Element::Choices(suggestions.actions),
            ],
            None if now.position == 0 => {
                let button = Button::new("Suggest what to do", "suggest", "");
                vec![Element::Buttons(vec![button])]
            }
            None => return Ok(Vec::new()),
        };
        Ok(vec![View::new("Suggestions", Placement::Reply, elements)])
    }
}
