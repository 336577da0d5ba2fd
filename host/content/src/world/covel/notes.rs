//! What a world has that goes unused, each thing said once.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::wording::{quote, series};
use crate::yaml::{Fields, Sink};
use crate::{Origin, Problem};

/// More than anyone reads.
const MOST: usize = 100;
pub(super) const NO_FIX: &str = "None is needed: the story plays without it.";

#[derive(Default)]
pub(super) struct Notes {
    problems: RefCell<Vec<Problem>>,
    /// By file, with where the first is.
    unused: RefCell<BTreeMap<String, (Origin, Vec<&'static str>)>>,
}

impl Sink for Notes {
    fn add(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        let is_same = |other: &Problem| other.cause == problem.cause && other.file == problem.file;
        match problems.len() {
            _ if problems.iter().any(is_same) => {}
            ..MOST => problems.push(problem),
            MOST => problems.push(Problem {
                cause: "further notes are not shown".to_owned(),
                fix: "Deal with the others first.".to_owned(),
                ..problem
            }),
            _ => {}
        }
    }
}

impl Notes {
    /// Accepts keys that mean something to Covel and nothing here.
    pub fn unused(&self, fields: &mut Fields, keys: &[&'static str]) {
        for key in keys {
            if let Some(written) = fields.optional(key) {
                self.unused_at(written.origin(), key);
            }
        }
    }

    pub fn unused_at(&self, origin: Origin, key: &'static str) {
        let mut unused = self.unused.borrow_mut();
        let (first, keys) = unused
            .entry(origin.file.clone())
            .or_insert((origin.clone(), Vec::new()));
        first.line = first.line.min(origin.line);
        if !keys.contains(&key) {
            keys.push(key);
        }
    }

    pub fn finish(self) -> Vec<Problem> {
        let mut notes = self.problems.into_inner();
        for (origin, keys) in self.unused.into_inner().into_values() {
            let keys = series(keys.into_iter().map(quote), "or");
            notes.push(origin.problem(format!("Footlight has no use for {keys}"), NO_FIX));
        }
        notes.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        notes
    }
}
