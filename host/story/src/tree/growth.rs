//! Adding what another computer has played, without moving the head.

use foldhash::{HashMap, HashSet};

use super::union::leads_to;
use super::{InvalidTree, Mark, MarkKind, Tree, TreeTurn};
use crate::{PluginId, TurnId, Write};

/// Part of another copy of a tree. None of it has been checked.
#[derive(Debug, Default)]
pub struct Growth {
    /// Each after its parent. Of a turn that is here already, only the results are taken.
    pub turns: Vec<TreeTurn>,
    pub head: Option<TurnId>,
    pub marks: Vec<Mark>,
    /// Where lines of play end, and what each is called here if no name leads there.
    pub lines: Vec<(TurnId, String)>,
}

pub struct Grown {
    /// For each turn that was here, how many of its results, which come first, were here too.
    pub kept: Vec<usize>,
    /// The results that have given way to one with a lower id.
    pub displaced: Vec<(TurnId, PluginId, u32)>,
    /// The names that lead to the new turns. One that leads to the other copy's head is first.
    pub branches: Vec<String>,
}

impl Tree {
    /// If it fails, the tree is of no further use. An empty tree needs a head among the new turns.
    ///
    /// `lengths` has the length of the path to each turn that is here, so only those that are in
    /// the growth too need their entries and results.
    pub fn grow(&mut self, mut growth: Growth, lengths: &[u32]) -> Result<Grown, InvalidTree> {
        // Where the player has been belongs to one computer, as the head does.
        for node in &mut growth.turns {
            (node.redo, node.tip) = (None, None);
        }
        let displaced = self.give_way(&growth.turns);
        let kept = Vec::from_iter(self.turns.iter().map(|node| node.results.len()));
        let known = self.add_turns(growth.turns);
        self.check_after(lengths)?;

        let spans = self.spans();
        let is_new = |turn: &TurnId| spans.contains_key(turn) && !known.contains(turn);
        let is_checkpoint = |mark: &&Mark| mark.kind == MarkKind::Checkpoint;
        let checkpoints = self.marks.iter().filter(is_checkpoint);
        let named: HashSet<_> = checkpoints.map(|mark| mark.turn).collect();
        growth.marks.retain(|mark| match mark.kind {
            MarkKind::Branch => is_new(&mark.turn),
            MarkKind::Checkpoint => spans.contains_key(&mark.turn) && !named.contains(&mark.turn),
        });
        self.add_marks(growth.marks, &spans, |_| true);
        let mut names = HashSet::default();
        for (end, name) in &growth.lines {
            if is_new(end) && *end != self.head {
                names.insert(self.name_line(*end, name, &spans));
            }
        }
        self.check_marks(|turn| spans.contains_key(turn))?;

        let is_line = |it: &&Mark| it.kind == MarkKind::Branch || names.contains(&it.name);
        let arrived = self.marks.iter().filter(|it| is_new(&it.turn));
        let mut arrived = Vec::from_iter(arrived.filter(is_line));
        let is_after_head = |turn| growth.head.is_some_and(|it| leads_to(&spans, it, turn));
        arrived.sort_by_key(|it| (Some(it.turn) != growth.head, !is_after_head(it.turn)));
        Ok(Grown {
            kept,
            displaced,
            branches: arrived.into_iter().map(|it| it.name.clone()).collect(),
        })
    }

    /// Of two results for one job, the one with the lowest id counts.
    fn give_way(&mut self, others: &[TreeTurn]) -> Vec<(TurnId, PluginId, u32)> {
        let mut ids = HashMap::default();
        for node in others {
            let results = node.results.iter();
            ids.extend(results.map(|it| ((node.turn.id, it.plugin.clone(), it.step), it.id)));
        }
        let mut displaced = Vec::new();
        for node in &mut self.turns {
            node.results.retain(|own| {
                let job = (node.turn.id, own.plugin.clone(), own.step);
                let loses = ids.get(&job).is_some_and(|other| *other < own.id);
                displaced.extend(loses.then_some(job));
                !loses
            });
        }
        displaced
    }

    /// Keeps erased entries out of what has just been added, as an edit, another attempt or a late
    /// result could bring their words back. Each is given by the turn that added it, and its position.
    /// Those turns need their entries.
    pub fn keep_erased(&mut self, grown: &Grown, erased: &[(TurnId, u32)]) {
        let spans = self.spans();
        for &(origin, position) in erased {
            let Some(node) = self.turns.iter().find(|node| node.turn.id == origin) else {
                continue;
            };
            let mut own = node.turn.entries.iter();
            let is_action = own.any(|it| it.position == position && it.reply().is_none());
            let attempts = node.turn.retry_of.unwrap_or(origin);
            let turns = self.turns.iter().map(|node| &node.turn);
            let holders = turns.filter(|turn| {
                turn.id == origin || is_action && turn.retry_of.unwrap_or(turn.id) == attempts
            });
            let holders = Vec::from_iter(holders.map(|turn| turn.id));
            for (index, node) in self.turns.iter_mut().enumerate() {
                if holders.iter().any(|it| leads_to(&spans, *it, node.turn.id)) {
                    node.erase(position, grown.kept.get(index).copied());
                }
            }
        }
    }
}

impl TreeTurn {
    /// `kept` is how many of its results are stored already, if the turn itself is.
    fn erase(&mut self, position: u32, kept: Option<usize>) {
        let Self { turn, results, .. } = self;
        let entry = turn.entries.iter_mut().find(|it| it.position == position);
        for result in &mut results[kept.unwrap_or(0)..] {
            let is_fact = |write: &Write| entry.is_some() && write.searchable().is_some();
            let stays = |write: &Write| !write.key.is_of_entry(position) && !is_fact(write);
            result.writes.retain(stays);
        }
        if kept.is_none() {
            entry.into_iter().for_each(|it| *it = it.tombstone());
            for writes in [&mut turn.corrections, &mut turn.writes] {
                writes.retain(|write| !write.key.is_of_entry(position));
            }
        }
    }
}
