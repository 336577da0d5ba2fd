//! Asking the model for suggestions, and checking what it gives.

use std::collections::HashSet;

use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::text::one_line;
use footlight_sdk::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// In characters. Both are several times what the prompt asks for.
const LONGEST_ACTION: usize = 240;
const LONGEST_SENTENCE: usize = 600;

#[derive(Serialize, Deserialize)]
pub struct Suggestions {
    pub recap: String,
    pub choice: String,
    pub actions: Vec<String>,
}

impl Suggestions {
    pub fn ask(messages: &[Message], max_tokens: u32) -> Result<Self> {
        // Lengths are checked afterwards: a server that enforces them cuts a sentence short.
        let text = json!({ "type": "string" });
        let schema = object(json!({
            "recap": text,
            "choice": text,
            "actions": { "type": "array", "items": text, "minItems": 3, "maxItems": 4 },
        }));
        let conversation = Conversation::from_messages("plugin", messages, max_tokens)?;
        conversation.parse::<Self>(&schema.to_string())?.checked()
    }

    fn checked(self) -> Result<Self> {
        let mut seen = HashSet::new();
        let mut action = |text: &String| {
            let action = line(text, "an action", LONGEST_ACTION)?;
            // The composer would take it for a command.
            if action.starts_with('/') {
                return Err(unusable("an action starts with a slash"));
            }
            match seen.insert(action.trim_end_matches(['.', '!', '。']).to_lowercase()) {
                true => Ok(action),
                false => Err(unusable("an action is repeated")),
            }
        };
        Ok(Self {
            recap: line(&self.recap, "the recap", LONGEST_SENTENCE)?,
            choice: line(&self.choice, "the choice", LONGEST_SENTENCE)?,
            actions: self
                .actions
                .iter()
                .map(&mut action)
                .collect::<Result<_>>()?,
        })
    }
}

fn line(text: &str, what: &str, longest: usize) -> Result<String> {
    let line = one_line(text);
    if !line.chars().any(char::is_alphanumeric) {
        Err(unusable(&format!("{what} is blank")))
    } else if line.chars().count() > longest {
        Err(unusable(&format!("{what} is too long")))
    } else {
        Ok(line)
    }
}

fn unusable(problem: &str) -> Error {
    Error::Model(format!("The model's answer was not usable: {problem}."))
}
