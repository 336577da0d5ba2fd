//! Fixtures: a scratch library with real components and a real database, and a scripted server.
#![allow(clippy::unwrap_used)]

mod player;
mod rig;
mod server;

pub use player::{Outcome, Player};
pub use rig::{QUAY, Rig};
pub use server::{Answer, Gate, Request, Server};
