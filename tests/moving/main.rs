//! Bringing things in and taking them out: imports, exports, backups and the vault.
#![allow(clippy::unwrap_used)]

mod aventuras;
mod backups;
mod branches;
mod erasing;
mod exports;
mod fuzzing;
mod intake;
mod library;
mod losses;
mod other_apps;
mod playing_cards;
mod presets;
mod story_file;
mod sync;
mod tavern_folder;
mod timeline;
mod vault;
mod wandering;
