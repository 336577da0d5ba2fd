//! Spelling and grammar, offline, with Harper. It knows text and words, and nothing of stories.

mod checker;
mod dialect;
mod reader;
mod rules;
mod sentence;
mod spelling;
mod vocabulary;

use std::ops::Range;
use std::sync::Arc;

pub use checker::{Checker, Unavailable};
pub use dialect::Dialect;
use serde::Serialize;
pub use vocabulary::{Vocabulary, fold, words};

#[derive(Clone, Debug)]
pub struct Request {
    pub text: String,
    pub dialect: Dialect,
    pub vocabulary: Arc<Vocabulary>,
    /// Whether all of it is speech, as if it were in quotes.
    pub spoken: bool,
    /// With one, only what is near it is checked.
    pub caret: Option<Caret>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    /// In bytes.
    pub at: usize,
    /// Whether typing brought it here, so that the word before it may be unfinished.
    pub typing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// In bytes. It is never empty, and overlaps no other.
    pub range: Range<usize>,
    pub kind: Kind,
    pub message: String,
    /// What could stand in the range's place, best first. An empty one removes it.
    pub suggestions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Spelling,
    Grammar,
}

/// The most suggestions for one finding.
const SUGGESTIONS: usize = 3;

/// A finding within one sentence, whose range counts characters.
struct Fault {
    finding: Finding,
    /// Whether it is a mistake even in speech, where dialect is not.
    in_speech: bool,
}
