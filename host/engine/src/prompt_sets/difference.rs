//! The lines in which two versions of a template differ.

use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

/// Past this, the difference is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_millis(200);
const CONTEXT_LINES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    Removed,
    Added,
    /// Stands for lines that are alike in both.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiffLine {
    pub change: Change,
    pub text: String,
}

/// Empty when they are alike.
pub fn difference(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&old, &new);
    let line = |change: similar::Change<&str>| DiffLine {
        change: match change.tag() {
            ChangeTag::Equal => Change::Same,
            ChangeTag::Delete => Change::Removed,
            ChangeTag::Insert => Change::Added,
        },
        text: change.value().to_owned(),
    };
    let groups = diff.grouped_ops(CONTEXT_LINES).into_iter().map(|group| {
        let changes = group.iter().flat_map(|step| diff.iter_changes(step));
        changes.map(line).collect()
    });
    groups.collect::<Vec<Vec<_>>>().join(&DiffLine {
        change: Change::Gap,
        text: String::new(),
    })
}
