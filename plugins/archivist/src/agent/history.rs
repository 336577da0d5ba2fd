//! The calls so far, and as much of their results as the context holds.

use footlight_sdk::models::Message;
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::text::clip_to_tokens;
use footlight_sdk::{Result, templates};
use serde_json::{Value, json};

use super::call::Call;
use super::tools::Outcome;
use crate::model::size;

/// In tokens: a message's own cost, and what joins the progress note to a result.
const JOINT: u32 = 10;

pub struct History {
    room: u32,
    exchanges: Vec<Exchange>,
}

struct Exchange {
    call: Call,
    outcome: Outcome,
    full: Form,
    /// Without the progress note.
    bare: Form,
    /// With only the gist of a result that can be had again free.
    short: Form,
}

struct Form {
    messages: [Message; 2],
    tokens: u32,
}

impl Form {
    fn new(call: &Message, result: String) -> Self {
        let messages = [call.clone(), Message::User(result)];
        Self {
            tokens: size(&messages),
            messages,
        }
    }
}

impl History {
    pub fn new(room: u32) -> Self {
        Self {
            room,
            exchanges: Vec::new(),
        }
    }

    /// What the same call gave before.
    pub fn replay(&self, call: &Call) -> Option<Outcome> {
        let mut earlier = self.exchanges.iter();
        let same = earlier.find(|e| e.call.repeats(call) && !e.outcome.may_change)?;
        Some(same.outcome.clone())
    }

    pub fn add(&mut self, call: Call, outcome: Outcome, progress: &Value) -> Result<()> {
        let json = serde_json::to_string(&call)?;
        let said = Message::Assistant(clip_to_tokens(&json, self.room / 3).to_owned());
        let room = self.room - size(std::slice::from_ref(&said)) - JOINT;
        let progress = templates::render("progress", progress)?;
        let progress = clip_to_tokens(&progress, room / 2);
        let result = clip_to_tokens(&outcome.text, room - count_tokens(progress));
        let gist = templates::render("shortened", &json!({ "gist": outcome.gist }))?;
        let short = match outcome.was_paid_for || result.len() <= gist.len() {
            true => result.to_owned(),
            false => gist,
        };
        self.exchanges.push(Exchange {
            full: Form::new(&said, format!("{result}\n\n{progress}")),
            bare: Form::new(&said, result.to_owned()),
            short: Form::new(&said, short),
            call,
            outcome,
        });
        Ok(())
    }

    /// Everything as it was first sent while that fits, so that a server can reuse its work.
    pub fn messages(&self) -> Vec<Message> {
        let mut forms: Vec<&Form> = self.exchanges.iter().map(|e| &e.full).collect();
        if let Some((last, earlier)) = self.exchanges.split_last()
            && forms.iter().map(|form| form.tokens).sum::<u32>() > self.room
        {
            forms = self.squeezed(earlier, last);
        }
        forms
            .iter()
            .flat_map(|form| form.messages.clone())
            .collect()
    }

    /// The last exchange in full. Earlier ones are shortened, and then left out, oldest first.
    fn squeezed<'a>(&self, earlier: &'a [Exchange], last: &'a Exchange) -> Vec<&'a Form> {
        let mut room = self.room.saturating_sub(last.full.tokens);
        let mut kept = Vec::new();
        for exchange in earlier.iter().rev() {
            if let Some(left) = room.checked_sub(exchange.short.tokens) {
                room = left;
                kept.push(exchange);
            }
        }
        let mut forms = vec![&last.full];
        for Exchange { bare, short, .. } in kept {
            let left = (room + short.tokens).checked_sub(bare.tokens);
            room = left.unwrap_or(room);
            forms.push(if left.is_some() { bare } else { short });
        }
        forms.reverse();
        forms
    }
}
