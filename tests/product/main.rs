//! The engine as its clients use it, with real components and a real database.
#![allow(clippy::unwrap_used)]

mod archivist;
mod compaction;
mod composition;
mod connection;
mod dialogue;
mod failures;
mod guide;
mod import;
mod jobs;
mod llama;
mod long_story;
mod lorebook;
mod memory;
mod narrator;
mod permissions;
mod prompt;
mod recall;
mod replay;
mod sandbox;
mod search;
mod seats;
mod services;
mod stage;
mod staging;
mod tasks;
mod templates;
mod tree;
mod turn_policy;
mod two_processes;
