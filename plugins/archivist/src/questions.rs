//! The static mode: one call for the questions, then one for each set of chapters.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use footlight_sdk::models::Message;
use footlight_sdk::text::clip;
use footlight_sdk::{Result, templates};
use serde::Deserialize;
use serde_json::json;

use crate::Job;
use crate::brief::Brief;
use crate::contents::{Section, spell};
use crate::reading::{Answer, LONGEST_QUESTION, Reader, Reading};
use crate::run::{Ending, Finding, Run, Step};

struct Question {
    text: String,
    /// Indexes into the contents.
    chapters: BTreeSet<usize>,
}

/// Questions that are answered from one reading.
struct Group<'a> {
    chapters: &'a BTreeSet<usize>,
    reading: Reading,
    /// Indexes into the questions.
    members: Vec<usize>,
}

pub fn research(job: &Job, run: &mut Run) -> Result<Ending> {
    if !job.contents.has_summaries() {
        return Ok(Ending::NoChapters);
    }
    let brief = Brief::new(job, 45, 25)?;
    let questions = choose(job, &brief)?;
    let texts: Vec<&str> = questions.iter().map(|q| q.text.as_str()).collect();
    let reader = Reader::new(job, brief.shown_from, &texts)?;

    let mut answers: Vec<Option<Result<Answer>>> = questions.iter().map(|_| None).collect();
    for group in group(job, &reader, &questions)? {
        let asked: Vec<&str> = group.members.iter().map(|&member| texts[member]).collect();
        // A model that is weak at schemas would otherwise lose every answer of the group.
        let batch = (asked.len() > 1).then(|| reader.ask_all(&group.reading, &asked));
        let mut batch = batch.and_then(Result::ok).unwrap_or_default().into_iter();
        for member in group.members {
            let alone = || reader.ask(&group.reading, texts[member]);
            answers[member] = Some(batch.next().flatten().map_or_else(alone, Ok));
        }
    }

    let mut ending = Ending::Finished;
    for (question, answer) in questions.into_iter().zip(answers) {
        let numbers = spell(sections(job, &question.chapters).iter().map(|s| s.number));
        let outcome = match answer.map(|answer| answer.map(|answer| answer.text())) {
            None => "No such chapter, or nothing in it to read".to_owned(),
            Some(Ok(None)) => format!("No answer in chapter {numbers}"),
            Some(Ok(Some(answer))) => {
                let question = question.text.clone();
                run.findings.push(Finding { question, answer });
                format!("Answered from chapter {numbers}")
            }
            Some(Err(error)) => {
                ending = error.into();
                "The read failed".to_owned()
            }
        };
        run.steps.push(Step {
            tried: question.text,
            outcome,
        });
    }
    Ok(ending)
}

fn choose(job: &Job, brief: &Brief) -> Result<Vec<Question>> {
    #[derive(Deserialize)]
    struct Chosen {
        questions: Vec<Asked>,
    }
    #[derive(Deserialize)]
    struct Asked {
        question: String,
        chapters: Vec<i64>,
    }
    let most = job.settings.questions;
    let variables = json!({ "locale": job.model.locale, "most": most, "chapters": brief.chapters });
    let messages = [
        Message::System(templates::render("questions", &variables)?),
        Message::User(brief.situation.clone()),
    ];
    // The cap is kept afterwards, so that one question too many does not cost a second call.
    let asked = json!({
        "type": "object",
        "properties": {
            "question": { "type": "string" },
            "chapters": { "type": "array", "items": { "type": "integer" } },
        },
        "required": ["question", "chapters"],
    });
    let schema = json!({
        "type": "object",
        "properties": { "questions": { "type": "array", "items": asked } },
        "required": ["questions"],
    });
    job.model.room_after(&messages, &schema)?;

    let mut questions: Vec<Question> = Vec::new();
    for asked in job.model.ask::<Chosen>(&messages, &schema)?.questions {
        let text = clip(&asked.question, LONGEST_QUESTION).to_owned();
        let named = asked.chapters.iter();
        let chapters = match asked.chapters.is_empty() {
            true => (0..job.contents.all().len()).collect(),
            false => named.filter_map(|&n| job.contents.index_of(n)).collect(),
        };
        let is_repeat = |q: &Question| q.text == text && q.chapters == chapters;
        if !text.is_empty() && !questions.iter().any(is_repeat) && questions.len() < most {
            questions.push(Question { text, chapters });
        }
    }
    Ok(questions)
}

/// A question joins a wider one only if that reading is whole, since a cut could fall before the
/// chapter that it needs. Sets that merely overlap stay apart, or each would pay for the other's.
fn group<'a>(job: &Job, reader: &Reader, questions: &'a [Question]) -> Result<Vec<Group<'a>>> {
    let mut widest_first: Vec<_> = questions.iter().map(|q| &q.chapters).enumerate().collect();
    widest_first.retain(|(_, chapters)| !chapters.is_empty());
    widest_first.sort_by_key(|(_, chapters)| Reverse(chapters.len()));
    let mut groups: Vec<Group> = Vec::new();
    for (member, chapters) in widest_first {
        let serves = |group: &&mut Group| {
            group.chapters == chapters
                || group.reading.is_whole && group.chapters.is_superset(chapters)
        };
        match groups.iter_mut().find(serves) {
            Some(group) => group.members.push(member),
            None => groups.push(Group {
                chapters,
                reading: reader.read(&sections(job, chapters))?,
                members: vec![member],
            }),
        }
    }
    groups.retain(|group| !group.reading.is_empty);
    Ok(groups)
}

fn sections<'a>(job: &'a Job, chapters: &BTreeSet<usize>) -> Vec<&'a Section> {
    let all = job.contents.all();
    chapters.iter().map(|&index| &all[index]).collect()
}
