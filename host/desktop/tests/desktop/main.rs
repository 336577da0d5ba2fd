//! The real screens over the real engine, driven by accessible label. The model is scripted.
#![allow(clippy::unwrap_used)]

mod backups;
mod cards;
mod export;
mod first_run;
mod import;
mod library;
mod marks;
mod new_story;
mod play;
mod plugins;
mod prompts;
mod search;
mod seats;
mod settings;
mod stage;
mod steering;
mod vault;
mod window;
mod world;
mod world_editor;
