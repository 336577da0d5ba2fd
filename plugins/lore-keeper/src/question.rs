//! The model call.

use footlight_sdk::budget::Budget;
use footlight_sdk::lore::KINDS;
use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::story::{self, Quote};
use footlight_sdk::{Error, Result, fit, prompt, templates};
use serde_json::{Value, json};

use crate::answer::MOST_CHANGES;
use crate::passage::Passage;
use crate::shelf::{SHOWN_KEYS, Shelf, Subject};

pub const ROLE: &str = "plugin";

pub fn ask(passage: &Passage, shelf: &Shelf, earlier: bool, budget: &Budget) -> Result<Value> {
    let instructions = json!({
        "locale": story::get_world()?.locale,
        "player": story::get_seating()?.current.name,
        "most": MOST_CHANGES,
    });
    let instructions = templates::render("instructions", &instructions)?;
    let entry = |(number, subject): (u32, &Subject)| {
        json!({
            "number": number,
            "title": subject.proposal.title,
            "keys": subject.keys[..subject.keys.len().min(SHOWN_KEYS)],
            "text": subject.proposal.content,
        })
    };
    let entries = Vec::from_iter((1..).zip(&shelf.subjects).map(entry));
    let render = |shorten: &dyn Fn(&str) -> String| {
        let line = |line: &Quote| Quote {
            text: shorten(&line.text),
            ..line.clone()
        };
        let variables = json!({
            "entries": entries,
            "taken": shelf.taken,
            "lines": Vec::from_iter(passage.lines.iter().map(line)),
            "earlier": earlier,
        });
        let question = templates::render("question", &variables)?;
        Ok([instructions.clone(), question])
    };

    let schema = schema();
    // The host describes the schema in the prompt too.
    let room = (budget.prompt.0).saturating_sub(prompt::count_tokens(&schema.to_string()));
    let lengths = passage.lines.iter().map(|line| line.text.len()).collect();
    let too_small = || Error::Model("The model's context is too small for a chapter.".to_owned());
    let fitted = fit::within(room, lengths, render)?.ok_or_else(too_small)?;
    let [instructions, question] = fitted.parts;
    let messages = [Message::System(instructions), Message::User(question)];
    Conversation::from_messages(ROLE, &messages, budget.answer)?.loosely(&schema)
}

/// It bounds the lists, which a small model would otherwise repeat until it was cut off. It sets no
/// length for a text, since a server that enforces one cuts a sentence short.
fn schema() -> Value {
    let list = |items: Value, most| json!({ "type": "array", "items": items, "maxItems": most });
    let (text, number) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let (keys, numbers) = (list(text.clone(), 4), list(number.clone(), 4));
    let kind =
        json!({ "type": "string", "enum": Vec::from_iter(KINDS[1..].iter().map(|it| it.0)) });
    let changes = |properties| list(object(properties), MOST_CHANGES);
    object(json!({
        "updates": changes(json!({ "entry": number, "text": text, "keys": keys })),
        "merges": changes(json!({ "entries": numbers, "text": text })),
        "additions": changes(json!({ "title": text, "type": kind, "text": text, "keys": keys })),
    }))
}
