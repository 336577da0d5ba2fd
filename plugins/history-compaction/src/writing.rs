//! Asking the model for a chapter or a part, and staging it.

use std::ops::Range;

use footlight_sdk::chapters::Chapter;
use footlight_sdk::models::{Conversation, object};
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::{Entry, Error, Result, story, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::fit::{self, Line};
use crate::marks::{self, Marks};
use crate::outline::{self, Outline, Shelf, Summary};
use crate::plan::Step;
use crate::sizes::{ROLE, Sizes};
use crate::{boundary, edits};

/// In characters, for a title, a time, or an item of a list.
pub const LONGEST_NAME: usize = 200;
const MOST_NAMES: usize = 12;
const UNTIL: &str = " – ";

pub fn carry_out(step: Step, span: Range<u32>) -> Result<()> {
    let marks = Marks::read()?;
    match step {
        Step::Chapter => {
            edits::set_chapter(chapter(span.clone())?)?;
            marks.refresh(&span)
        }
        Step::ApplyEdit => edits::set_chapter(match outline::chapter_holding(span.start)? {
            Some(chapter) => Chapter {
                start: span.start,
                ..chapter
            },
            // A retry has taken back the model's part of it.
            None => assemble(span.clone(), &boundary::entries(span)?, Answer::default()),
        }),
        Step::UpdateChapter | Step::RedoChapter => {
            if matches!(step, Step::RedoChapter) {
                edits::forget(span.start)?;
            }
            edits::set_chapter(chapter(span.clone())?)?;
            marks.refresh(&span)?;
            marks::note_rewritten(&span)
        }
        Step::Merge => {
            let sources = Outline::read()?.oldest(span.clone(), 500)?;
            Shelf::Outermost.put(&part(span.clone(), &sources)?)?;
            for inner in sources.iter().filter(|source| source.is_part()) {
                Shelf::Outermost.remove(inner)?;
                Shelf::Merged.put(inner)?;
            }
            marks.clear(&span)
        }
        Step::RedoPart(shelf) => {
            shelf.put(&part(span.clone(), &shelf.get(&span)?.sources()?)?)?;
            match shelf {
                Shelf::Outermost => marks.clear(&span),
                Shelf::Merged => marks.refresh(&span),
            }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    title: String,
    summary: String,
    keywords: Vec<String>,
    characters: Vec<String>,
    places: Vec<String>,
    threads: Vec<String>,
}

fn chapter(span: Range<u32>) -> Result<Chapter> {
    let (sizes, entries) = (Sizes::now()?, boundary::entries(span.clone())?);
    let line = |entry: &Entry| {
        let quote = entry.quote();
        Line {
            kind: quote.kind,
            actor: quote.actor,
            text: quote.text,
            tokens: entry.tokens,
        }
    };
    let lines: Vec<Line> = entries.iter().map(line).collect();
    let words = sizes.summary_words(lines.iter().map(|line| line.tokens).sum());
    let string = json!({ "type": "string" });
    let list = json!({ "type": "array", "items": string });
    // The summary comes first, so that the model has thought it through before it picks a title.
    let fields = [
        ("summary", &string),
        ("title", &string),
        ("characters", &list),
        ("places", &list),
        ("threads", &list),
        ("keywords", &list),
    ];
    let answer = ask("chapter", &fields, &lines, words, &sizes)?;
    Ok(assemble(span, &entries, answer))
}

fn assemble(span: Range<u32>, entries: &[Entry], answer: Answer) -> Chapter {
    Chapter {
        start: span.start,
        end: span.end,
        title: match answer.title.trim() {
            "" => "Untitled".to_owned(),
            title => name(title),
        },
        summary: answer.summary,
        keywords: names(&answer.keywords),
        characters: names(&answer.characters),
        places: names(&answer.places),
        threads: names(&answer.threads),
        time: period(entries.iter().filter_map(|e| e.scene.time.as_deref())),
    }
}

fn part(span: Range<u32>, sources: &[Summary]) -> Result<Summary> {
    let sizes = Sizes::now()?;
    let line = |source: &Summary| Line {
        kind: "summary",
        actor: None,
        text: source.text.clone(),
        tokens: count_tokens(&source.text),
    };
    let worded = sources.iter().filter(|source| !source.text.is_empty());
    let lines: Vec<Line> = worded.map(line).collect();
    // Summaries are dense already, so they are shortened less than the story is.
    let words = sizes.summary_words(lines.iter().map(|line| line.tokens * 2).sum());
    let fields = [("summary", &json!({ "type": "string" }))];
    let inner = sources.iter().filter(|source| source.is_part());
    Ok(Summary {
        span,
        level: 1 + sources.iter().map(|s| s.level).max().unwrap_or(0),
        title: String::new(),
        text: ask("merge", &fields, &lines, words, &sizes)?.summary,
        time: period(sources.iter().filter_map(|source| source.time.as_deref())),
        inner: inner.map(|part| part.span.clone()).collect(),
    })
}

#[derive(Serialize)]
struct Variables {
    locale: String,
    /// Whom the story follows, whatever the seat.
    player: Option<String>,
    words: u32,
}

/// With no lines, as when every entry is hidden, there is nothing to ask and the answer is empty.
fn ask(
    template: &str,
    fields: &[(&str, &Value)],
    lines: &[Line],
    words: u32,
    sizes: &Sizes,
) -> Result<Answer> {
    if lines.is_empty() {
        return Ok(Answer::default());
    }
    let variables = Variables {
        locale: story::get_world()?.locale,
        player: Some(story::get_seating()?.current.name).filter(|name| !name.is_empty()),
        words,
    };
    let messages = fit::messages(template, &variables, lines, sizes.call.prompt)?;
    let conversation = Conversation::from_messages(ROLE, &messages, sizes.call.answer)?;
    let mut answer: Answer = conversation.parse(&schema(fields))?;
    if !answer.summary.chars().any(char::is_alphanumeric) {
        return Err(Error::Model("The model's summary was blank.".to_owned()));
    }
    answer.summary = answer.summary.trim().to_owned();
    Ok(answer)
}

/// It sets no lengths: a server that enforces them cuts a sentence short.
fn schema(fields: &[(&str, &Value)]) -> String {
    let property = |&(key, kind): &(&str, &Value)| (key.to_owned(), kind.clone());
    object(fields.iter().map(property).collect()).to_string()
}

fn name(text: &str) -> String {
    let line = text::one_line(text);
    text::clip(&line, LONGEST_NAME).to_owned()
}

fn names(texts: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for name in texts.iter().map(|text| name(text)) {
        if !name.is_empty() && !names.contains(&name) && names.len() < MOST_NAMES {
            names.push(name);
        }
    }
    names
}

/// From the first of some times or periods to the last.
fn period<'a>(times: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut moments = times.flat_map(|time| time.split(UNTIL));
    let first = moments.next()?;
    Some(match moments.last().filter(|last| *last != first) {
        Some(last) => [first, UNTIL, last].concat(),
        None => first.to_owned(),
    })
}
