//! Model servers, roles and token counts.
//!
//! A [`Client`] streams answers from one server. Whatever that server lacks (tool calls, schemas,
//! separate reasoning) is made up for here, so callers see the same [`Chunk`]s from all of them.

mod address;
mod answer;
mod assembler;
mod catalogue;
mod client;
mod complaint;
mod connection;
mod conversation;
mod dialect;
mod discovery;
mod drawing;
mod embedding;
mod error;
mod exchange;
mod frames;
mod http;
mod json;
mod key;
mod plan;
mod profile;
mod provider;
mod request;
mod retry;
mod schema;
mod secrets;
mod sent;
mod tags;
mod text_tools;
mod tokens;
mod wire;

pub use answer::{Answer, Chunk, Finish, Replay, ToolCall, Usage};
pub use catalogue::ListedModel;
pub use client::Client;
pub use connection::{Connection, Format};
pub use drawing::{
    Bill, ImageRequest, MAX_PICTURE_BYTES, Picture, PictureSettings, Shape, Size, Workflow,
};
pub use error::ModelError;
pub use key::ApiKey;
pub use profile::{Prices, Profile, Reasoning, Resolved, Samplers, ToolMode, USUAL_PROMPT_LIMIT};
pub use provider::{Provider, providers};
pub use request::{Message, Request, Tool};
pub use schema::{InvalidAnswer, InvalidSchema, Schema};
pub use secrets::Secrets;
pub use sent::{Attempts, Part, Sent};
pub use tokens::{count_tokens, load_tokenizer};
