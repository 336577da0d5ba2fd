//! Joining two copies of a story. Turns are immutable, so the same id is the same turn.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Mark, MarkKind, Tree, TreeTurn};
use crate::{TurnId, fold_name};

type Spans = HashMap<TurnId, Range<usize>>;

/// Whether `to` is `from`, or lies under it.
pub(super) fn leads_to(spans: &Spans, from: TurnId, to: TurnId) -> bool {
    let both = spans.get(&from).zip(spans.get(&to));
    both.is_some_and(|(from, to)| from.contains(&to.start))
}

impl Tree {
    /// Adds the turns, results and marks that only `other` has, after those that are here. The
    /// head and branches move on where `other` has played further along the same line. Otherwise
    /// its head becomes a branch called `name`. Both trees must have been checked.
    pub fn unite(&mut self, other: Self, name: &str) {
        let known = self.add_turns(other.turns);
        let (spans, is_new) = (self.spans(), |turn| !known.contains(&turn));
        self.add_marks(other.marks, &spans, is_new);
        if is_new(other.head) && leads_to(&spans, self.head, other.head) {
            self.head = other.head;
        } else if is_new(other.head) {
            self.name_line(other.head, name, &spans);
        }
    }

    /// A turn that is here gains the results of jobs that it has none for. Returns all that were here.
    pub(super) fn add_turns(&mut self, others: Vec<TreeTurn>) -> HashSet<TurnId> {
        let known = self.turns.iter().enumerate();
        let known: HashMap<_, _> = known.map(|(index, node)| (node.turn.id, index)).collect();
        for node in others {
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
        known.into_keys().collect()
    }

    /// One whose name is taken counts only if it `is_new`. It then moves that branch on, or else
    /// gets a name of its own.
    pub(super) fn add_marks(
        &mut self,
        others: Vec<Mark>,
        spans: &Spans,
        is_new: impl Fn(TurnId) -> bool,
    ) {
        let names = self.marks.iter().enumerate();
        let names: HashMap<_, _> = names.map(|(at, it)| (fold_name(&it.name), at)).collect();
        let mut clashes = Vec::new();
        for mark in others {
            let Some(own) = names.get(&fold_name(&mark.name)) else {
                self.marks.push(mark);
                continue;
            };
            let own = &mut self.marks[*own];
            let are_branches = [own.kind, mark.kind] == [MarkKind::Branch; 2];
            match is_new(mark.turn) {
                true if are_branches && leads_to(spans, own.turn, mark.turn) => {
                    own.turn = mark.turn
                }
                true => clashes.push(mark),
                false => {}
            }
        }
        for mark in clashes {
            let name = Mark::free_name(&self.marks, &mark.name);
            self.marks.push(Mark { name, ..mark });
        }
    }

    /// Sees that a mark leads to `end`, and returns its name. A branch that got its name from
    /// `name` before moves on, if it is on the way.
    pub(super) fn name_line(&mut self, end: TurnId, name: &str, spans: &Spans) -> String {
        let onward = self.marks.iter().filter(|it| leads_to(spans, end, it.turn));
        if let Some(mark) = onward.min_by_key(|it| (it.turn != end, it.kind != MarkKind::Branch)) {
            return mark.name.clone();
        }
        let is_earlier = |it: &&mut Mark| it.is_branch_from(name) && leads_to(spans, it.turn, end);
        if let Some(earlier) = self.marks.iter_mut().find(is_earlier) {
            earlier.turn = end;
            return earlier.name.clone();
        }
        let name = Mark::free_name(&self.marks, name);
        self.marks.push(Mark {
            name: name.clone(),
            kind: MarkKind::Branch,
            turn: end,
        });
        name
    }

    /// Numbers the turns depth first. Each has the range of its own number and its descendants'.
    pub fn spans(&self) -> Spans {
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
