//! The director strategy: a model reads the scene and makes the plan.

use footlight_sdk::budget::Budget;
use footlight_sdk::ensemble::{NarratorSlot, Plan};
use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::room::Room;
use footlight_sdk::{Advice, Error, Person, Result, player, story, templates};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::mention;
use crate::round::{Round, recent_segments};

/// Far more than a plan needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 2_048;
const SEGMENTS: usize = 6;
const SEGMENT_TOKENS: u32 = 200;
const ACTION_TOKENS: u32 = 400;
/// The templates' own words, and the host's on the form of the answer.
const FRAME_TOKENS: u32 = 500;

#[derive(Deserialize)]
struct Answer {
    reason: String,
    actors: Vec<String>,
    narrator: Slot,
    next: Next,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Slot {
    Before,
    After,
    None,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Next {
    User,
    Continue,
}

pub fn plan(round: &Round) -> Result<Plan> {
    if round.present.is_empty() {
        return Ok(round.plan(Vec::new(), Advice::User, "Nobody is here."));
    }
    let budget = Budget::of("plugin", MAX_TOKENS)?;
    let variables = variables(round, budget.prompt)?;
    let messages = [
        Message::System(templates::render("director", &variables)?),
        Message::User(templates::render("scene", &variables)?),
    ];
    let answer = Conversation::from_messages("plugin", &messages, budget.answer)
        .and_then(|conversation| conversation.parse(&schema(round).to_string()));
    match answer {
        Ok(answer) => read(round, answer),
        Err(Error::Denied(cause) | Error::Limit(cause)) => {
            let reason = format!(
                "The director could not be asked ({cause}), so whoever was mentioned acts."
            );
            player::notify(&reason);
            Ok(Plan {
                reason,
                ..mention::plan(round)?
            })
        }
        Err(error) => Err(error),
    }
}

fn read(round: &Round, answer: Answer) -> Result<Plan> {
    let mut actors: Vec<Person> = Vec::new();
    for name in &answer.actors {
        let is_free = |person: &&Person| person.name == *name && !actors.contains(person);
        let person = round.present.iter().find(is_free);
        let person =
            person.ok_or_else(|| Error::Model(format!("The director chose {name} twice.")))?;
        actors.push(person.clone());
    }
    let advice = match answer.next {
        Next::User => Advice::User,
        Next::Continue => round.advice(),
    };
    Ok(Plan {
        narrator: match answer.narrator {
            Slot::Before => NarratorSlot::Before,
            Slot::After => NarratorSlot::After,
            Slot::None => NarratorSlot::None,
        },
        ..round.plan(actors, advice, &answer.reason)
    })
}

fn schema(round: &Round) -> Value {
    let names: Vec<&str> = round.present.iter().map(|p| p.name.as_str()).collect();
    object(json!({
        "reason": { "type": "string" },
        "actors": {
            "type": "array",
            "items": { "type": "string", "enum": names },
            "maxItems": round.max_actors,
        },
        "narrator": { "type": "string", "enum": ["before", "after", "none"] },
        "next": { "type": "string", "enum": ["user", "continue"] },
    }))
}

fn variables(round: &Round, mut room: Room) -> Result<Value> {
    let characters = story::all(story::characters)?;
    let person = |person: &Person| {
        let character = characters.iter().find(|c| c.id == person.id);
        let title = character
            .map(|c| &c.title)
            .filter(|title| !title.is_empty());
        json!({ "name": person.name, "title": title })
    };
    let present: Value = round.present.iter().map(person).collect();
    room.0 = room.0.saturating_sub(FRAME_TOKENS);
    room.spend(&present.to_string());
    let action = round.action().map(|action| {
        let kind = action.kind.name();
        let text = room.start(&action.text, ACTION_TOKENS).unwrap_or_default();
        json!({ "actor": action.actor.name, "kind": kind, "text": text })
    });
    let recent = recent_segments(SEGMENTS)?;
    let newest = recent.iter().rev().map_while(|segment| {
        let text = room.start(&segment.text, SEGMENT_TOKENS)?;
        Some(json!({ "speaker": segment.speaker, "text": text }))
    });
    let mut segments: Vec<Value> = newest.collect();
    segments.reverse();
    Ok(json!({
        "place": story::current_scene()?.place,
        "present": present,
        "segments": segments,
        "action": action,
        "max_actors": round.max_actors,
        "may_continue": round.advice() == Advice::Continue,
    }))
}
