//! Whether a tree from outside is one that play could have made.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use super::{Mark, Tree, TreeTurn};
use crate::{
    Badge, Chapter, Illustration, Space, Stored, Turn, TurnId, TurnKind, Write, fold_name,
    is_valid_name, limits,
};

/// Bytes in an entry. A reply that was continued can be longer than one that was not.
const ENTRY: usize = 4 * limits::REPLY;

/// Each ends a sentence about the tree.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InvalidTree {
    #[error("turn {number} {fault}")]
    Turn {
        /// Counting from 1.
        number: usize,
        fault: &'static str,
    },
    #[error("its head is not one of its turns")]
    Head,
    #[error("the branch or checkpoint {0:?} {1}")]
    Mark(String, &'static str),
    #[error("it has more than {} branches and checkpoints", limits::MARKS)]
    Marks,
}

type Checked<T = ()> = Result<T, &'static str>;

fn require(holds: bool, fault: &'static str) -> Checked {
    holds.then_some(()).ok_or(fault)
}

#[derive(Clone, Copy)]
struct Seen {
    parent: Option<TurnId>,
    retry_of: Option<TurnId>,
    length: u32,
    last_played: Option<TurnId>,
}

#[derive(Default)]
struct Walk {
    seen: HashMap<TurnId, Seen>,
    /// The parent of each set of attempts, by the first of them.
    attempts: HashMap<TurnId, Option<TurnId>>,
}

impl Tree {
    pub fn check(&self) -> Result<(), InvalidTree> {
        self.check_after(&[])
    }

    /// `lengths` are those of the paths to its first turns, whose entries have been checked before.
    pub(super) fn check_after(&self, lengths: &[u32]) -> Result<(), InvalidTree> {
        let mut walk = Walk::default();
        let at = |number| move |fault| InvalidTree::Turn { number, fault };
        for (number, node) in (1..).zip(&self.turns) {
            let length = lengths.get(number - 1).copied();
            walk.add(node, length).map_err(at(number))?;
        }
        for (number, node) in (1..).zip(&self.turns) {
            walk.check_links(node).map_err(at(number))?;
        }
        if !walk.seen.contains_key(&self.head) {
            return Err(InvalidTree::Head);
        }
        self.check_marks(|turn| walk.seen.contains_key(turn))
    }

    pub(super) fn check_marks(&self, has: impl Fn(&TurnId) -> bool) -> Result<(), InvalidTree> {
        if self.marks.len() > limits::MARKS {
            return Err(InvalidTree::Marks);
        }
        let mut names = HashSet::default();
        for Mark { name, turn, .. } in &self.marks {
            require(is_valid_name(name), "needs a short name on one line")
                .and(require(names.insert(fold_name(name)), "appears twice"))
                .and(require(has(turn), "is on no turn"))
                .map_err(|fault| {
                    InvalidTree::Mark(name.chars().take(limits::NAME).collect(), fault)
                })?;
        }
        Ok(())
    }
}

impl Walk {
    /// A parent must have been seen already, which rules out cycles.
    fn add(&mut self, node: &TreeTurn, length: Option<u32>) -> Checked {
        let TreeTurn { turn, parent, .. } = node;
        let is_first = self.seen.is_empty();
        require(
            is_first == (turn.kind == TurnKind::Opening) && is_first == parent.is_none(),
            "is out of place: the first turn, and no other, is an opening without a parent",
        )?;
        let above = parent.map(|id| self.seen.get(&id).ok_or("does not come after its parent"));
        let above = above.transpose()?.copied();

        let is_played = turn.kind == TurnKind::Played;
        require(
            is_played || turn.retry_of.is_none(),
            "is a retry, but not a played turn",
        )?;
        let first = self.attempts.entry(turn.retry_of.unwrap_or(turn.id));
        require(
            first.or_insert(*parent) == parent,
            "has another parent than the other attempts at it",
        )?;

        check_writes(&turn.corrections)?;
        check_writes(&turn.writes)?;
        let mut steps = HashSet::default();
        for result in &node.results {
            let is_new = steps.insert((&result.plugin, result.step));
            require(is_new, "has the same result twice")?;
            require(result.step < u32::MAX / 2, "has too many results")?;
            check_writes(&result.writes)?;
        }

        let seen = Seen {
            parent: *parent,
            retry_of: turn.retry_of,
            length: match length {
                Some(known) => known,
                None => length_after(turn, above.map_or(0, |above| above.length))?,
            },
            last_played: match is_played {
                true => Some(turn.id),
                false => above.and_then(|above| above.last_played),
            },
        };
        let earlier = self.seen.insert(turn.id, seen);
        require(earlier.is_none(), "has the id of an earlier turn")
    }

    /// These may lead to later turns.
    fn check_links(&self, node: &TreeTurn) -> Checked {
        let (own, seen) = (Some(node.turn.id), |id| self.seen.get(&id));
        if let Some(first) = node.turn.retry_of {
            let is_first = |seen: &Seen| seen.retry_of.is_none() && seen.last_played == Some(first);
            require(
                seen(first).is_none_or(is_first),
                "retries a turn that is not a first attempt",
            )?;
        }
        let leads = |link: Option<TurnId>, back: fn(&Seen) -> Option<TurnId>| {
            link.is_none_or(|id| seen(id).is_some_and(|seen| back(seen) == own))
        };
        require(
            leads(node.redo, |child| child.parent),
            "would redo a turn that is not its child",
        )?;
        require(
            leads(node.tip, |tip| tip.last_played),
            "was left at a turn that belongs to another reply",
        )
    }
}

/// How many entries the path has after this turn.
fn length_after(turn: &Turn, before: u32) -> Checked<u32> {
    require(
        turn.entries.is_sorted_by(|a, b| a.position < b.position),
        "has its entries out of order",
    )?;
    let mut added = Vec::new();
    for entry in &turn.entries {
        let size = entry.source().len().max(entry.text().len());
        require(size <= ENTRY, "has an entry of more than 4 MiB")?;
        if entry.position >= before {
            let next = before + added.len() as u32;
            require(entry.position == next, "leaves a gap before an entry")?;
            added.push(entry.reply().is_some());
        }
    }
    match turn.kind {
        TurnKind::Opening => {}
        TurnKind::Played => require(
            matches!(added[..], [_] | [false, true]),
            "must add an action, a reply, or one and then the other",
        )?,
        _ => require(added.is_empty(), "adds an entry, but is not a played turn")?,
    }
    Ok(before + added.len() as u32)
}

fn check_writes(writes: &[Write]) -> Checked {
    let mut keys = BTreeSet::new();
    for write in writes {
        require(keys.insert(&write.key), "sets the same field twice")?;
        require(is_readable(write), "sets a value of the wrong form")?;
    }
    Ok(())
}

/// Shared state skips a record that it cannot read. The other spaces would fail on one.
fn is_readable(Write { key, value }: &Write) -> bool {
    match key.space {
        Space::Shared(_) => true,
        _ if !key.field.is_empty() => false,
        _ if value.is_null() => true,
        Space::Plugin(_) => Stored::deserialize(value).is_ok(),
        Space::Chapters => Chapter::deserialize(value).is_ok_and(|it| it.start <= it.end),
        Space::Badges => Badge::deserialize(value).is_ok(),
        Space::Illustrations => Illustration::deserialize(value).is_ok(),
    }
}
