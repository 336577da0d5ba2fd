//! All of the conversation that outlasts the process.

use serde::{Deserialize, Serialize};

use super::proposal::Proposal;
use super::wiki::Wiki;

/// The record is written whole, so it does not grow without end.
const MOST_LINES: usize = 300;
const MOST_PAGES: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub lines: Vec<Line>,
    /// The oldest first.
    pub pending: Vec<Proposal>,
    /// How many proposals there have ever been, so that no number is used twice.
    pub proposed: u32,
    pub wiki: Option<Wiki>,
    /// The wiki's pages that have been read.
    pub pages: Vec<Source>,
    /// A prompt set's id.
    pub prompts: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Player,
    Assistant,
    /// What a tool did.
    Tool,
    /// What the player approved or rejected.
    Decision,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Source {
    pub title: String,
    /// Its address and licence, as one line.
    pub credit: String,
}

impl Record {
    pub fn add_line(&mut self, kind: LineKind, text: &str) -> Line {
        let text = text.trim().to_owned();
        let line = Line { kind, text };
        push_within(&mut self.lines, line.clone(), MOST_LINES);
        line
    }

    pub fn add_page(&mut self, page: Source) {
        self.pages.retain(|known| *known != page);
        push_within(&mut self.pages, page, MOST_PAGES);
    }
}

fn push_within<T>(list: &mut Vec<T>, new: T, most: usize) {
    list.push(new);
    list.drain(..list.len().saturating_sub(most));
}
