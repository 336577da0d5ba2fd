//! Which paths through the tree become the main line, branches and checkpoints.

use std::collections::BTreeMap;

use footlight_story::{Chapter, Entry, Illustration, Mark, MarkKind, Space, State, TurnId, Write};
use serde::Deserialize;

use super::AvtStory;
use crate::import::avt::MAIN;
use crate::wording::quote;

/// The branch for a head that is on no named one.
const CURRENT: &str = "Current";

/// The story as of one turn.
#[derive(Clone)]
pub(super) struct View<'a> {
    /// Each with the time of the turn that added it.
    pub entries: Vec<(&'a Entry, i64)>,
    pub state: State,
    pub created_at: i64,
    chapters: BTreeMap<&'a str, Chapter>,
    /// By their keys.
    pub illustrations: BTreeMap<&'a str, Illustration>,
}

pub(super) struct Line<'a> {
    /// Its name here, if it has one.
    pub mark: Option<&'a str>,
    pub title: &'a str,
    /// The line that holds the last entry before its own.
    pub parent: usize,
    /// How many entries it shares with that.
    pub fork: usize,
    pub view: View<'a>,
}

pub(super) struct Checkpoint<'a> {
    pub name: &'a str,
    /// The line that holds its last entry.
    pub line: usize,
    pub view: View<'a>,
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    /// The main line first, and each after its parent.
    pub lines: Vec<Line<'a>>,
    pub active: usize,
    pub checkpoints: Vec<Checkpoint<'a>>,
    pub warnings: Vec<String>,
}

impl<'a> View<'a> {
    fn at(story: &'a AvtStory, turn: TurnId) -> Self {
        let mut view = Self {
            entries: Vec::new(),
            state: story.start.clone(),
            created_at: 0,
            chapters: BTreeMap::new(),
            illustrations: BTreeMap::new(),
        };
        for node in story.tree.path_to(turn) {
            view.created_at = node.created_at;
            for entry in &node.turn.entries {
                match view.entries.get_mut(entry.position as usize) {
                    Some((revised, _)) => *revised = entry,
                    None => view.entries.push((entry, node.created_at)),
                }
            }
            let results = node.results.iter().flat_map(|result| &result.writes);
            for write in node
                .turn
                .corrections
                .iter()
                .chain(&node.turn.writes)
                .chain(results)
            {
                match write.key.space {
                    Space::Chapters => set(&mut view.chapters, write),
                    Space::Illustrations => set(&mut view.illustrations, write),
                    _ => view.state.apply(write),
                }
            }
        }
        view
    }

    /// In story order.
    pub fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        let is_whole = |it: &&Chapter| it.start < it.end && it.end as usize <= self.entries.len();
        self.chapters.values().filter(is_whole)
    }
}

fn set<'a, T: Deserialize<'a>>(values: &mut BTreeMap<&'a str, T>, write: &'a Write) {
    match T::deserialize(&write.value) {
        Ok(value) => values.insert(&write.key.record, value),
        Err(_) => values.remove(write.key.record.as_str()),
    };
}

impl<'a> Plan<'a> {
    pub fn of(story: &'a AvtStory) -> Self {
        let (tree, mut plan) = (&story.tree, Self::default());
        let (branches, checkpoints): (Vec<&Mark>, Vec<&Mark>) =
            (tree.marks.iter()).partition(|mark| mark.kind == MarkKind::Branch);
        let mut ends = Vec::from_iter(branches.iter().map(|it| (Some(it.name.as_str()), it.turn)));
        if ends.iter().all(|(_, turn)| *turn != tree.head) {
            ends.push((None, tree.head));
        }
        ends.sort_by_key(|(name, turn)| (*name != Some(MAIN), *turn != tree.head));
        let active = ends.iter().position(|(_, turn)| *turn == tree.head);
        plan.active = active.unwrap_or_default();
        for (name, turn) in ends {
            plan.add_line(name, name.unwrap_or(CURRENT), View::at(story, turn));
        }
        for Mark { name, turn, .. } in checkpoints {
            let view = View::at(story, *turn);
            let Some(last) = view.entries.len().checked_sub(1) else {
                let name = quote(name);
                let warning = format!("The checkpoint {name} has no entry yet, and was left out.");
                plan.warnings.push(warning);
                continue;
            };
            // Aventuras has no entries outside its branches.
            if plan.nearest(&view).1 <= last {
                plan.add_line(None, name, view.clone());
            }
            let line = plan.owner(plan.nearest(&view).0, last);
            plan.checkpoints.push(Checkpoint { name, line, view });
        }
        plan
    }

    /// The first line that starts with most of these entries, and how many that is.
    fn nearest(&self, view: &View) -> (usize, usize) {
        let shared = self.lines.iter().map(|line| {
            let pairs = line.view.entries.iter().zip(&view.entries);
            pairs
                .take_while(|((a, _), (b, _))| std::ptr::eq(*a, *b) || a == b)
                .count()
        });
        let best = shared.enumerate().rev().max_by_key(|(_, count)| *count);
        best.unwrap_or_default()
    }

    fn add_line(&mut self, mark: Option<&'a str>, title: &'a str, view: View<'a>) {
        let (nearest, fork) = self.nearest(&view);
        if fork == 0 && !self.lines.is_empty() {
            self.warnings.push(format!(
                "The branch {} starts with another opening, which Aventuras may show after the main line.",
                quote(title)
            ));
        }
        let parent = fork
            .checked_sub(1)
            .map_or(0, |last| self.owner(nearest, last));
        self.lines.push(Line {
            mark,
            title,
            parent,
            fork,
            view,
        });
    }

    /// The line that holds the entry that `line` has at a position.
    pub fn owner(&self, mut line: usize, position: usize) -> usize {
        while position < self.lines[line].fork {
            line = self.lines[line].parent;
        }
        line
    }
}
