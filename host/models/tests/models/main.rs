//! The model client, tested against a server that each test starts.

#![allow(clippy::unwrap_used)]

mod bodies;
mod captures;
mod connection;
mod discovery;
mod errors;
mod queue;
mod reasoning;
mod retries;
mod schema;
mod server;
mod streams;
mod support;
mod tokens;
mod tools;
