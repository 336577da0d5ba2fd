//! Asking the model what has changed.

use std::collections::BTreeMap;

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::story::{self, Quote};
use footlight_sdk::{Body, Error, Person, Result, fit, prompt, templates, text};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::facts;
use crate::layout::{Layout, Topic};
use crate::notes::Record;
use crate::source::Exchange;

pub const ROLE: &str = "memory";
const FACTS_A_TURN: usize = 3;
/// Shown so that the model does not record them again.
const KNOWN_FACTS: u32 = 6;
/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const MOST_ANSWER_TOKENS: u32 = 4_096;
const MOST_PROMPT_TOKENS: u32 = 32_000;
/// A call takes on one block for each so many tokens of context, and never fewer than five.
const CONTEXT_PER_BLOCK: u32 = 600;
/// Models overshoot, so they are asked for about half of what a block holds.
const CHARACTERS_PER_WORD_ASKED: usize = 12;

/// Why a turn is read. Where several hold, the last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// The blocks have been taken back to before it, and its facts stand.
    Reread,
    New,
    Continued,
    Edited,
}

pub struct Reading {
    pub exchange: Exchange,
    pub reason: Reason,
}

impl Reading {
    pub fn gives_facts(&self) -> bool {
        self.reason != Reason::Reread
    }
}

pub struct Answer {
    /// Those that changed, by [`Topic::key`].
    pub blocks: Vec<(String, String)>,
    pub facts: Vec<String>,
}

#[derive(Deserialize)]
struct Written {
    /// The schema does not rule out further keys, which may hold anything.
    blocks: BTreeMap<String, Value>,
    facts: Vec<String>,
}

/// A block that the model may rewrite.
struct Slot<'a> {
    topic: &'a Topic,
    /// What the model calls it.
    label: String,
    key: String,
    about: Option<&'a str>,
}

impl Slot<'_> {
    /// Some models call a block by its name. That cannot tell one profile from another.
    fn find<'b>(&self, blocks: &'b BTreeMap<String, Value>) -> Option<&'b str> {
        let is_named = |key: &str| self.label == self.topic.label && key == self.topic.name;
        let is_this = |key: &str| key.eq_ignore_ascii_case(&self.label) || is_named(key);
        let mut written = blocks.iter().filter(|(_, text)| *text != "");
        written.find(|(key, _)| is_this(key))?.1.as_str()
    }
}

pub fn most_facts(readings: &[Reading]) -> usize {
    FACTS_A_TURN
        * readings
            .iter()
            .filter(|reading| reading.gives_facts())
            .count()
}

pub fn ask(layout: &Layout, record: &Record, readings: &[Reading]) -> Result<Answer> {
    let context = prompt::context_size(ROLE)?;
    let answer_tokens = (context / 4).min(MOST_ANSWER_TOKENS);
    // An answer that does not fit the schema joins the prompt when it is asked for again.
    let room = (context - answer_tokens * 3 / 2).min(MOST_PROMPT_TOKENS);
    let actors = actors(readings)?;
    let slots = slots(
        layout,
        &actors,
        record.updates,
        (context / CONTEXT_PER_BLOCK).max(5) as usize,
    );

    let messages = messages(&slots, record, readings, room, answer_tokens)?;
    let conversation = Conversation::from_messages(ROLE, &messages, answer_tokens)?;
    let answer = conversation.loosely(&schema(&slots, record, most_facts(readings)))?;
    let written: Written = serde_json::from_value(answer)
        .map_err(|error| Error::Model(format!("The model's answer is not an update: {error}.")))?;
    let changed = |slot: Slot| {
        let text = text::clip(slot.find(&written.blocks)?, slot.topic.characters);
        let says_nothing = !text.contains(char::is_alphanumeric)
            || text
                .trim_matches(['(', ')', '.'])
                .eq_ignore_ascii_case("unchanged");
        (!says_nothing).then(|| (slot.key, text.to_owned()))
    };
    Ok(Answer {
        blocks: slots.into_iter().filter_map(changed).collect(),
        facts: written.facts,
    })
}

/// Those who acted in these turns, or else the current character.
fn actors(readings: &[Reading]) -> Result<Vec<Person>> {
    let mut actors: Vec<Person> = Vec::new();
    for entry in readings
        .iter()
        .flat_map(|reading| &reading.exchange.entries)
    {
        if let Body::Action(action) = &entry.body
            && actors.iter().all(|actor| actor.id != action.actor.id)
        {
            actors.push(action.actor.clone());
        }
    }
    if actors.is_empty() {
        actors.push(story::get_seating()?.current);
    }
    Ok(actors)
}

/// Where a world has more blocks than a call can take on, they take turns.
fn slots<'a>(layout: &'a Layout, actors: &'a [Person], updates: u32, most: usize) -> Vec<Slot<'a>> {
    let count = layout.topics.len();
    let first = if count > most {
        updates as usize % count * most % count
    } else {
        0
    };
    let mut slots = Vec::new();
    for topic in layout
        .topics
        .iter()
        .cycle()
        .skip(first)
        .take(most.min(count))
    {
        let copies = if topic.is_profile() { actors.len() } else { 1 };
        slots.extend(
            actors
                .iter()
                .take(copies)
                .zip(1..)
                .map(|(actor, number)| Slot {
                    topic,
                    label: match number {
                        1 => topic.label.clone(),
                        _ => format!("{}-{number}", topic.label),
                    },
                    key: topic.key(actor),
                    about: topic.is_profile().then_some(actor.name.as_str()),
                }),
        );
    }
    slots
}

fn messages(
    slots: &[Slot],
    record: &Record,
    readings: &[Reading],
    room: u32,
    answer_tokens: u32,
) -> Result<[Message; 2]> {
    let (locale, known) = (story::get_world()?.locale, facts::older(None, KNOWN_FACTS)?);
    let quote = |reading: &Reading| reading.exchange.entries.iter().map(|e| e.quote()).collect();
    let quotes: Vec<Vec<Quote>> = readings.iter().map(quote).collect();
    let texts = (slots
        .iter()
        .flat_map(|slot| [&slot.topic.hint, record.notes.text(&slot.key)]))
    .chain(known.iter().map(|fact| fact.text.as_str()))
    .chain(quotes.iter().flatten().map(|quote| quote.text.as_str()));
    // Even if every block changes, the answer must not be cut off.
    let most_words = answer_tokens as usize / 3 / slots.len();

    let fitted = fit::within(room, texts.map(str::len).collect(), |shorten| {
        let blocks = slots.iter().map(|slot| {
            json!({
                "label": slot.label,
                "name": slot.topic.name,
                "about": slot.about,
                "hint": shorten(&slot.topic.hint),
                "words": (slot.topic.characters / CHARACTERS_PER_WORD_ASKED).min(most_words).max(1),
                "text": shorten(record.notes.text(&slot.key)),
                "corrected": record.corrected.contains(&slot.key),
            })
        });
        let turns = readings.iter().zip(&quotes).map(|(reading, quotes)| {
            let entries = quotes.iter().map(|quote| Quote {
                text: shorten(&quote.text),
                actor: quote.actor.clone(),
                time: quote.time.clone(),
                kind: quote.kind,
            });
            json!({ "reason": reading.reason, "entries": Vec::from_iter(entries) })
        });
        let variables = json!({
            "locale": locale,
            "blocks": Vec::from_iter(blocks),
            "known": Vec::from_iter(known.iter().rev().map(|fact| shorten(&fact.text))),
            "turns": Vec::from_iter(turns),
            "most_facts": most_facts(readings),
        });
        Ok([
            templates::render("instructions", &variables)?,
            templates::render("update", &variables)?,
        ])
    })?;
    let [instructions, update] = fitted.ok_or_else(too_small)?.parts;
    Ok([Message::System(instructions), Message::User(update)])
}

fn too_small() -> Error {
    Error::Model(
        "The context of the memory role's model is too small for an update. Give it a larger one."
            .to_owned(),
    )
}

/// It only steers, since what is missing or too long is mended more cheaply than it is asked for
/// again. Where it may, a small model leaves every text empty.
fn schema(slots: &[Slot], record: &Record, most_facts: usize) -> Value {
    let text = json!({ "type": "string", "minLength": 1 });
    let block = |slot: &Slot| match record.notes.text(&slot.key) {
        "" => text.clone(),
        _ => json!({ "type": "string" }),
    };
    let blocks: Map<_, _> = slots
        .iter()
        .map(|slot| (slot.label.clone(), block(slot)))
        .collect();
    // Held to a schema that lets it, a small model writes no block at all.
    let required = Vec::from_iter(blocks.keys());
    json!({
        "type": "object",
        "properties": {
            "blocks": { "type": "object", "properties": blocks, "required": required },
            // The bound stops a small model that would go on until it is cut off.
            "facts": { "type": "array", "items": text, "maxItems": most_facts + 5 },
        },
        "required": ["blocks", "facts"],
    })
}
