//! Writing worlds and packs for their authors.
//!
//! A world's files stay the truth. A [`Draft`] shows them as forms, and turns what is typed into
//! the smallest change to their text.

mod disk;
mod document;
mod draft;
mod files;
mod pack;
mod passages;
mod patch;
mod section;
mod table;
mod target;
mod view;
mod worlds;

use std::io;

pub use self::draft::{Action, Draft, Offers};
pub use self::pack::{differences, pack_text};
pub use self::section::Section;
pub use self::target::Target;
pub use self::view::{Alternative, Field, Finding, Focus, Form, Input, Lines, Row, Tab, View};
pub use self::worlds::{WorldSource, copy_world, worlds_in};
use crate::Problems;
pub use crate::ids::ids_for;
use crate::source::explain;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Files(#[from] Problems),
    #[error("{file} {state}. {fix}")]
    Unreadable {
        file: String,
        state: String,
        fix: &'static str,
    },
    #[error(
        "{file} could not be saved: {cause}. Check that the folder is still there, has room and is yours."
    )]
    Unwritable { file: String, cause: io::Error },
    #[error("This part of {0} is written in a way that the form cannot change. Edit it as text.")]
    Beyond(String),
    #[error("{0} changed as you typed, so check your last edit.")]
    Overtaken(String),
    #[error("{0:?} cannot be a file in this world. Use a path such as data/notes.md.")]
    Path(String),
}

impl EditError {
    fn unreadable(file: &str, error: &io::Error) -> Self {
        let (state, fix) = explain(error);
        let file = file.to_owned();
        Self::Unreadable { file, state, fix }
    }
}
