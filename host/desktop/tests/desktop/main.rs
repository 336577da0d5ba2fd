//! The real screens over the real engine, driven by accessible label. The model is scripted.
#![allow(clippy::unwrap_used)]

mod appearance;
mod assistant;
mod backups;
mod cards;
mod chinese;
mod export;
mod first_run;
mod import;
mod inspector;
mod keyboard;
mod library;
mod lore;
mod new_story;
mod phrases;
mod pictures;
mod play;
mod plugins;
mod prompts;
mod proof;
mod reading;
mod search;
mod seats;
mod settings;
mod stage;
mod steering;
mod sync;
mod timeline;
mod translation;
mod unsaved;
mod vault;
mod window;
mod world;
mod world_editor;
