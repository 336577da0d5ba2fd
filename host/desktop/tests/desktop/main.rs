//! The real screens over the real engine, driven by accessible label. The model is scripted.
#![allow(clippy::unwrap_used)]

mod assistant;
mod backups;
mod cards;
mod export;
mod first_run;
mod import;
mod library;
mod lore;
mod marks;
mod new_story;
mod pictures;
mod play;
mod plugins;
mod prompts;
mod proof;
mod search;
mod seats;
mod settings;
mod stage;
mod steering;
mod translation;
mod vault;
mod window;
mod world;
mod world_editor;
