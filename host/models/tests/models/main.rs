//! The model client, tested against a server that each test starts.

#![allow(clippy::unwrap_used)]

mod bodies;
mod caching;
mod captures;
mod connection;
mod discovery;
mod drawing;
mod errors;
mod formats;
mod ollama;
mod profiles;
mod queue;
mod reasoning;
mod retries;
mod schema;
mod server;
mod speaker;
mod streams;
mod support;
mod tokens;
mod tools;
