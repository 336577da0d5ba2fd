//! Loads plugin components and runs each call in a fresh instance, within its permissions and
//! limits. What an import does is up to the [`Host`] that the engine supplies.

mod bindings;
mod capabilities;
mod compatibility;
mod component;
mod convert;
mod host;
mod invocation;
mod limits;

pub use capabilities::network::fetch::{FetchError, fetch};
pub use compatibility::LoadError;
pub use component::{Component, Export, Sandbox};
pub use host::{Conversation, DraftStep, Effect, FileUse, Host, KeyRange, Prompt};
pub use invocation::{Failure, Invocation};
pub use limits::Clock;

/// The contract's own types, as the WIT defines them.
pub mod contract {
    pub use crate::bindings::exports::footlight::plugin::{
        actions, actor, follow_up, painter, rewrite, supplement, tasks, tools, translation, views,
    };
    pub use crate::bindings::footlight::plugin::types::*;
    pub use crate::bindings::footlight::plugin::{
        cards, ensemble_types as ensemble, log, macros, models, pictures, search, settings, story,
        tags,
    };

    pub type Result<T, E = Error> = std::result::Result<T, E>;
}
