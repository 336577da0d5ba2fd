//! The entries that the model rereads.

use std::collections::VecDeque;
use std::ops::Range;

use footlight_models::{Message, count_tokens};
use footlight_story::{Action, Body, Entry};
use serde_json::json;

use super::sizer::MESSAGE;
use crate::Result;
use crate::rewrite::Destination;
use crate::run::Run;

pub(super) const PAGE: u32 = 256;
/// The least of the last reply that is worth writing on from.
const LEAST: u32 = 64;
/// What a cut would like to leave free: about eight turns.
const SLACK: u32 = 2_500;

pub(super) struct History {
    lines: VecDeque<Line>,
    end: u32,
}

/// An entry as the model rereads it.
struct Line {
    position: u32,
    is_reply: bool,
    text: String,
    /// With what it costs to be a message.
    tokens: u32,
}

impl Line {
    fn new(entry: Entry, run: &Run) -> Result<Self> {
        let (is_reply, text, added) = match entry.body {
            Body::Reply(reply) => {
                let author = reply.author.filter(|_| reply.in_group);
                let name = author.map(|author| format!("{}: ", author.name));
                let name = name.filter(|name| !reply.source.starts_with(name));
                let name = name.unwrap_or_default();
                let added = name.len().div_ceil(3) as u32;
                (true, name + &reply.source, added)
            }
            Body::Action(action) => {
                let text = action_text(run, &action)?;
                let added = text.len().saturating_sub(action.text.len());
                (false, text, added.div_ceil(3) as u32)
            }
        };
        Ok(Self {
            position: entry.position,
            tokens: entry.tokens + added + MESSAGE,
            is_reply,
            text,
        })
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
            lines: VecDeque::new(),
            end: positions.end,
        };
        let between_replies = run
            .services
            .sizer
            .count(&run.render("advance", &json!({}))?);
        let mut end = positions.end;
        while end > first && history.tokens() <= context {
            let start = end.saturating_sub(PAGE).max(first);
            let entries = run.entries_at(&Vec::from_iter(start..end)).await?;
            for entry in run
                .rewritten(Destination::Model, entries)
                .await?
                .into_iter()
                .rev()
            {
                let line = Line::new(entry, run)?;
                if let Some(next) = history
                    .lines
                    .front_mut()
                    .filter(|next| next.is_reply && line.is_reply)
                {
                    next.tokens += between_replies;
                }
                history.lines.push_front(line);
            }
            end = start;
        }
        Ok(history)
    }

    pub fn start(&self) -> u32 {
        self.lines.front().map_or(self.end, |line| line.position)
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn tokens(&self) -> u32 {
        self.lines.iter().map(|line| line.tokens).sum()
    }

    pub fn least_tokens(&self) -> u32 {
        self.lines.back().map_or(0, |line| line.tokens.min(LEAST))
    }

    /// Drops the oldest entries, leaving room for many turns but, where it can, enough to fill
    /// half the context. The last entry always stays, or its end does.
    pub fn cut(&mut self, room: u32, context: u32) {
        let slack = SLACK.clamp(room / 100 * 15, room / 100 * 35);
        let target = (context / 100 * 54).clamp(room / 100 * 60, room - slack);
        let mut tokens = self.tokens();
        while self.lines.len() > 1 && tokens > target {
            tokens -= self.lines.pop_front().map_or(0, |line| line.tokens);
        }
        // A reply reads better with the action that it answers.
        if self.lines.len() > 2 && self.lines[0].is_reply && !self.lines[1].is_reply {
            self.lines.pop_front();
        }
        if let Some(Line { text, tokens, .. }) = self.lines.back_mut() {
            while *tokens > room && !text.is_empty() {
                let kept = text.len() * room as usize / *tokens as usize * 9 / 10;
                text.drain(..text.ceil_char_boundary(text.len() - kept));
                *tokens = count_tokens(text) + MESSAGE;
            }
        }
    }

    /// Many chat templates insist that the user speaks first and that the two take turns.
    pub fn messages(&self, run: &Run) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for line in &self.lines {
            if !line.is_reply {
                add_user(&mut messages, line.text.clone());
                continue;
            }
            let filler = match messages.last() {
                None => Some("begin"),
                Some(Message::Assistant(_)) => Some("advance"),
                Some(_) => None,
            };
            if let Some(template) = filler {
                messages.push(Message::User(run.render(template, &json!({}))?));
            }
            messages.push(Message::Assistant(line.text.clone()));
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
