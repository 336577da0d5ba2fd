//! What a model answers.

use std::{collections::BTreeMap, time::Duration};

use serde_json::{Map, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Chunk {
    Text(String),
    Reasoning(String),
    /// A closing think tag came with no opening one. Withdraw the text so far: it follows as
    /// `Reasoning`.
    TextWasReasoning,
    /// The request will be tried again after `delay`.
    Waiting {
        delay: Duration,
        cause: String,
    },
    /// The model finished without an answer, which is still charged for. The error follows.
    Spent(Option<Usage>),
    Done(Answer),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub text: String,
    pub reasoning: String,
    pub tool_calls: Vec<ToolCall>,
    pub finish: Finish,
    pub usage: Option<Usage>,
    pub replay: Replay,
}

impl Answer {
    /// The parts as they arrived, if they hold its calls. They do not when it came in another
    /// format, or when the calls were written in its text.
    pub(crate) fn parts(&self, is_call: impl Fn(&Value) -> bool) -> Option<Vec<Value>> {
        let parts: Vec<Value> = self
            .replay
            .parts
            .values()
            .cloned()
            .map(Into::into)
            .collect();
        let calls = parts.iter().filter(|part| is_call(part)).count();
        (calls == self.tool_calls.len()).then_some(parts)
    }
}

/// What a provider wants back when an answer that called tools is sent to it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// The reasoning came in `reasoning_content`. DeepSeek wants that field back, even empty.
    pub(crate) reasoning_content: bool,
    /// OpenRouter's signed `reasoning_details`.
    pub(crate) details: Vec<Map<String, Value>>,
    /// Anthropic's blocks or Gemini's parts by their place, signatures and all.
    pub(crate) parts: BTreeMap<u64, Map<String, Value>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolCall {
    pub id: String,
    /// Not necessarily a tool that was offered.
    pub name: String,
    /// As the model wrote them. Check them with the tool's [`Schema::read`](crate::Schema::read).
    pub arguments: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Finish {
    #[default]
    Stop,
    /// The output limit was reached, or the context filled.
    Length,
    /// Exactly when the answer has tool calls.
    ToolCalls,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// The whole prompt, `cached` and `cache_written` included.
    pub prompt: u32,
    pub cached: u32,
    pub cache_written: u32,
    /// Reasoning included.
    pub output: u32,
    /// In US dollars, from a provider that says.
    pub cost: Option<f64>,
}

/// One thing that a frame says, whatever the wire format.
pub(crate) enum Event {
    /// May still hold think tags and tool calls.
    Content(String),
    Reasoning(String),
    /// The frame has a `reasoning_content` field, even an empty one.
    UsesReasoningContent,
    ReasoningDetail(Map<String, Value>),
    /// The model reasoned, whether or not its words are shown.
    Reasoned,
    /// A part to replay or, with the index of an earlier one, more of that part's texts.
    Part {
        index: Option<u64>,
        fields: Map<String, Value>,
    },
    /// A whole call or a piece of one. Parts that the frame lacks are empty.
    CallPiece {
        index: Option<u64>,
        piece: ToolCall,
    },
    Refusal(String),
    Filtered,
    Finish(Finish),
    /// The counts so far. Those that the frame lacks are 0.
    Usage(Usage),
}
