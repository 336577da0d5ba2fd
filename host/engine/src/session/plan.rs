//! Where a reply will go in the tree, and what comes with it.

use footlight_sandbox::contract::Occasion;
use footlight_store::Point;
use footlight_story::{Action, Body, Carried, Entry, Person, Stage, Turn, TurnKind};

use crate::error::check_typed;
use crate::run::new_entry;
use crate::story::Story;
use crate::{Draft, Error, Library, Result};

#[derive(Clone)]
pub(super) enum Request {
    Act(String),
    Continue,
    Retry,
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
        match request {
            Request::Act(text) => {
                check_typed("The action", text)?;
                let player = story.authored.player();
                let action = Body::Action(Action {
                    actor: Person {
                        id: player.id,
                        name: player.name,
                    },
                    text: text.trim().to_owned(),
                });
                plan.turn
                    .entries
                    .push(new_entry(head.length, action, story.state.scene()).await);
            }
            Request::Continue => {
                let last = library
                    .entries(head, head.length.saturating_sub(1)..head.length)
                    .await?;
                plan.continued = last.into_iter().find(|entry| entry.reply().is_some());
                if plan.continued.is_some() {
                    plan.turn.kind = TurnKind::Continued;
                }
            }
            Request::Retry => {
                let last = library.store().last_played(head).await?;
                let last = last.ok_or_else(|| Error::request("There is no reply to retry yet."))?;
                let Carried {
                    entries,
                    corrections,
                } = Carried::from_turns(&last.turns);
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

    pub fn occasion(&self) -> Occasion {
        match self
            .continued
            .as_ref()
            .or(self.action())
            .map(|entry| entry.body.clone())
        {
            Some(Body::Action(action)) => Occasion::Action(action.into()),
            Some(Body::Reply(reply)) => {
                Occasion::Continuation(reply.segments.into_iter().map(Into::into).collect())
            }
            None => Occasion::Advance,
        }
    }

    pub fn first_draft(&self) -> Draft {
        let continued = self.continued.as_ref().and_then(Entry::reply);
        continued.map(Draft::continuing).unwrap_or_default()
    }
}
