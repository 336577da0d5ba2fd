//! Manifests, packs, worlds and composition, through real files.

#![allow(clippy::unwrap_used)]

mod as_saved;
mod catalog;
mod compose;
mod library;
mod limits;
mod manifest;
mod settings;
mod shipped;
mod world;
