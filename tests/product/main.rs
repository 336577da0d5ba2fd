//! The engine as its clients use it, with real components and a real database.
#![allow(clippy::unwrap_used)]

mod composition;
mod connection;
mod dialogue;
mod failures;
mod guide;
mod jobs;
mod llama;
mod narrator;
mod permissions;
mod prompt;
mod replay;
mod sandbox;
mod seats;
mod services;
mod stage;
mod staging;
mod templates;
mod tree;
mod turn_policy;
mod two_processes;
