//! One immutable commit in a story's tree.

use std::collections::BTreeMap;

use crate::{Entry, Key, TurnId, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnKind {
    /// The root: the world's starting state and opening.
    Opening,
    /// A new reply, with the action that it answers if there was one.
    Played,
    /// More of the last reply.
    Continued,
    /// The player's edit of an entry or correction of state.
    Corrected,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub id: TurnId,
    pub kind: TurnKind,
    /// For a retry, the first attempt at the same turn, even if that has been erased.
    pub retry_of: Option<TurnId>,
    /// New entries and revisions of earlier ones, by position.
    pub entries: Vec<Entry>,
    /// What the player set by hand. It applies before `writes`, and a retry carries it over.
    pub corrections: Vec<Write>,
    pub writes: Vec<Write>,
}

impl Turn {
    pub fn new(kind: TurnKind) -> Self {
        Self {
            id: TurnId::generate(),
            kind,
            retry_of: None,
            entries: Vec::new(),
            corrections: Vec::new(),
            writes: Vec::new(),
        }
    }
}

/// A turn of a chat that was played elsewhere: an action, a reply, or one and then the other.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedTurn {
    /// The entries of each attempt at it. There is at least one.
    pub attempts: Vec<Vec<Entry>>,
    /// The index of the attempt that the chat went on from.
    pub shown: usize,
}

/// What a retry keeps of the turns that it leaves behind: all that the player wrote.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carried {
    /// The action in its latest wording, and edits of earlier entries, by position.
    pub entries: Vec<Entry>,
    pub corrections: Vec<Write>,
}

impl Carried {
    /// What those turns staged themselves, but for what the player has since corrected.
    /// Another wording of the reply keeps it, where a retry does not.
    pub fn writes(turns: &[Turn]) -> BTreeMap<Key, Write> {
        let mut writes = BTreeMap::new();
        for turn in turns {
            turn.corrections
                .iter()
                .for_each(|write| _ = writes.remove(&write.key));
            writes.extend(
                turn.writes
                    .iter()
                    .map(|write| (write.key.clone(), write.clone())),
            );
        }
        writes
    }

    /// `turns` runs from the played turn that is being retried to the head.
    pub fn from_turns(turns: &[Turn]) -> Self {
        let mut entries = BTreeMap::new();
        let mut corrections = BTreeMap::new();
        for turn in turns {
            entries.extend(turn.entries.iter().map(|entry| (entry.position, entry)));
            corrections.extend(turn.corrections.iter().map(|write| (&write.key, write)));
        }
        // The last entry is the reply that the retry replaces, unless an imported chat has none.
        if let Some(last) = entries
            .last_entry()
            .filter(|last| last.get().reply().is_some())
        {
            last.remove();
        }
        Self {
            entries: entries.into_values().cloned().collect(),
            corrections: corrections.into_values().cloned().collect(),
        }
    }
}
