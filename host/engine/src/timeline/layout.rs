//! Which row and lane each turn gets.
//!
//! At a fork the larger part keeps its lane, and the others are drawn first, one lane out. So no
//! lines cross, and each lane out holds at most half of the turns of the one before it.

use super::Node;

/// Fewer turns than this in a row are not worth folding.
const FEWEST_FOLDED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Turn,
    /// So many turns, one after another, with no fork or name among them.
    Run(usize),
    /// So many attempts at one turn, which nothing came of.
    Attempts(usize),
}

/// Every lane before its own passes straight through a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    pub lane: u32,
    /// Whether its line comes from the lane before its own, rather than from above.
    pub turns_off: bool,
    /// Whether its line goes on below.
    pub goes_on: bool,
    /// Whether it holds only attempts that nothing came of.
    pub is_minor: bool,
    /// The lane in which the way to the head passes it, where it is not on that way itself.
    pub way: Option<u32>,
    pub(super) node: usize,
}

struct Layout<'a> {
    nodes: &'a [Node],
    head: usize,
    rows: Vec<Row>,
    row_of: Vec<usize>,
    /// The lane of the last row on the way to the head, until the head is reached.
    way: Option<u32>,
}

/// The rows, and for each node the row that holds it.
pub(super) fn rows(nodes: &[Node], head: usize) -> (Vec<Row>, Vec<usize>) {
    let mut layout = Layout {
        nodes,
        head,
        rows: Vec::new(),
        row_of: vec![0; nodes.len()],
        way: None,
    };
    layout.line(0, 0);
    (layout.rows, layout.row_of)
}

impl Layout<'_> {
    /// Draws a turn and all that follows from it. It calls itself only to go one lane out.
    fn line(&mut self, first: usize, lane: u32) {
        let mut run = Vec::new();
        let mut next = Some(first);
        while let Some(index) = next {
            next = self.heir(index);
            let children = self.nodes[index].children.iter().copied();
            let others = children.filter(|&child| Some(child) != next);
            let forks = Vec::from_iter(others.filter(|&child| !self.is_minor(child)));
            let node = &self.nodes[index];
            let is_plain = index != first && next.is_some() && forks.is_empty();
            if is_plain && !node.is_unfolded && node.marks.is_empty() && index != self.head {
                run.push(index);
                continue;
            }
            self.run(&std::mem::take(&mut run), lane);
            match index == first {
                true => self.push(RowKind::Turn, index, lane, lane > 0),
                false => self.stop(index, lane),
            }
            for fork in forks {
                self.line(fork, lane + 1);
            }
        }
    }

    /// The child that keeps the lane.
    fn heir(&self, index: usize) -> Option<usize> {
        let claim = |&child: &usize| (self.nodes[child].size, self.nodes[child].on_path);
        self.nodes[index].children.iter().copied().max_by_key(claim)
    }

    fn is_minor(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        node.attempts > 1 && node.size == 1 && node.marks.is_empty() && !node.on_path
    }

    /// The siblings of an heir that nothing came of.
    fn minors(&self, heir: usize) -> Vec<usize> {
        let siblings = self.nodes[heir]
            .parent
            .map_or(&[][..], |it| &self.nodes[it].children);
        let is_minor = |&other: &usize| other != heir && self.is_minor(other);
        siblings.iter().copied().filter(is_minor).collect()
    }

    fn run(&mut self, run: &[usize], lane: u32) {
        if run.len() < FEWEST_FOLDED {
            return run.iter().for_each(|&index| self.stop(index, lane));
        }
        for &index in run {
            for held in self.minors(index).into_iter().chain([index]) {
                self.row_of[held] = self.rows.len();
            }
        }
        self.push(RowKind::Run(run.len()), run[0], lane, false);
    }

    /// Draws an heir, after the other attempts at it.
    fn stop(&mut self, heir: usize, lane: u32) {
        let (nodes, minors) = (self.nodes, self.minors(heir));
        for alike in minors.chunk_by(|&a, &b| nodes[a].is_unfolded == nodes[b].is_unfolded) {
            let is_folded = alike.len() >= FEWEST_FOLDED && !nodes[alike[0]].is_unfolded;
            for held in alike.chunks(if is_folded { alike.len() } else { 1 }) {
                let kind = match is_folded {
                    true => RowKind::Attempts(held.len()),
                    false => RowKind::Turn,
                };
                for &index in held {
                    self.row_of[index] = self.rows.len();
                }
                self.push(kind, held[0], lane + 1, true);
            }
        }
        self.push(RowKind::Turn, heir, lane, false);
    }

    fn push(&mut self, kind: RowKind, index: usize, lane: u32, turns_off: bool) {
        let node = &self.nodes[index];
        self.row_of[index] = self.rows.len();
        self.rows.push(Row {
            kind,
            lane,
            turns_off,
            goes_on: node.size > 1,
            is_minor: turns_off && self.is_minor(index),
            way: self.way.filter(|_| !node.on_path),
            node: index,
        });
        if node.on_path {
            self.way = (index != self.head).then_some(lane);
        }
    }
}
