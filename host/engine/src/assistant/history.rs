//! The conversation as a request that fits the model's context.
//!
//! Tool exchanges stay within their turn. Later turns have one line about each, so a wiki's text
//! does not linger and no provider is asked to take back calls that another one made.

use footlight_models::{Message, Request};
use serde_json::{Value, json};

use super::prompts::Templates;
use super::{Desk, Line, LineKind};
use crate::models::Model;
use crate::prompt::Sizer;
use crate::vault::{Field, Part, VaultKind, add_entry, blank_item};
use crate::{Error, Result};

const LEFT_OUT: &str = "(Left out to make room. Call the tool again if you still need this.)";

pub(super) struct History {
    system: Message,
    /// Each is a message of the player's, and what was answered.
    earlier: Vec<Vec<Message>>,
    message: Message,
    /// Each is an answer of this turn, and the results of its calls.
    pub rounds: Vec<Vec<Message>>,
}

impl History {
    /// The record's last line is the player's message.
    pub async fn of(desk: &Desk, templates: &mut Templates) -> Result<Self> {
        let pending = desk.snapshot().await?.pending;
        let pending = pending.iter().map(|pending| {
            json!({ "number": pending.number, "title": pending.title, "stale": pending.stale })
        });
        let mut pending = Vec::from_iter(pending);
        let lines = &desk.record.lines;
        let (mut earlier, mut since) = (Vec::<Vec<Message>>::new(), 0);
        for (place, line) in lines.iter().enumerate() {
            match (line.kind, earlier.last_mut()) {
                (LineKind::Player, _) => {
                    let is_last = place + 1 == lines.len();
                    let variables = json!({
                        "used": texts(&lines[since..place], LineKind::Tool),
                        "decided": texts(&lines[since..place], LineKind::Decision),
                        "pending": if is_last { std::mem::take(&mut pending) } else { Vec::new() },
                        "message": line.text,
                    });
                    let text = templates.render(desk, "assistant-message", &variables)?;
                    earlier.push(vec![Message::User(text)]);
                    since = place;
                }
                (LineKind::Assistant, Some(exchange)) => {
                    exchange.push(Message::Assistant(line.text.clone()));
                }
                _ => {}
            }
        }
        let message = earlier.pop().and_then(|mut last| last.pop());
        Ok(Self {
            system: Message::System(templates.render(desk, "assistant", &about(desk)?)?),
            earlier,
            message: message.expect("a turn starts with the player's line"),
            rounds: Vec::new(),
        })
    }

    /// Gives up the oldest exchanges first, then this turn's older results, then its older rounds.
    pub fn fill(&mut self, request: &mut Request, model: &Model) -> Result<()> {
        let sizer = Sizer::default();
        let context = model.resolved.context;
        let room = model.scale.usable(context - request.max_tokens);
        loop {
            let earlier = self.earlier.iter().flatten();
            let start = [&self.system].into_iter().chain(earlier);
            request.messages = start.chain([&self.message]).cloned().collect();
            request.stable_messages = request.messages.len();
            request.messages.extend(self.rounds.concat());
            let needed = sizer.extras(request, &request.messages);
            if needed <= room {
                return Ok(());
            }
            if !self.earlier.is_empty() {
                // In large steps, so that the server can reuse its work in the turns between.
                self.earlier.drain(..self.earlier.len().div_ceil(4));
            } else if let Some(result) = self.oldest_result() {
                LEFT_OUT.clone_into(result);
            } else if self.rounds.len() > 1 {
                self.rounds.remove(0);
            } else {
                return Err(Error::request(format!(
                    "The assistant needs about {needed} tokens, and the model's context has room \
                     for {room}. Ask for less at a time, or give the model a larger context."
                )));
            }
        }
    }

    /// The very last result is what the model is waiting for.
    fn oldest_result(&mut self) -> Option<&mut String> {
        let mut messages = self.rounds.iter_mut().flatten();
        messages.next_back();
        messages.find_map(|message| match message {
            Message::ToolResult { result, .. } if result.len() > 2 * LEFT_OUT.len() => Some(result),
            _ => None,
        })
    }
}

fn texts(lines: &[Line], kind: LineKind) -> Vec<&str> {
    let lines = lines.iter().filter(|line| line.kind == kind);
    lines.map(|line| line.text.as_str()).collect()
}

/// The variables of the instructions: each kind's fields, as the vault describes them.
fn about(desk: &Desk) -> Result<Value> {
    let describe = |name: &str, fields: Vec<Field>| {
        let stem = |field: &Field| field.name.trim_end_matches(".1").to_owned();
        let (more, usual): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.is_advanced);
        let usual = usual.into_iter().map(|field| {
            let is_series = field.name.ends_with(".1");
            json!({ "name": stem(field), "help": field.help, "series": is_series })
        });
        let more = Vec::from_iter(more.into_iter().map(stem));
        json!({ "name": name, "fields": Vec::from_iter(usual), "more": more })
    };
    let mut kinds = Vec::from(VaultKind::ALL.map(|kind| {
        let fields = desk.vault.fields(&blank_item(kind, ""), Part::Itself);
        describe(kind.as_str(), fields)
    }));
    let mut book = blank_item(VaultKind::Lorebook, "");
    let entry = Part::Entry(add_entry(&mut book)?);
    kinds.push(describe("lore entry", desk.vault.fields(&book, entry)));
    let wiki = desk.record.wiki.as_ref().map(|wiki| wiki.site());
    Ok(json!({ "kinds": kinds, "wiki": wiki.unwrap_or_default() }))
}
