//! Manifests, packs, worlds and composition, through real files.

#![allow(clippy::unwrap_used)]

mod archive;
mod as_saved;
mod carried;
mod catalog;
mod compose;
mod covel;
mod editing;
mod import;
mod library;
mod limits;
mod lore;
mod manifest;
mod phrasebook;
mod schemas;
mod settings;
mod shipped;
mod stats;
mod world;
mod world_data;
