//! The `memory` role's model, and how much can be put to it.

use std::cell::Cell;

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::prompt::{context_size, count_tokens};
use footlight_sdk::{Error, Result, story};
use serde::de::DeserializeOwned;
use serde_json::Value;

const ROLE: &str = "memory";
/// What a chat template adds around a message.
const MESSAGE: u32 = 5;
/// Its own ends, and the line with which the host introduces a schema.
const FRAME: u32 = 40;
/// The least that is worth having for the story's text or for a tool's results.
const LEAST_ROOM: u32 = 200;

pub struct Model {
    /// The language to write in.
    pub locale: String,
    /// The most tokens in a prompt.
    prompt: u32,
    answer: u32,
    asked: Cell<u32>,
}

impl Model {
    pub fn new() -> Result<Self> {
        let context = context_size(ROLE)?;
        // More than an answer needs, because a reasoning model's thinking counts against it.
        let answer = (context / 7).min(4_096);
        // An answer that does not fit its schema is sent back, with a complaint.
        let correction = answer.min(600) + 100;
        Ok(Self {
            locale: story::get_world()?.locale,
            prompt: context.saturating_sub(answer + correction),
            answer,
            asked: Cell::new(0),
        })
    }

    /// A share of the prompt, in tokens.
    pub fn share(&self, percent: u32) -> u32 {
        self.prompt / 100 * percent
    }

    /// The tokens that a prompt has left after these messages and the schema.
    pub fn room_after(&self, messages: &[Message], schema: &Value) -> Result<u32> {
        let taken = FRAME + count_tokens(&schema.to_string()) + size(messages);
        let room = self.prompt.saturating_sub(taken);
        if room < LEAST_ROOM {
            return Err(Error::failed(
                "The memory model's context is too small. Give it at least 4,096 tokens.",
            ));
        }
        Ok(room)
    }

    pub fn ask<T: DeserializeOwned>(&self, messages: &[Message], schema: &Value) -> Result<T> {
        let answer =
            Conversation::from_messages(ROLE, messages, self.answer)?.parse(&schema.to_string());
        if !matches!(answer, Err(Error::Limit(_))) {
            self.asked.set(self.asked.get() + 1);
        }
        answer
    }

    /// How many requests have been made, not counting those that the host repeated.
    pub fn asked(&self) -> u32 {
        self.asked.get()
    }
}

pub fn size(messages: &[Message]) -> u32 {
    let one = |message: &Message| {
        let (Message::System(text) | Message::User(text) | Message::Assistant(text)) = message;
        count_tokens(text) + MESSAGE
    };
    messages.iter().map(one).sum()
}
