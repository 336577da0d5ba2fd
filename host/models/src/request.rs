//! What is asked of a model.

use crate::{Answer, Schema, ToolCall};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
    /// Asks for a JSON answer. Servers may ignore it, so check the answer with [`Schema::read`].
    pub schema: Option<Schema>,
    /// The most tokens to write, reasoning included. Zero leaves it to the server.
    pub max_tokens: u32,
    /// How many of the messages the next request will begin with too, and so are worth caching.
    pub stable_messages: usize,
}

impl Request {
    /// Whether the model has seen tools, and so may write calls into its text.
    pub(crate) fn involves_tools(&self) -> bool {
        let is_call = |message| matches!(message, &Message::ToolCalls(_));
        !self.tools.is_empty() || self.messages.iter().any(is_call)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// After the conversation has begun this is sent as the user's, since many chat templates
    /// allow only a leading system message.
    System(String),
    User(String),
    Assistant(String),
    /// An answer that called tools, as it arrived.
    ToolCalls(Answer),
    ToolResult {
        call: ToolCall,
        result: String,
    },
}

#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub parameters: Schema,
}
