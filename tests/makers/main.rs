//! What plugin developers and world authors rely on, through the real host.
#![allow(clippy::unwrap_used)]

mod carried;
mod check;
mod covel;
mod install;
mod isolation;
mod prompt_sets;
mod reload;
mod scenarios;
mod world_editing;
mod world_updates;
