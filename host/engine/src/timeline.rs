//! A story's tree as rows of a railway map, in which long runs are folded.

mod layout;
mod text;

use std::collections::{HashMap, HashSet};

pub use footlight_store::{Outline, OutlinedTurn};
use footlight_story::{Entry, Mark, StoryId, TurnId, TurnKind};
pub use layout::{Row, RowKind};

use crate::{Library, Result};

/// How many turns one unfolding shows.
pub const PAGE: usize = 50;
/// How many turns are shown before the head, and before a turn that is looked up.
const LEAD_IN: usize = 4;

pub struct Timeline {
    /// The opening first, and each after its parent.
    nodes: Vec<Node>,
    places: HashMap<TurnId, usize>,
    head: usize,
    marks: Vec<Mark>,
    rows: Vec<Row>,
    /// For each node, the row that shows it or that it is folded into.
    row_of: Vec<usize>,
}

/// A turn, with its place in the tree.
pub struct Node {
    pub id: TurnId,
    pub kind: TurnKind,
    /// How many turns were played to get here.
    pub number: u32,
    /// Which attempt at its turn it is, from 1.
    pub attempt: u32,
    pub attempts: u32,
    pub on_path: bool,
    /// How many turns it and all that follows from it are.
    pub size: usize,
    parent: Option<usize>,
    children: Vec<usize>,
    marks: Vec<usize>,
    is_unfolded: bool,
}

impl Library {
    /// Reads no prose.
    pub async fn timeline(&self, story: StoryId) -> Result<Timeline> {
        Ok(Timeline::new(self.store().outline(story).await?))
    }

    /// The entries that each of these turns wrote, on whichever line it is.
    pub async fn written_by(&self, turns: &[TurnId]) -> Result<Vec<Vec<Entry>>> {
        Ok(self.store().written_by(turns).await?)
    }
}

impl Timeline {
    pub fn new(Outline { turns, head, marks }: Outline) -> Self {
        let places: HashMap<TurnId, usize> = turns.iter().map(|it| it.id).zip(0..).collect();
        let mut attempts = HashMap::<TurnId, u32>::with_capacity(turns.len());
        let mut nodes = Vec::<Node>::with_capacity(turns.len());
        for (index, turn) in turns.iter().enumerate() {
            let parent = turn.parent.and_then(|id| places.get(&id).copied());
            let attempt = attempts.entry(turn.first_attempt).or_default();
            *attempt += 1;
            nodes.push(Node {
                id: turn.id,
                kind: turn.kind,
                number: parent.map_or(0, |parent| nodes[parent].number)
                    + u32::from(turn.kind == TurnKind::Played),
                attempt: *attempt,
                attempts: 0,
                on_path: false,
                size: 1,
                parent,
                children: Vec::new(),
                marks: Vec::new(),
                is_unfolded: false,
            });
            if let Some(parent) = parent {
                nodes[parent].children.push(index);
            }
        }
        let head = places.get(&head).copied().unwrap_or_default();
        for (index, turn) in turns.iter().enumerate().rev() {
            nodes[index].attempts = attempts[&turn.first_attempt];
            nodes[index].on_path |= index == head;
            if let Some(parent) = nodes[index].parent {
                nodes[parent].size += nodes[index].size;
                nodes[parent].on_path |= nodes[index].on_path;
            }
        }
        for (index, mark) in marks.iter().enumerate() {
            if let Some(&place) = places.get(&mark.turn) {
                nodes[place].marks.push(index);
            }
        }
        let mut timeline = Self {
            nodes,
            places,
            head,
            marks,
            rows: Vec::new(),
            row_of: Vec::new(),
        };
        timeline.fold();
        timeline
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The turn of a row or, where several are folded, the first of them.
    pub fn node(&self, row: &Row) -> &Node {
        &self.nodes[row.node]
    }

    pub fn head(&self) -> &Node {
        &self.nodes[self.head]
    }

    /// How many turns the whole tree has, apart from the opening.
    pub fn turns(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Branches and checkpoints. The one that was last made or gone to is last.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn marks_on<'a>(&'a self, node: &'a Node) -> impl ExactSizeIterator<Item = &'a Mark> {
        node.marks.iter().map(|&index| &self.marks[index])
    }

    /// The marks on a turn and on all that follows from it.
    pub fn marks_from(&self, node: &Node) -> Vec<&Mark> {
        let (mut marks, mut open) = (Vec::new(), vec![node]);
        while let Some(node) = open.pop() {
            marks.extend(node.marks.iter().map(|&index| &self.marks[index]));
            open.extend(node.children.iter().map(|&child| &self.nodes[child]));
        }
        marks
    }

    /// The row that shows a turn, or that it is folded into.
    pub fn row_of(&self, turn: TurnId) -> Option<usize> {
        self.places.get(&turn).map(|&index| self.row_of[index])
    }

    /// Unfolds the turn with this number on the player's line, and returns its row.
    pub fn show_number(&mut self, number: u32) -> Option<usize> {
        let is_wanted = |node: &Node| node.on_path && node.number == number;
        let index = self.nodes.iter().position(is_wanted)?;
        self.unfold_up_to(index);
        self.lay_out();
        Some(self.row_of[index])
    }

    /// Shows a page of what a row has folded, from its start or its end. Returns the row of the
    /// turn that now lies next to the rest.
    pub fn unfold(&mut self, row: usize, from_start: bool) -> Option<usize> {
        let folded = *self.rows.get(row).filter(|it| it.kind != RowKind::Turn)?;
        // A run also hides the other attempts at its turns, which come out along with those.
        let is_held = |&index: &usize| {
            self.row_of[index] == row
                && (!self.nodes[index].children.is_empty())
                    == matches!(folded.kind, RowKind::Run(_))
        };
        let mut held = Vec::from_iter((0..self.nodes.len()).filter(is_held));
        if !from_start {
            held.reverse();
        }
        held.truncate(PAGE);
        for &index in &held {
            self.nodes[index].is_unfolded = true;
        }
        self.lay_out();
        held.last().map(|&index| self.row_of[index])
    }

    /// Folds all but the last few turns before the head.
    pub fn fold(&mut self) {
        for node in &mut self.nodes {
            node.is_unfolded = false;
        }
        self.unfold_up_to(self.head);
        self.lay_out();
    }

    /// The turns that are shown only because they were asked for.
    pub fn unfolded(&self) -> HashSet<TurnId> {
        let unfolded = self.nodes.iter().filter(|node| node.is_unfolded);
        unfolded.map(|node| node.id).collect()
    }

    /// Shows those of these turns that the story still has.
    pub fn show(&mut self, turns: &HashSet<TurnId>) {
        for &index in turns.iter().filter_map(|turn| self.places.get(turn)) {
            self.nodes[index].is_unfolded = true;
        }
        self.lay_out();
    }

    fn unfold_up_to(&mut self, last: usize) {
        let line = std::iter::successors(Some(last), |&index| self.nodes[index].parent);
        for index in Vec::from_iter(line.take(1 + LEAD_IN)) {
            self.nodes[index].is_unfolded = true;
        }
    }

    fn lay_out(&mut self) {
        (self.rows, self.row_of) = layout::rows(&self.nodes, self.head);
    }
}

impl Node {
    /// Of the entries that it wrote, the one that tells it from its neighbours: the reply where it
    /// is one of several attempts, which share their action.
    pub fn telling<'a>(&self, written: &'a [Entry]) -> Option<&'a Entry> {
        let mut worded = written.iter().filter(|entry| !entry.is_deleted());
        match self.attempts > 1 {
            true => worded.next_back(),
            false => worded.next(),
        }
    }
}
