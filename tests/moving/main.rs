//! Bringing things in and taking them out: imports, exports, backups and the vault.
#![allow(clippy::unwrap_used)]

mod aventuras;
mod backups;
mod branches;
mod exports;
mod intake;
mod losses;
mod other_apps;
mod playing_cards;
mod presets;
mod story_file;
mod tavern_folder;
mod vault;
