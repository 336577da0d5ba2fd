//! The entries that the model rereads.

use std::collections::VecDeque;
use std::ops::Range;

use footlight_models::Message;
use footlight_story::{Body, Entry};
use serde_json::json;

use super::sizer::MESSAGE;
use crate::Result;
use crate::run::Run;

const PAGE: u32 = 256;

pub(super) struct History {
    entries: VecDeque<Entry>,
    end: u32,
    /// A reply that is being continued cannot be cut.
    keeps_last: bool,
}

fn size(entry: &Entry) -> u32 {
    entry.tokens + MESSAGE
}

pub(super) fn action_text(run: &Run, actor: &str, text: &str) -> Result<String> {
    run.render("action", &json!({ "actor": actor, "text": text }))
}

impl History {
    /// Reads back from the end, and no further than could fit, however long the story is.
    pub async fn read(
        run: &Run,
        positions: Range<u32>,
        context: u32,
        keeps_last: bool,
    ) -> Result<Self> {
        let first = positions
            .start
            .min(positions.end.saturating_sub(keeps_last.into()));
        let mut history = Self {
            entries: VecDeque::new(),
            end: positions.end,
            keeps_last,
        };
        let mut end = positions.end;
        while end > first && history.tokens() <= context {
            let start = end.saturating_sub(PAGE).max(first);
            for entry in run.entries(start..end).await?.into_iter().rev() {
                history.entries.push_front(entry);
            }
            end = start;
        }
        Ok(history)
    }

    pub fn start(&self) -> u32 {
        self.entries
            .front()
            .map_or(self.end, |entry| entry.position)
    }

    pub fn tokens(&self) -> u32 {
        self.entries.iter().map(size).sum()
    }

    pub fn least_tokens(&self) -> u32 {
        self.entries
            .back()
            .filter(|_| self.keeps_last)
            .map_or(0, size)
    }

    /// Drops the oldest entries, leaving room for many turns but, where it can, enough to fill
    /// half the context. The last entry stays if it fits at all.
    pub fn cut(&mut self, room: u32, context: u32) {
        let target = (context / 100 * 53).clamp(room / 100 * 60, room / 100 * 85);
        let mut tokens = self.tokens();
        while let Some(oldest) = self.entries.front() {
            let done = match self.entries.len() {
                1 => tokens <= room,
                _ => tokens <= target && matches!(oldest.body, Body::Action(_)),
            };
            if done {
                break;
            }
            tokens -= size(oldest);
            self.entries.pop_front();
        }
    }

    /// Many chat templates insist that the user speaks first and that the two take turns.
    pub fn messages(&self, run: &Run) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for entry in &self.entries {
            match &entry.body {
                Body::Action(action) => {
                    messages.push(Message::User(action_text(
                        run,
                        &action.actor.name,
                        &action.text,
                    )?));
                }
                Body::Reply(reply) => {
                    let filler = match messages.last() {
                        None => Some("begin"),
                        Some(Message::Assistant(_)) => Some("advance"),
                        Some(_) => None,
                    };
                    if let Some(template) = filler {
                        messages.push(Message::User(run.render(template, &json!({}))?));
                    }
                    messages.push(Message::Assistant(reply.source.clone()));
                }
            }
        }
        Ok(messages)
    }
}
