//! Asking the model for as many versions as its context has room for.

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::prompt::{context_size, count_tokens};
use footlight_sdk::room::Room;
use footlight_sdk::story::{self, Page, Quote};
use footlight_sdk::{Body, Entry, Result, templates};
use serde::Serialize;

use crate::answer::{self, Reader};

const ROLE: &str = "fast";
/// In tokens, as are the rest.
const BEFORE: u32 = 200;
const ACTION: u32 = 200;
const SETTLED: u32 = 300;
/// What a chat template adds around two messages.
const FRAME: u32 = 40;
/// A version's heading, and leeway for a short one.
const HEADING: u32 = 30;
/// A reasoning model's thinking counts against the answer.
const THINKING: u32 = 2_048;

#[derive(Serialize)]
struct Variables<'a> {
    locale: &'a str,
    count: u32,
    before: Option<String>,
    action: Option<Quote>,
    settled: Vec<String>,
    original: &'a str,
    has_speakers: bool,
    has_cues: bool,
}

pub struct Retelling {
    /// In the narrator's markup.
    pub original: String,
    reader: Reader,
    messages: [Message; 2],
    count: u32,
    max_tokens: u32,
}

impl Retelling {
    /// Retells `original` if a version has taken its place, so that batches do not drift from it.
    /// There is no plan if not even one version would fit.
    pub fn plan(reply: &Entry, original: Option<&str>, wanted: u32) -> Result<Option<Self>> {
        let context = context_size(ROLE)?;
        if reply.tokens > context / 2 {
            return Ok(None);
        }
        let world = story::get_world()?;
        let reader = Reader::new(reply, original, &world)?;
        let original = reader.original();
        let (before, action) = lead_up(reply.position)?;
        let mut variables = Variables {
            locale: &world.locale,
            count: wanted,
            before,
            action,
            settled: settled(reply.position)?,
            original: &original,
            has_speakers: reader.has_speakers(),
            has_cues: reader.has_cues(),
        };
        let [system, user] = render(&variables)?;
        let prompt = FRAME + count_tokens(&system) + count_tokens(&user);
        // The host lets an answer have half of the context.
        let room = context.saturating_sub(prompt).min(context / 2);
        let each = count_tokens(&original) * 5 / 4 + HEADING;
        let count = wanted.min(room / each);
        if count == 0 {
            return Ok(None);
        }
        variables.count = count;
        let [system, user] = render(&variables)?;
        Ok(Some(Self {
            original,
            reader,
            messages: [Message::System(system), Message::User(user)],
            count,
            max_tokens: room.min(count * each + THINKING),
        }))
    }

    /// At least one version, in the narrator's markup, and none that repeats one of `known`.
    pub fn write(&self, known: &[String]) -> Result<Vec<String>> {
        let conversation = Conversation::from_messages(ROLE, &self.messages, self.max_tokens)?;
        let (text, finish) = conversation.text()?;
        let drafts = answer::divide(&text, finish)?;
        self.reader.usable(&drafts, known, self.count as usize)
    }
}

fn render(variables: &Variables) -> Result<[String; 2]> {
    Ok([
        templates::render("instructions", variables)?,
        templates::render("passage", variables)?,
    ])
}

/// The end of the reply before, and the action that this one answers.
fn lead_up(position: u32) -> Result<(Option<String>, Option<Quote>)> {
    let offset = position.saturating_sub(2);
    let limit = position - offset;
    let mut entries = story::entries(Page { offset, limit })?;
    let action = entries.pop_if(|entry| matches!(entry.body, Body::Action(_)));
    let action = action.and_then(|entry| {
        let quote = entry.quote();
        let text = Room(ACTION).start(&quote.text, ACTION)?.to_owned();
        Some(Quote { text, ..quote })
    });
    let before = entries.last().map(Entry::text);
    let before = before.and_then(|text| Some(Room(BEFORE).end(&text, BEFORE)?.to_owned()));
    Ok((before, action))
}

fn settled(position: u32) -> Result<Vec<String>> {
    let mut room = Room(SETTLED);
    let badges = story::badges(position)?;
    let fitted = badges
        .iter()
        .map_while(|badge| room.start(&badge.text, SETTLED));
    Ok(fitted.map(str::to_owned).collect())
}
