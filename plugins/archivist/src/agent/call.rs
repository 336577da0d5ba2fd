//! The tools on offer, and a call of one.

use footlight_sdk::Result;
use footlight_sdk::text::{clip, one_line};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lookup;
use crate::Job;
use crate::contents::span;
use crate::reading::LONGEST_QUESTION;

/// In characters.
const LONGEST_LEARNT: usize = 400;
const LONGEST_REPORT: usize = 8_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Search,
    Read,
    FindLore,
    OpenLore,
    State,
    Finish,
}

/// The tools that are not always there. The schema and the instructions are both made from this,
/// so the model is never handed a tool that it was not told of.
#[derive(Serialize)]
pub struct Offer {
    pub search: bool,
    pub read: bool,
    state: bool,
}

impl Offer {
    pub fn new(job: &Job) -> Result<Self> {
        let (search, contents) = (job.settings.search, &job.contents);
        Ok(Self {
            search,
            // A chapter is picked by its summary, or by a search's counts.
            read: contents.has_summaries() || search && !contents.numbered().is_empty(),
            state: lookup::has_state()?,
        })
    }

    /// One flat object, since not every provider takes a choice between objects.
    pub fn schema(&self) -> Value {
        let tools = [
            (Tool::Search, self.search),
            (Tool::Read, self.read),
            (Tool::FindLore, true),
            (Tool::OpenLore, true),
            (Tool::State, self.state),
            (Tool::Finish, true),
        ];
        let tools: Vec<Tool> = tools.iter().filter(|t| t.1).map(|t| t.0).collect();
        let mut schema = schema_for(&tools);
        let optional = |kind: &str| json!({ "type": [kind, "null"] });
        schema["properties"]["chapter"] = optional("integer");
        if self.search {
            schema["properties"]["through"] = optional("integer");
            schema["properties"]["whole_word"] = optional("boolean");
        }
        schema
    }

    pub fn finishing_schema() -> Value {
        schema_for(&[Tool::Finish])
    }
}

fn schema_for(tools: &[Tool]) -> Value {
    json!({
        "type": "object",
        "properties": {
            "learnt": { "type": ["string", "null"] },
            "tool": { "type": "string", "enum": tools },
            "text": { "type": "string" },
        },
        "required": ["tool", "text"],
    })
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    /// What the last result showed. It stays when that result has to make room.
    #[serde(skip_serializing_if = "Option::is_none")]
    learnt: Option<String>,
    pub tool: Tool,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole_word: Option<bool>,
}

impl Call {
    /// Of a bounded size, and without what its tool ignores.
    pub fn tidied(self) -> Self {
        let is_search = self.tool == Tool::Search;
        let text = one_line(&self.text);
        Self {
            learnt: (self.learnt).map(|learnt| clip(&learnt, LONGEST_LEARNT).to_owned()),
            tool: self.tool,
            text: clip(&text, LONGEST_QUESTION).to_owned(),
            chapter: (self.chapter).filter(|_| is_search || self.tool == Tool::Read),
            through: (self.through).filter(|&last| is_search && Some(last) != self.chapter),
            whole_word: self.whole_word.filter(|_| is_search),
        }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        let key = |call: &Self| {
            let text = call.text.to_lowercase();
            (call.tool, text, call.chapter, call.through, call.whole_word)
        };
        key(self) == key(other)
    }

    /// Models put their findings in either field, so both count.
    pub fn report(&self) -> String {
        let text = clip(&self.text, LONGEST_REPORT);
        let learnt = clip(self.learnt.as_deref().unwrap_or(""), LONGEST_REPORT);
        match text.contains(learnt) {
            true => text.to_owned(),
            false => format!("{text}\n{learnt}").trim_start().to_owned(),
        }
    }

    pub fn describe(&self) -> String {
        let text = &self.text;
        let chapters = match (self.chapter, self.through) {
            (None, None) => "the story".to_owned(),
            (first, last) => {
                let first = first.unwrap_or(1);
                format!("chapter {}", span(first, last.unwrap_or(first)))
            }
        };
        match self.tool {
            Tool::Search => format!("Search {chapters} for “{text}”"),
            Tool::Read => format!("Read {chapters} for “{text}”"),
            Tool::FindLore => format!("Find lore on “{text}”"),
            Tool::OpenLore => format!("Open lore “{text}”"),
            Tool::State if text.is_empty() => "Check how things stand".to_owned(),
            Tool::State => format!("Check how “{text}” stands"),
            Tool::Finish => "Finish".to_owned(),
        }
    }
}
