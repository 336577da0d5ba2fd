//! What is wrong with an author's files, and where.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// More than anyone reads, and a bound on what a hostile file can make us hold.
const MOST_REPORTED: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub file: String,
    /// Counted from 1. A problem with the whole file is on line 1.
    pub line: u32,
    pub cause: String,
    pub fix: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}: {}\n  Fix: {}",
            self.file, self.line, self.cause, self.fix
        )
    }
}

/// Everything wrong with one package, by file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// One problem with a whole file or folder.
    pub fn of(path: &Path, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(vec![Origin::whole(path).problem(cause, fix)])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&each.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub file: String,
    pub line: u32,
}

impl Origin {
    /// A whole file or folder.
    pub fn whole(path: &Path) -> Self {
        let path: PathBuf = path.components().collect();
        Self {
            file: path.display().to_string(),
            line: 1,
        }
    }

    pub fn problem(self, cause: impl Into<String>, fix: impl Into<String>) -> Problem {
        Problem {
            file: self.file,
            line: self.line,
            cause: cause.into(),
            fix: fix.into(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Collects problems while reading goes on, so that an author sees them all at once.
#[derive(Default)]
pub(crate) struct Report {
    problems: RefCell<Vec<Problem>>,
    left_out: Cell<usize>,
    /// What can be read, though hardly as its author meant. Only a survey shows these.
    doubts: RefCell<Vec<Problem>>,
    /// Every file that a reader asked for, from the top of its package.
    read: RefCell<BTreeSet<PathBuf>>,
}

impl Report {
    pub fn add(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MOST_REPORTED {
            problems.push(problem);
        } else {
            self.left_out.set(self.left_out.get() + 1);
        }
    }

    pub fn doubt(&self, doubt: Problem) {
        let mut doubts = self.doubts.borrow_mut();
        if doubts.len() < MOST_REPORTED {
            doubts.push(doubt);
        }
    }

    pub fn doubts(&self) -> Vec<Problem> {
        self.doubts.take()
    }

    pub fn note_read(&self, file: PathBuf) {
        self.read.borrow_mut().insert(file);
    }

    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.read.take()
    }

    /// A reader that returns `None` has always reported why.
    pub fn finish<T>(self, read: Option<T>) -> Result<T, Problems> {
        let mut problems = self.problems.into_inner();
        if let Some(read) = read.filter(|_| problems.is_empty()) {
            return Ok(read);
        }
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        problems.dedup();
        if let (left_out @ 1.., Some(last)) = (self.left_out.get(), problems.last()) {
            problems.push(Problem {
                cause: format!("further problems are not shown: {left_out}"),
                fix: "Correct those above, then try again.".to_owned(),
                ..last.clone()
            });
        }
        Err(Problems(problems))
    }
}
