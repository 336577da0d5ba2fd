//! What plugin developers and world authors rely on, through the real host.
#![allow(clippy::unwrap_used)]

mod carried;
mod check;
mod commands;
mod covel;
mod install;
mod isolation;
mod lore_room;
mod prompt_sets;
mod reload;
mod scenarios;
mod themes;
mod world_editing;
mod world_updates;
