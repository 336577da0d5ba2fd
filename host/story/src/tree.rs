//! A story's whole tree, as it is exported and imported.

mod check;
mod growth;
mod union;

use std::collections::HashSet;

pub use check::InvalidTree;
use foldhash::HashMap;
pub use growth::{Grown, Growth};
use uuid::Uuid;

use crate::text::on_one_line;
use crate::{PluginId, Turn, TurnId, Write, fold_name, is_valid_name, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// The opening first. Each comes after its parent, and attempts are numbered in this order.
    pub turns: Vec<TreeTurn>,
    pub head: TurnId,
    /// The one that was last made or gone to is last.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TreeTurn {
    pub turn: Turn,
    /// Only the opening has none.
    pub parent: Option<TurnId>,
    /// Whether it was played in another app. No follow-up is handed such a turn.
    pub imported: bool,
    /// Milliseconds since 1970. Zero stands for the time at which it is stored.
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

impl Tree {
    /// The turns from the opening to the head.
    pub fn path(&self) -> Vec<&TreeTurn> {
        self.path_to(self.head)
    }

    /// The turns from the opening to this one. It is empty if the tree has no such turn.
    pub fn path_to(&self, turn: TurnId) -> Vec<&TreeTurn> {
        let (mut path, mut wanted) = (Vec::new(), Some(turn));
        for candidate in self.turns.iter().rev() {
            if Some(candidate.turn.id) == wanted {
                path.push(candidate);
                wanted = candidate.parent;
            }
        }
        path.reverse();
        path
    }

    /// Gives every turn and result a new id, so that the tree can stand beside its original.
    pub fn renumber(&mut self) {
        let mut fresh = HashMap::default();
        let mut renew = |id: &mut TurnId| *id = *fresh.entry(*id).or_insert_with(TurnId::generate);
        for node in &mut self.turns {
            renew(&mut node.turn.id);
            let links = [
                &mut node.turn.retry_of,
                &mut node.parent,
                &mut node.redo,
                &mut node.tip,
            ];
            links.into_iter().flatten().for_each(&mut renew);
            for result in &mut node.results {
                result.id = Uuid::now_v7();
            }
        }
        renew(&mut self.head);
        self.marks.iter_mut().for_each(|mark| renew(&mut mark.turn));
    }
}

impl TreeTurn {
    pub fn new(turn: Turn, parent: Option<TurnId>) -> Self {
        Self {
            turn,
            parent,
            imported: false,
            created_at: 0,
            results: Vec::new(),
            redo: None,
            tip: None,
        }
    }
}

impl Mark {
    /// Whether it is a branch with a name that [`Mark::free_name`] makes of `wanted`.
    pub fn is_branch_from(&self, wanted: &str) -> bool {
        let number = self.name.strip_prefix(wanted);
        let is_number = |rest: &str| rest.chars().all(|c| c == ' ' || c.is_ascii_digit());
        self.kind == MarkKind::Branch && number.is_some_and(is_number)
    }

    /// A valid name that none of these marks has, as close to `wanted` as can be.
    pub fn free_name(marks: &[Self], wanted: &str) -> String {
        /// Characters that are left for a number.
        const ROOM: usize = 8;
        let clipped = |most| String::from_iter(on_one_line(wanted).take(most));
        let (whole, stem) = match is_valid_name(&clipped(limits::NAME - ROOM)) {
            true => (clipped(limits::NAME), clipped(limits::NAME - ROOM)),
            false => ("Unnamed".to_owned(), "Unnamed".to_owned()),
        };
        let taken: HashSet<String> = marks.iter().map(|mark| fold_name(&mark.name)).collect();
        let mut names = std::iter::once(whole).chain((2..).map(|n| format!("{stem} {n}")));
        let free = names.find(|name| !taken.contains(&fold_name(name)));
        free.unwrap_or_default()
    }
}

impl MarkKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Checkpoint => "checkpoint",
            Self::Branch => "branch",
        }
    }
}
