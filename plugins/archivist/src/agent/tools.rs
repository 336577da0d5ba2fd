//! Carrying out the agent's calls.

use footlight_sdk::text::counted;
use footlight_sdk::{Result, player, templates};
use serde_json::{Value, json};

use super::call::{Call, Tool};
use super::lookup;
use crate::reading::Reader;
use crate::run::Finding;
use crate::{Job, search};

/// Steps alone would not stop a run from spending every one of them on a whole chapter.
pub const MOST_READS: u32 = 3;

#[derive(Clone)]
pub struct Outcome {
    /// For the agent.
    pub text: String,
    /// A few words that quote nothing, for the progress note and the panel.
    pub gist: String,
    /// Whether it took a model call.
    pub was_paid_for: bool,
    /// Whether the same call could do better another time.
    pub may_change: bool,
}

impl Outcome {
    pub fn new(template: &str, variables: &Value, gist: impl Into<String>) -> Result<Self> {
        Ok(Self {
            text: templates::render(template, variables)?,
            gist: gist.into(),
            was_paid_for: false,
            may_change: false,
        })
    }
}

pub struct Tools<'a> {
    job: &'a Job,
    shown_from: u32,
    /// The size of a result.
    tokens: u32,
    reads: u32,
}

impl<'a> Tools<'a> {
    pub fn new(job: &'a Job, shown_from: u32, tokens: u32) -> Self {
        Self {
            job,
            shown_from,
            tokens,
            reads: 0,
        }
    }

    pub fn reads_left(&self) -> u32 {
        MOST_READS - self.reads
    }

    pub fn run(&mut self, call: &Call, findings: &mut Vec<Finding>) -> Result<Outcome> {
        match call.tool {
            Tool::Search | Tool::Read if call.text.is_empty() => {
                self.refuse("blank", "nothing was asked")
            }
            Tool::Search => self.search(call),
            Tool::Read => self.read(call, findings),
            Tool::FindLore => lookup::find_lore(&call.text),
            Tool::OpenLore => lookup::open_lore(&call.text, self.tokens),
            Tool::State => lookup::state(&call.text, self.tokens),
            Tool::Finish => unreachable!("finishing ends the loop"),
        }
    }

    fn refuse(&self, reason: &str, gist: &str) -> Result<Outcome> {
        let chapters = self.job.contents.numbered().len();
        let variables = json!({ "reason": reason, "chapters": chapters });
        Outcome::new("refusal", &variables, gist)
    }

    /// Said plainly, because "no matches" would be read as "not in the story".
    fn no_such_chapter(&self) -> Result<Outcome> {
        self.refuse("unknown", "no such chapter")
    }

    fn already_shown(&self) -> Result<Outcome> {
        self.refuse("shown", "already in the latest entries")
    }

    fn search(&self, call: &Call) -> Result<Outcome> {
        let (contents, all) = (&self.job.contents, self.job.contents.all());
        let first = call.chapter.map_or(Some(0), |n| contents.index_of(n));
        let last = call.through.or(call.chapter);
        let last = last.map_or(Some(all.len() - 1), |n| contents.index_of(n));
        let (Some(first), Some(last)) = (first, last) else {
            return self.no_such_chapter();
        };
        let (first, last) = (&all[first.min(last)], &all[first.max(last)]);
        let entries = first.entries.start..last.entries.end.min(self.shown_from);
        if entries.is_empty() {
            return self.already_shown();
        }
        let found = search::run(contents, &call.text, call.whole_word, entries, self.tokens)?;
        let mut gist = counted(found.hits as usize, "match", "matches");
        if found.narrowed {
            gist += " as a whole word";
        }
        if found.hits > 0 {
            gist += ", ";
            gist += &counted(found.excerpts.len(), "excerpt", "excerpts");
        }
        Outcome::new("search", &serde_json::to_value(found)?, gist)
    }

    fn read(&mut self, call: &Call, findings: &mut Vec<Finding>) -> Result<Outcome> {
        let Some(index) = call.chapter.and_then(|n| self.job.contents.index_of(n)) else {
            return self.no_such_chapter();
        };
        if self.reads_left() == 0 {
            return self.refuse("spent", "no reads left");
        }
        let reader = Reader::new(self.job, self.shown_from, &[&call.text])?;
        let reading = reader.read(&[&self.job.contents.all()[index]])?;
        if reading.is_empty {
            return self.already_shown();
        }
        self.reads += 1;
        let answer = match reader.ask(&reading, &call.text) {
            Ok(answer) => answer.text(),
            Err(error) => {
                let cause = error.into_cause();
                player::notify(&format!("A chapter could not be read. {cause}"));
                return Ok(Outcome {
                    may_change: true,
                    ..self.refuse("failed", "the read failed")?
                });
            }
        };
        let gist = if answer.is_some() {
            "answered"
        } else {
            "no answer"
        };
        let variables = json!({ "answer": answer, "whole": reading.is_whole });
        findings.extend(answer.map(|answer| Finding {
            question: call.text.clone(),
            answer,
        }));
        Ok(Outcome {
            was_paid_for: true,
            ..Outcome::new("read", &variables, gist)?
        })
    }
}
