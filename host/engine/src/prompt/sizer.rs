//! Estimating sizes in tokens.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use footlight_models::{Message, Request, count_tokens};
use parking_lot::Mutex;

/// What a chat template adds around a message.
pub(super) const MESSAGE: u32 = 5;
/// What it takes to explain tools to a model, besides the tools themselves.
const TOOL_PREAMBLE: u32 = 120;
/// The line that opens the history, and the chat template's own ends.
const FRAME: u32 = 30;
const REMEMBERED: usize = 1_024;

pub(crate) struct Sizer {
    /// The server's tokens for each hundred of ours. It starts high, since tokenizers differ.
    percent: AtomicU32,
    /// Stable blocks are the same each turn, and hashing is far quicker than counting.
    counts: Mutex<HashMap<blake3::Hash, u32>>,
}

impl Default for Sizer {
    fn default() -> Self {
        Self {
            percent: AtomicU32::new(110),
            counts: Mutex::default(),
        }
    }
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

    /// How many of our tokens are safe in this many of the server's.
    pub fn usable(&self, tokens: u32) -> u32 {
        (u64::from(tokens) * 100 / u64::from(self.percent.load(Ordering::Relaxed))) as u32
    }

    /// The reverse: how many of the server's tokens this many of ours may be.
    pub(super) fn at_most(&self, tokens: u32) -> u32 {
        (u64::from(tokens) * u64::from(self.percent.load(Ordering::Relaxed)) / 100) as u32
    }

    /// Takes note of a server's own count. Returns whether estimates had been too low.
    pub fn correct(&self, estimate: u32, real: u32) -> bool {
        let percent = (u64::from(real) * 105 / u64::from(estimate.max(1))).min(400) as u32;
        self.percent.fetch_max(percent, Ordering::Relaxed) < percent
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
