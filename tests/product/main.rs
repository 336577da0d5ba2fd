//! The engine as its clients use it, with real components and a real database.
#![allow(clippy::unwrap_used)]

mod composition;
mod connection;
mod failures;
mod jobs;
mod llama;
mod narrator;
mod permissions;
mod prompt;
mod replay;
mod sandbox;
mod staging;
mod templates;
mod tree;
mod two_processes;
