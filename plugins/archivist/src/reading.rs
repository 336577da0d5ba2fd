//! Having a model read whole chapters, within a budget, and answer questions from them.

use footlight_sdk::models::Message;
use footlight_sdk::story::{self, Page, Quote};
use footlight_sdk::text::{clip, clip_to_tokens};
use footlight_sdk::{Result, templates};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Job;
use crate::contents::{Section, TAIL, spell};
use crate::quote::{self, TOKEN_CHARACTERS};

/// In characters.
pub const LONGEST_QUESTION: usize = 240;
const LONGEST_ANSWER: usize = 1_200;
const PAGE: u32 = 32;
/// In tokens: a chapter's heading, and the marker of a cut besides its list of numbers.
const HEADING: u32 = 10;
const MARKER: u32 = 90;
/// An entry is not cut shorter than this.
const SHORTEST_PART: u32 = 50;

pub struct Reader<'a> {
    job: &'a Job,
    shown_from: u32,
    instructions: String,
    /// The story's own tokens in one read.
    budget: u32,
    /// What the context has room for, labels included.
    room: u32,
}

/// The text of some chapters.
pub struct Reading {
    text: String,
    pub is_whole: bool,
    pub is_empty: bool,
}

/// What a reading had to say on a question.
#[derive(Deserialize)]
pub struct Answer {
    answer: String,
    found: bool,
}

impl Answer {
    /// There is none if the text did not say.
    pub fn text(&self) -> Option<String> {
        let text = clip(&self.answer, LONGEST_ANSWER);
        (self.found && !text.is_empty()).then(|| text.to_owned())
    }
}

impl<'a> Reader<'a> {
    /// Any reading leaves room for all of these questions.
    pub fn new(job: &'a Job, shown_from: u32, questions: &[&str]) -> Result<Self> {
        let mut reader = Self {
            job,
            shown_from,
            instructions: templates::render("reader", &json!({ "locale": job.model.locale }))?,
            budget: job.contents.typical_tokens()?.saturating_mul(5) / 2,
            room: 0,
        };
        let messages = reader.messages("", questions)?;
        reader.room = job.model.room_after(&messages, &batch_schema())? - MARKER;
        Ok(reader)
    }

    /// Entries in order until the budget is spent, so that at most one chapter is partial.
    pub fn read(&self, sections: &[&Section]) -> Result<Reading> {
        let (mut budget, mut room) = (self.budget, self.room);
        let (mut chapters, mut whole, mut partial) = (Vec::new(), 0, None);
        for section in sections {
            room = room.saturating_sub(HEADING);
            let (quotes, is_whole) = self.take(section, &mut budget, &mut room)?;
            if !quotes.is_empty() {
                chapters.push(json!({ "number": section.number, "text": quote::render(&quotes)? }));
                partial = (!is_whole).then_some(section.number);
            }
            if !is_whole {
                break;
            }
            whole += 1;
        }
        let missing = &sections[whole + usize::from(partial.is_some())..];
        let variables = json!({
            "chapters": chapters,
            "partial": partial,
            "missing": (!missing.is_empty()).then(|| spell(missing.iter().map(|s| s.number))),
        });
        Ok(Reading {
            text: templates::render("reading", &variables)?,
            is_whole: whole == sections.len(),
            is_empty: chapters.is_empty(),
        })
    }

    /// As much of a chapter as can be paid for, and whether that is all of it.
    fn take(
        &self,
        section: &Section,
        budget: &mut u32,
        room: &mut u32,
    ) -> Result<(Vec<Quote>, bool)> {
        let end = match section.number {
            TAIL => section.entries.end.min(self.shown_from),
            _ => section.entries.end,
        };
        let mut quotes = Vec::new();
        for offset in (section.entries.start..end).step_by(PAGE as usize) {
            let limit = PAGE.min(end - offset);
            for entry in story::entries(Page { offset, limit })? {
                let mut quote = quote::of(&entry);
                let label = quote::label_tokens(&quote);
                let left = room.saturating_sub(label).min(*budget);
                if entry.tokens > left {
                    if left >= SHORTEST_PART {
                        let start = clip(&quote.text, left as usize * TOKEN_CHARACTERS);
                        quote.text = clip_to_tokens(start, left).to_owned();
                        quotes.push(quote);
                    }
                    return Ok((quotes, false));
                }
                *budget -= entry.tokens;
                *room = room.saturating_sub(entry.tokens + label);
                quotes.push(quote);
            }
        }
        Ok((quotes, true))
    }

    pub fn ask(&self, reading: &Reading, question: &str) -> Result<Answer> {
        let schema = json!({
            "type": "object",
            "properties": { "answer": { "type": "string" }, "found": { "type": "boolean" } },
            "required": ["answer", "found"],
        });
        let messages = self.messages(&reading.text, &[question])?;
        self.job.model.ask(&messages, &schema)
    }

    /// One call for them all. A question that the model passed over has no answer.
    pub fn ask_all(&self, reading: &Reading, questions: &[&str]) -> Result<Vec<Option<Answer>>> {
        #[derive(Deserialize)]
        struct Batch {
            answers: Vec<Numbered>,
        }
        #[derive(Deserialize)]
        struct Numbered {
            question: i64,
            answer: String,
            found: bool,
        }
        let messages = self.messages(&reading.text, questions)?;
        let Batch { mut answers } = self.job.model.ask(&messages, &batch_schema())?;
        let take = |number| {
            let index = answers.iter().position(|given| given.question == number)?;
            let Numbered { answer, found, .. } = answers.swap_remove(index);
            Some(Answer { answer, found })
        };
        Ok((1..=questions.len() as i64).map(take).collect())
    }

    fn messages(&self, text: &str, questions: &[&str]) -> Result<[Message; 2]> {
        let words = (self.job.words() / questions.len().max(2)).max(20);
        let asked = templates::render("ask", &json!({ "questions": questions, "words": words }))?;
        Ok([
            Message::System(self.instructions.clone()),
            Message::User(format!("{text}\n\n{asked}")),
        ])
    }
}

fn batch_schema() -> Value {
    let answer = json!({
        "type": "object",
        "properties": {
            "question": { "type": "integer" },
            "answer": { "type": "string" },
            "found": { "type": "boolean" },
        },
        "required": ["question", "answer", "found"],
    });
    json!({
        "type": "object",
        "properties": { "answers": { "type": "array", "items": answer } },
        "required": ["answers"],
    })
}
