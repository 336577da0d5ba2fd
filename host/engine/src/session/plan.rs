//! Where a reply will go in the tree, and what comes with it.

use footlight_store::Point;
use footlight_story::{
    Action, ActionKind, Body, Carried, Entry, PluginId, Scene, Seat, Stage, Turn, TurnKind,
};

use crate::error::check_typed;
use crate::run::new_entry;
use crate::story::Story;
use crate::{Draft, Error, Library, Result};

#[derive(Clone)]
pub(super) enum Request {
    /// Typed, of this kind or else the seat's usual one.
    Act(Option<ActionKind>, String),
    /// A direction from a plugin's action, with its attachment.
    Direct(String, (PluginId, String)),
    Advance,
    /// An advance that the last reply advised.
    NextRound,
    Continue,
    /// With an instruction for this attempt alone.
    Retry(Option<String>),
}

pub(super) struct Plan {
    /// The head when the plan was made. If it moves, the plan is void.
    pub head: Point,
    pub parent: Point,
    /// The turn so far: the action, and what a retry carries over.
    pub turn: Turn,
    /// The reply that is being added to.
    pub continued: Option<Entry>,
    /// The state that the turn starts from.
    pub stage: Stage,
}

impl Plan {
    pub async fn new(request: &Request, story: &Story, library: &Library) -> Result<Self> {
        let head = story.head();
        let mut plan = Self {
            head,
            parent: head,
            turn: Turn::new(TurnKind::Played),
            continued: None,
            stage: Stage::new(story.state.clone(), &[]),
        };
        let seat = story.authored.seating.seat;
        let action = |kind, text: &str, attachment| {
            let (actor, text) = (story.authored.actor(), text.trim().to_owned());
            let body = Body::Action(Action {
                actor,
                kind,
                text,
                attachment,
                typed: None,
                original: None,
            });
            new_entry(head.length, body, story.state.scene())
        };
        match request {
            Request::Act(kind, text) => {
                check_typed("The action", text)?;
                let kind = seat
                    .inputs()
                    .iter()
                    .find(|allowed| kind.is_none_or(|kind| kind == **allowed));
                plan.turn
                    .entries
                    .push(action(*kind.ok_or_else(|| not_allowed(seat))?, text, None).await);
            }
            Request::Direct(text, attachment) => {
                plan.turn
                    .entries
                    .push(action(ActionKind::Direct, text, Some(attachment.clone())).await);
            }
            Request::Advance if !seat.may_advance() => return Err(not_allowed(seat)),
            Request::Advance | Request::NextRound => {}
            Request::Continue => {
                let last = library
                    .store()
                    .entries(head, head.length.saturating_sub(1)..head.length)
                    .await?;
                plan.continued = last
                    .into_iter()
                    .find(|entry| entry.reply().is_some() && !entry.hidden);
                if plan.continued.is_some() {
                    plan.turn.kind = TurnKind::Continued;
                }
            }
            Request::Retry(instruction) => {
                check_typed(
                    "The instruction",
                    instruction.as_deref().unwrap_or_default(),
                )?;
                let last = library.store().last_played(head).await?;
                let last = last.ok_or_else(|| {
                    Error::request(
                        "There is no reply to retry yet. The opening can only be edited.",
                    )
                })?;
                let Carried {
                    entries,
                    corrections,
                } = Carried::from_turns(&last.turns);
                let corrections = super::pictures::carried(library, story, corrections).await?;
                plan.parent = last.parent;
                plan.stage = Stage::new(story.state_at(library, last.parent).await?, &corrections);
                plan.turn.retry_of = Some(last.first_attempt);
                plan.turn.entries = entries;
                plan.turn.corrections = corrections;
            }
        }
        Ok(plan)
    }

    pub fn action(&self) -> Option<&Entry> {
        self.turn
            .entries
            .last()
            .filter(|entry| entry.position == self.parent.length)
    }

    pub fn reply_position(&self) -> u32 {
        match &self.continued {
            Some(entry) => entry.position,
            None => self.parent.length + u32::from(self.action().is_some()),
        }
    }

    /// The reply that is continued, or the action that is answered, unless that has been hidden.
    pub fn subject(&self) -> Option<Entry> {
        let subject = self.continued.as_ref().or(self.action());
        subject.filter(|entry| !entry.hidden).cloned()
    }

    /// The scene as the reply begins.
    pub fn scene(&self) -> Scene {
        match &self.continued {
            Some(entry) => entry.scene.clone(),
            None => self.stage.state().scene(),
        }
    }

    pub fn first_draft(&self) -> Draft {
        let continued = self.continued.as_ref().and_then(Entry::reply);
        let mut draft = continued.map(Draft::continuing).unwrap_or_default();
        // Narration that answers a thought may well repeat it.
        draft.omniscient |= self.action().is_some_and(
            |entry| matches!(&entry.body, Body::Action(action) if action.kind == ActionKind::Think),
        );
        draft
    }
}

fn not_allowed(seat: Seat) -> Error {
    let allowed = match seat {
        Seat::Player => "do, say and think",
        Seat::Host => "direct and advance",
        Seat::Author => "direct, write and advance",
        Seat::Spectator => "only advance",
    };
    let article = if seat == Seat::Author { "An" } else { "A" };
    Error::request(format!(
        "{article} {seat} can {allowed}. Take another seat for that."
    ))
}
