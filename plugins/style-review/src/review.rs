//! A model's review: when one is due, asking for it, and keeping what is sound in its answer.

use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::room::Room;
use footlight_sdk::tasks::Task;
use footlight_sdk::text::clip;
use footlight_sdk::{Error, Result, data, story, templates};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::finder::{LONGEST_PHRASE, Remark};
use crate::report::{Habit, Report};
use crate::settings::Settings;
use crate::window::Window;

pub const ROLE: &str = "plugin";
/// With fewer, nothing can have been repeated.
pub const FEWEST_REPLIES: usize = 2;
const KEY: &str = "review";
/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 3_072;
/// Of replies, however large the context is.
const MOST_READ: u32 = 16_000;
/// What the host adds to describe the answer.
const SCHEMA_TOKENS: u32 = 200;
const MOST_REMARKS: usize = 8;
const MOST_ALTERNATIVES: usize = 3;
/// In characters.
const LONGEST_ASSESSMENT: usize = 600;

#[derive(Serialize, Deserialize)]
pub struct Review {
    /// The position after the last reply that the model read.
    pub end: u32,
    /// How many it read.
    pub replies: usize,
    pub assessment: String,
    pub remarks: Vec<Remark>,
}

impl Review {
    pub fn last() -> Result<Option<Self>> {
        data::get(KEY)
    }
}

#[derive(Serialize)]
struct Variables<'a> {
    habits: Vec<Habit<'a>>,
    allowed: Vec<&'a str>,
    replies: Vec<&'a str>,
}

pub fn due(is_asked: bool) -> Result<Option<Task>> {
    let settings = Settings::load()?;
    let end = if is_asked {
        story::length()?
    } else if settings.review {
        let mut replies = Window::before(story::length()?, settings.every + 1)?.replies;
        // The newest may yet be retried, and each attempt would then be paid for again.
        replies.pop();
        let reviewed = Review::last()?.map_or(0, |review| review.end);
        replies.retain(|reply| reply.position >= reviewed);
        match replies.last() {
            Some(last) if replies.len() == settings.every => last.position + 1,
            _ => return Ok(None),
        }
    } else {
        return Ok(None);
    };
    Ok(Some(Task {
        name: KEY.to_owned(),
        start: 0,
        end,
        label: "Reviewing the prose".to_owned(),
        meets_request: true,
    }))
}

pub fn carry_out(end: u32) -> Result<()> {
    let settings = Settings::load()?;
    let report = Report::before(end, &settings)?;
    let budget = Budget::of(ROLE, MAX_TOKENS)?;
    let (messages, replies) = ask(&report, &settings, budget.prompt)?;
    let answer = Conversation::from_messages(ROLE, &messages, budget.answer)?.loosely(&schema())?;

    let phrases = answer["phrases"].as_array();
    let assessment = line(&answer["assessment"], LONGEST_ASSESSMENT);
    if phrases.is_none() && assessment.is_none() {
        let cause = "The model's answer had neither phrases nor an assessment.";
        return Err(Error::Model(cause.to_owned()));
    }
    let remarks = phrases.into_iter().flatten().filter_map(remark);
    let real = remarks.filter(|remark| report.text.uses_of(&remark.phrase).starts.len() > 1);
    let review = Review {
        end,
        replies,
        assessment: assessment.unwrap_or_default(),
        remarks: real.take(MOST_REMARKS).collect(),
    };
    data::set(KEY, &review)
}

/// The prompt, and how many of the latest replies it has room for.
fn ask(report: &Report, settings: &Settings, mut room: Room) -> Result<([Message; 2], usize)> {
    let allowed = Settings::read(&settings.allow).iter().rev();
    let allowed = allowed.filter(|phrase| !report.text.uses_of(phrase).starts.is_empty());
    let mut variables = Variables {
        habits: report.habits().collect(),
        allowed: Vec::from_iter(
            allowed
                .take(MOST_REMARKS)
                .map(|it| clip(it, LONGEST_PHRASE)),
        ),
        replies: Vec::new(),
    };
    let instructions = templates::render("instructions", &variables)?;
    room.spend(&instructions);
    room.spend(&templates::render("replies", &variables)?);
    room.0 = room.0.saturating_sub(SCHEMA_TOKENS).min(MOST_READ);
    // One long reply may not crowd out those that it is to be compared with.
    let most = room.0 / 3;
    let newest = report.window.replies.iter().rev();
    variables.replies = Vec::from_iter(newest.map_while(|it| room.end(it.text.trim(), most)));
    variables.replies.reverse();
    let messages = [
        Message::System(instructions),
        Message::User(templates::render("replies", &variables)?),
    ];
    Ok((messages, variables.replies.len()))
}

/// Counts and examples are not asked for, since they can be had exactly from the text.
fn schema() -> Value {
    let phrase = object(json!({
        "phrase": {"type": "string"},
        "severity": {"type": "string", "enum": ["low", "medium", "high"]},
        "alternatives": {"type": "array", "items": {"type": "string"}, "maxItems": MOST_ALTERNATIVES},
    }));
    object(json!({
        "phrases": {"type": "array", "items": phrase, "maxItems": MOST_REMARKS},
        "assessment": {"type": "string"},
    }))
}

/// A bare string will do for a phrase, and for its alternatives.
fn remark(item: &Value) -> Option<Remark> {
    let phrase = line(item.get("phrase").unwrap_or(item), LONGEST_PHRASE)?;
    let offered = match &item["alternatives"] {
        Value::Array(several) => several.as_slice(),
        one => std::slice::from_ref(one),
    };
    let mut alternatives = Vec::<String>::new();
    for other in offered.iter().filter_map(|it| line(it, LONGEST_PHRASE)) {
        let is_same = |known: &String| known.to_lowercase() == other.to_lowercase();
        if !is_same(&phrase) && !alternatives.iter().any(is_same) {
            alternatives.push(other);
        }
        if alternatives.len() == MOST_ALTERNATIVES {
            break;
        }
    }
    let severity = item["severity"].as_str().map(str::to_lowercase);
    Some(Remark {
        severity: serde_json::from_value(severity.into()).ok(),
        phrase,
        alternatives,
    })
}

fn line(value: &Value, longest: usize) -> Option<String> {
    let words = clip(value.as_str()?, longest).split_whitespace();
    Some(Vec::from_iter(words).join(" ")).filter(|line| !line.is_empty())
}
