//! Estimating sizes in tokens.

use std::collections::HashMap;

use footlight_models::{Message, Request, count_tokens};
use parking_lot::Mutex;

/// What a chat template adds around a message.
pub(super) const MESSAGE: u32 = 5;
/// What it takes to explain tools to a model, besides the tools themselves.
const TOOL_PREAMBLE: u32 = 120;
/// The line that opens the history, and the chat template's own ends.
const FRAME: u32 = 30;
const REMEMBERED: usize = 1_024;

#[derive(Default)]
pub(crate) struct Sizer {
    /// Stable blocks are the same each turn, and hashing is far quicker than counting.
    counts: Mutex<HashMap<blake3::Hash, u32>>,
}

impl Sizer {
    /// The size of a block or message.
    pub fn count(&self, text: &str) -> u32 {
        let hash = blake3::hash(text.as_bytes());
        let mut counts = self.counts.lock();
        if counts.len() >= REMEMBERED {
            counts.clear();
        }
        *counts
            .entry(hash)
            .or_insert_with(|| count_tokens(text) + MESSAGE)
    }

    /// What a request holds besides blocks, history and the action.
    pub fn extras(&self, request: &Request, appended: &[Message]) -> u32 {
        let mut tokens = FRAME
            + request
                .schema
                .as_ref()
                .map_or(0, |s| self.count(s.source()));
        if !request.tools.is_empty() {
            tokens += TOOL_PREAMBLE;
        }
        for tool in &request.tools {
            let parts = [&tool.name, &tool.description, tool.parameters.source()];
            tokens += parts.iter().map(|part| self.count(part)).sum::<u32>();
        }
        tokens
            + appended
                .iter()
                .map(|message| self.message(message))
                .sum::<u32>()
    }

    fn message(&self, message: &Message) -> u32 {
        match message {
            Message::System(text) | Message::User(text) | Message::Assistant(text) => {
                self.count(text)
            }
            Message::ToolResult { result, .. } => self.count(result) + MESSAGE,
            Message::ToolCalls(answer) => {
                let calls = answer
                    .tool_calls
                    .iter()
                    .flat_map(|call| [&call.name, &call.arguments]);
                calls
                    .chain([&answer.text, &answer.reasoning])
                    .map(|part| self.count(part))
                    .sum()
            }
        }
    }
}
