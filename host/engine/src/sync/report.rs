//! What a transfer is doing, and what it did.

use serde::{Deserialize, Serialize};

use super::{Direction, Shelf};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub direction: Direction,
    /// The story's, or empty for the vault.
    pub title: String,
    /// Stories, and the vault.
    pub done: usize,
    pub total: usize,
    pub bytes: u64,
}

/// What changed on the computer that received. After a push, its words are the other computer's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Those that were the same already are left out.
    pub shelves: Vec<Moved>,
    /// Both ways, before encryption.
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub shelf: Shelf,
    /// The story's, or empty for the vault.
    pub title: String,
    pub outcome: Outcome,
    pub turns: usize,
    /// Of jobs, for turns that were there already.
    pub results: usize,
    pub pictures: usize,
    /// Lore entries, characters, settings and the like, or items of the vault.
    pub records: usize,
    /// Records that both sides had changed. Both versions are kept until the player chooses.
    pub conflicts: usize,
    /// Turns that were not taken, since they go on from one that was erased. Each counts once.
    pub left_out: usize,
    /// The names that lead to the new turns, starting with where the sender stopped playing.
    pub branches: Vec<String>,
    /// Why some or all of it was not taken.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    New,
    Updated,
    /// It had been deleted, and was pulled by name.
    Restored,
    /// It has been deleted there, and stays so.
    Deleted,
    /// Nothing of it was taken.
    Failed,
}

impl Moved {
    pub(super) fn nothing(shelf: Shelf, title: &str, outcome: Outcome) -> Self {
        Self {
            shelf,
            title: title.to_owned(),
            outcome,
            turns: 0,
            results: 0,
            pictures: 0,
            records: 0,
            conflicts: 0,
            left_out: 0,
            branches: Vec::new(),
            problem: None,
        }
    }
}
