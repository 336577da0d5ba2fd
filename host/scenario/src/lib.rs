//! Plays a plugin's scenario files through the real host.
//!
//! Each scenario gets a library of its own in a temporary folder, whose only model server answers
//! from the scenario's script.

mod expect;
mod model;
mod outcome;
mod player;
mod runner;
mod scenario;
pub mod server;
mod setup;

pub use outcome::{Call, Failure, Outcome, Played};
pub use runner::{Runner, find};
