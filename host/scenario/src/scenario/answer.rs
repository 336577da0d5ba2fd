//! What a scenario has a model say.

use footlight_engine::content::yaml::{Fields, Value};
use footlight_engine::models::IMAGE_ROLE;
use serde_json::json;

use super::{one_or_more, record, require_value, text};

#[derive(Clone)]
pub(crate) struct Answer {
    pub line: u32,
    pub role: String,
    /// It answers only a prompt that has this.
    pub when: Option<String>,
    pub says: Says,
}

#[derive(Clone)]
pub(crate) enum Says {
    Text(String),
    /// Text that ends at the token limit.
    CutOff(String),
    Tool(String, serde_json::Value),
    Error(String),
    /// A name, which gives it its colour.
    Picture(String),
}

impl Answer {
    pub fn read_all((role, answers): (Value, Value)) -> Vec<Self> {
        require_value((role, answers));
        let read = |answer: Value| {
            let (when, says) = match answer.is_text() {
                true => (None, Says::Text(answer.text()?.to_owned())),
                false => record(answer, |fields| {
                    let when = fields.optional("when").and_then(text);
                    Some((when.map(|when| when.value), Says::read(answer, fields)?))
                })?,
            };
            match (role.text()? == IMAGE_ROLE, &says) {
                (false, Says::Picture(_)) => answer.refuse(
                    "only the image role draws",
                    "Put this answer under \"image\".",
                )?,
                (true, Says::CutOff(_) | Says::Tool(..)) => answer.refuse(
                    "the image role does not write",
                    "Give it \"picture\", \"error\", or \"text\" for a file that is no picture.",
                )?,
                _ => {}
            }
            Some(Self {
                line: answer.line(),
                role: role.id()?.to_string(),
                when,
                says,
            })
        };
        one_or_more(answers).into_iter().filter_map(read).collect()
    }
}

impl Says {
    fn read(answer: Value, fields: &mut Fields) -> Option<Self> {
        let kinds = ["text", "json", "cutOff", "tool", "error", "picture"];
        let kinds = kinds.map(|key| fields.optional(key));
        let words = |value: Value| Some(value.text()?.to_owned());
        match kinds {
            [Some(text), None, None, None, None, None] => words(text).map(Self::Text),
            [None, Some(json), None, None, None, None] => Some(Self::Text(json.json().to_string())),
            [None, None, Some(text), None, None, None] => words(text).map(Self::CutOff),
            [None, None, None, Some(name), None, None] => {
                let arguments = fields.optional("arguments");
                let arguments = arguments.map_or(json!({}), Value::json);
                Some(Self::Tool(words(name)?, arguments))
            }
            [None, None, None, None, Some(message), None] => words(message).map(Self::Error),
            [None, None, None, None, None, Some(name)] => words(name).map(Self::Picture),
            _ => {
                fields.skip(&["arguments"]);
                answer.refuse(
                    "an answer is of exactly one kind",
                    "Give it one of \"text\", \"json\", \"cutOff\", \"tool\", \"error\" and \"picture\".",
                )
            }
        }
    }
}
