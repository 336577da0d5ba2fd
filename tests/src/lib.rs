//! Fixtures: a scratch library with real components and a real database, and a scripted server.
#![allow(clippy::unwrap_used)]

mod idea;
mod player;
mod rig;
mod server;
mod translating;
mod wiki;

pub use player::{Outcome, Player};
pub use rig::{CORE, QUAY, Rig};
pub use server::{Answer, Gate, Request, Server};
pub use wiki::Wiki;

/// Words the title of a story that is imported beside its original.
pub const COPY: footlight_engine::CopyName = |title, _| format!("{title} (copy)");

/// Turns a test that would hang into one that fails.
pub async fn eventually<T>(wait: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(std::time::Duration::from_secs(180), wait).await;
    outcome.expect("what the test waits for never came")
}
