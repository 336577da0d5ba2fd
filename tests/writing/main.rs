//! Writing tools, assistants, pictures and translation.
#![allow(clippy::unwrap_used)]

mod all_failing;
mod assistant;
mod lore_keeper;
mod lore_layer;
mod pictures;
mod proof;
mod translation;
