//! The tools that the model is offered. None of them writes to the vault.

mod changing;
mod definitions;
mod numbering;
mod reading;
mod research;

use footlight_models::{Tool, ToolCall};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::prompts::Templates;
use super::record::Source;
use super::{Desk, LineKind, one_line};
use crate::{Error, Result};

/// For one message of the player's.
const MOST_CALLS: u32 = 60;
/// The least and the most bytes in a part of a result.
const PART: (usize, usize) = (1_200, 12_000);

/// The tools of one turn.
pub(super) struct Toolbox {
    tools: Vec<Tool>,
    templates: Templates,
    /// Bytes in a part of a result.
    part: usize,
    calls: u32,
    lookups: u32,
    /// The wiki's pages that have been read in this turn.
    sources: Vec<Source>,
}

struct Done {
    /// For the player, and for later turns.
    summary: String,
    /// For the model.
    result: String,
}

impl Toolbox {
    pub fn new(desk: &Desk, templates: Templates, context: u32) -> Self {
        Self {
            tools: definitions::all(desk.record.wiki.is_some()),
            templates,
            // About an eighth of the context.
            part: (context as usize / 2).clamp(PART.0, PART.1),
            calls: 0,
            lookups: 0,
            sources: Vec::new(),
        }
    }

    pub fn offered(&self) -> Vec<Tool> {
        self.tools.clone()
    }

    /// A call that cannot be carried out is no error: its result says how to mend it.
    pub async fn run(&mut self, desk: &mut Desk, call: &ToolCall) -> Result<String> {
        self.calls += 1;
        if self.calls > MOST_CALLS {
            return Err(Error::request(format!(
                "The assistant was stopped after {MOST_CALLS} tool calls. What it has proposed \
                 so far is kept."
            )));
        }
        let done = match self.dispatch(desk, call).await {
            Err(Error::Request(fault)) => Done {
                summary: format!("A tool call was refused: {}", one_line(&fault)),
                result: format!("Error, and nothing was done: {fault}"),
            },
            done => done?,
        };
        desk.say(LineKind::Tool, &done.summary).await?;
        Ok(done.result)
    }

    async fn dispatch(&mut self, desk: &mut Desk, call: &ToolCall) -> Result<Done> {
        let Some(tool) = self.tools.iter().find(|tool| tool.name == call.name) else {
            let names = Vec::from_iter(self.tools.iter().map(|tool| tool.name.as_str()));
            return Err(Error::request(format!(
                "There is no such tool. Use one of: {}.",
                names.join(", ")
            )));
        };
        let given = Arguments::read(tool, call)?;
        match call.name.as_str() {
            "search_vault" => self.search_vault(desk, given.take()?).await,
            "read_item" => self.read_item(desk, given.take()?).await,
            "create_item" => self.create_item(desk, given.take()?).await,
            "edit_item" => self.edit_item(desk, given.take()?).await,
            "delete_item" => self.delete_item(desk, given.take()?).await,
            "add_entry" => self.add_entry(desk, given.take()?).await,
            "edit_entry" => self.edit_entry(desk, given.take()?).await,
            "remove_entry" => self.remove_entry(desk, given.take()?).await,
            "search_wiki" => self.search_wiki(desk, given.take()?).await,
            "read_wiki" => self.read_wiki(desk, given.take()?).await,
            other => unreachable!("{other} is offered, and has no code"),
        }
    }

    /// One part of a long text, counted from 1, and a line that says so.
    fn part_of<'a>(&self, text: &'a str, wanted: Option<usize>) -> Result<(&'a str, String)> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while rest.len() > self.part {
            let most = &rest[..rest.floor_char_boundary(self.part)];
            let end = most.rfind('\n').filter(|end| *end > self.part / 2);
            let (part, after) = rest.split_at(end.unwrap_or(most.len()));
            parts.push(part);
            rest = after;
        }
        parts.push(rest);
        let (number, count) = (wanted.unwrap_or(1).max(1), parts.len());
        let part = parts.get(number - 1);
        let part = part.ok_or_else(|| Error::request(format!("The last part is {count}.")))?;
        let more = format!(
            "That was part {number} of {count}. Call again with part {} for more.",
            number + 1
        );
        Ok((part, if number < count { more } else { String::new() }))
    }
}

/// A call's arguments. They are read more loosely than the schema has them, for small models.
struct Arguments(Value, footlight_models::Schema);

impl Arguments {
    fn read(tool: &Tool, call: &ToolCall) -> Result<Self> {
        let value = tool.parameters.outermost().read(&call.arguments);
        let mut value = value.map_err(|invalid| Error::request(invalid.to_string()))?;
        if let Some(object) = value.as_object_mut() {
            object.retain(|_, value| !value.is_null());
        }
        Ok(Self(value, tool.parameters.clone()))
    }

    fn take<T: DeserializeOwned>(self) -> Result<T> {
        T::deserialize(&self.0).map_err(|fault| {
            Error::request(format!(
                "The arguments do not fit: {}. They have this schema: {}",
                one_line(&fault.to_string()),
                self.1.source()
            ))
        })
    }
}

/// A value as the text that a field takes. A list has an item on each line.
pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(as_text)).join("\n"),
        other => other.to_string(),
    }
}
