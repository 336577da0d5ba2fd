//! The entries that the model rereads.

use std::collections::VecDeque;
use std::ops::Range;

use footlight_models::{Message, count_tokens};
use footlight_story::{Action, Body, Entry};
use serde_json::json;

use super::sizer::MESSAGE;
use crate::Result;
use crate::run::Run;

const PAGE: u32 = 256;
/// What the template may add to an action.
const ACTION_FRAME: u32 = 18;
/// The least of the last reply that is worth writing on from.
const LEAST: u32 = 64;

pub(super) struct History {
    entries: VecDeque<Entry>,
    end: u32,
}

fn size(entry: &Entry) -> u32 {
    match entry.body {
        Body::Action(_) => entry.tokens + MESSAGE + ACTION_FRAME,
        Body::Reply(_) => entry.tokens + MESSAGE,
    }
}

pub(super) fn action_text(run: &Run, action: &Action) -> Result<String> {
    let variables = json!({
        "actor": action.actor.name,
        "kind": action.kind,
        "text": action.text,
        "several": run.authored.party().count() > 1,
    });
    run.render("action", &variables)
}

impl History {
    /// Reads back from the end, and no further than could fit, however long the story is.
    pub async fn read(run: &Run, positions: Range<u32>, context: u32) -> Result<Self> {
        let first = positions.start.min(positions.end.saturating_sub(1));
        let mut history = Self {
            entries: VecDeque::new(),
            end: positions.end,
        };
        let mut end = positions.end;
        while end > first && history.tokens() <= context {
            let start = end.saturating_sub(PAGE).max(first);
            for entry in run
                .entries_at(&Vec::from_iter(start..end))
                .await?
                .into_iter()
                .rev()
            {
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
        self.entries.back().map_or(0, size).min(LEAST)
    }

    /// Drops the oldest entries, leaving room for many turns but, where it can, enough to fill
    /// half the context. The last entry always stays, or its end does.
    pub fn cut(&mut self, room: u32, context: u32) {
        let target = (context / 100 * 53).clamp(room / 100 * 60, room / 100 * 85);
        let mut tokens = self.tokens();
        while self.entries.len() > 1 && (tokens > target || self.entries[0].reply().is_some()) {
            tokens -= self.entries.pop_front().as_ref().map_or(0, size);
        }
        if let Some(Entry {
            body: Body::Reply(reply),
            tokens,
            ..
        }) = self.entries.back_mut()
        {
            while *tokens + MESSAGE > room && !reply.source.is_empty() {
                let kept =
                    reply.source.len() * room as usize / (*tokens + MESSAGE) as usize * 9 / 10;
                reply
                    .source
                    .drain(..reply.source.ceil_char_boundary(reply.source.len() - kept));
                *tokens = count_tokens(&reply.source);
            }
        }
    }

    /// Many chat templates insist that the user speaks first and that the two take turns.
    pub fn messages(&self, run: &Run) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for entry in &self.entries {
            match &entry.body {
                Body::Action(action) => add_user(&mut messages, action_text(run, action)?),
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

/// An imported chat can have two actions in a row.
pub(super) fn add_user(messages: &mut Vec<Message>, text: String) {
    match messages.last_mut() {
        Some(Message::User(last)) => last.extend(["\n\n", &text]),
        _ => messages.push(Message::User(text)),
    }
}
