//! Manifests, packs, worlds and composition, through real files.

#![allow(clippy::unwrap_used)]

mod as_saved;
mod catalog;
mod compose;
mod import;
mod library;
mod limits;
mod lore;
mod manifest;
mod settings;
mod shipped;
mod stats;
mod world;
mod world_data;
