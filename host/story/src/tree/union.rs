//! Joining two copies of a story. Turns are immutable, so the same id is the same turn.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Mark, MarkKind, Tree};
use crate::{TurnId, fold_name};

impl Tree {
    /// Adds the turns, results and marks that only `other` has, after those that are here. The
    /// head and branches move on where `other` has played further along the same line. Otherwise
    /// its head becomes a branch called `name`. Both trees must have been checked.
    pub fn unite(&mut self, other: Self, name: &str) {
        let known = self.turns.iter().enumerate();
        let known: HashMap<_, _> = known.map(|(index, node)| (node.turn.id, index)).collect();
        for node in other.turns {
            let Some(own) = known.get(&node.turn.id).map(|&at| &mut self.turns[at]) else {
                self.turns.push(node);
                continue;
            };
            let steps = own.results.iter().map(|it| (it.plugin.clone(), it.step));
            let steps: HashSet<_> = steps.collect();
            let results = node.results.into_iter();
            own.results
                .extend(results.filter(|it| !steps.contains(&(it.plugin.clone(), it.step))));
            (own.redo, own.tip) = (own.redo.or(node.redo), own.tip.or(node.tip));
        }

        let spans = self.spans();
        let leads_to = |from, to| match (spans.get(&from), spans.get(&to)) {
            (Some(from), Some(to)) => from.contains(&to.start),
            _ => false,
        };
        let is_new = |turn| !known.contains_key(&turn);
        let names = self.marks.iter().enumerate();
        let names: HashMap<_, _> = names.map(|(at, it)| (fold_name(&it.name), at)).collect();
        let mut clashes = Vec::new();
        for mark in other.marks {
            let Some(own) = names.get(&fold_name(&mark.name)) else {
                self.marks.push(mark);
                continue;
            };
            let own = &mut self.marks[*own];
            let are_branches = [own.kind, mark.kind] == [MarkKind::Branch; 2];
            match is_new(mark.turn) {
                true if are_branches && leads_to(own.turn, mark.turn) => own.turn = mark.turn,
                true => clashes.push(mark),
                false => {}
            }
        }
        let is_named = |mark: &Mark| leads_to(other.head, mark.turn);
        if is_new(other.head) && leads_to(self.head, other.head) {
            self.head = other.head;
        } else if is_new(other.head) && !self.marks.iter().chain(&clashes).any(is_named) {
            clashes.push(Mark {
                name: name.to_owned(),
                kind: MarkKind::Branch,
                turn: other.head,
            });
        }
        for mark in clashes {
            let name = Mark::free_name(&self.marks, &mark.name);
            self.marks.push(Mark { name, ..mark });
        }
    }

    /// Numbers the turns depth first. Each has the range of its own number and its descendants'.
    pub fn spans(&self) -> HashMap<TurnId, Range<usize>> {
        let mut sizes = HashMap::<TurnId, usize>::default();
        for node in self.turns.iter().rev() {
            let size = *sizes
                .entry(node.turn.id)
                .and_modify(|n| *n += 1)
                .or_insert(1);
            if let Some(parent) = node.parent {
                *sizes.entry(parent).or_default() += size;
            }
        }
        let (mut spans, mut free) = (HashMap::default(), HashMap::default());
        for node in &self.turns {
            let (id, next) = (node.turn.id, free.entry(node.parent).or_insert(0));
            let span = *next..*next + sizes[&id];
            *next = span.end;
            free.insert(Some(id), span.start + 1);
            spans.insert(id, span);
        }
        spans
    }
}
