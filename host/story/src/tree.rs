//! A story's whole tree, as it is exported and imported.

use uuid::Uuid;

use crate::{PluginId, Turn, TurnId, Write};

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// The opening first. Each comes after its parent, and after the attempts that it retries.
    pub turns: Vec<TreeTurn>,
    pub head: TurnId,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TreeTurn {
    pub turn: Turn,
    /// Only the opening has none.
    pub parent: Option<TurnId>,
    /// Whether it was played in another app. No follow-up is handed such a turn.
    pub imported: bool,
    /// Milliseconds since 1970.
    pub created_at: i64,
    pub results: Vec<JobWrites>,
    /// The child that was last undone.
    pub redo: Option<TurnId>,
    /// The head when the player left this reply for another attempt.
    pub tip: Option<TurnId>,
}

/// What a plugin's follow-up or task added to a turn.
#[derive(Clone, Debug, PartialEq)]
pub struct JobWrites {
    pub id: Uuid,
    pub plugin: PluginId,
    pub step: u32,
    pub writes: Vec<Write>,
}

/// A name for a place in the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub name: String,
    pub kind: MarkKind,
    pub turn: TurnId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// It stays on its turn.
    Checkpoint,
    /// It is on the last turn of a line of play, and moves on as that line is played.
    Branch,
}
