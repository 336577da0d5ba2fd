//! Write Footlight plugins in Rust.
//!
//! Implement the traits for the exports that the plugin offers, and list them in [`plugin!`]:
//!
//! ```ignore
//! use footlight_sdk::{Block, Cadence, Occasion, Result, context};
//!
//! struct Weather;
//! footlight_sdk::plugin!(Weather: context);
//!
//! impl context::Guest for Weather {
//!     fn blocks(_: Occasion) -> Result<Vec<Block>> {
//!         Ok(vec![Block::new("weather", Cadence::Turn, "It is raining.")])
//!     }
//! }
//! ```

pub mod bag;
mod bindings;
pub mod budget;
mod builders;
pub mod composer;
pub mod data;
pub mod dice;
mod error;
mod exports;
pub mod files;
pub mod fit;
pub mod lore;
pub mod macros;
pub mod models;
pub mod network;
pub mod paging;
pub mod room;
pub mod settings;
pub mod story;
pub mod templates;
pub mod text;
pub mod view_state;
pub mod words;

pub use bindings::footlight::plugin::types::*;
pub use bindings::footlight::plugin::{
    cards, chapters, draft, log, pictures, player, prompt, random, search, stage, stats, tags,
};
pub use exports::*;

/// Calling the services that plan a round and play its characters.
pub mod ensemble {
    pub use crate::bindings::footlight::plugin::ensemble::{make_plan, perform};
    pub use crate::bindings::footlight::plugin::ensemble_types::{NarratorSlot, Plan, PlanRequest};
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
