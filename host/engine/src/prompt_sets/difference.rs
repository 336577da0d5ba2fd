//! Where two versions of a template differ. A line there is often a whole paragraph, so they are
//! compared sentence by sentence.

use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

/// Past this, the difference is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_millis(200);
const CONTEXT: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    Removed,
    Added,
    /// Stands for sentences that are alike in both.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiffLine {
    pub change: Change,
    pub text: String,
}

/// Empty when they are alike.
pub fn difference(old: &str, new: &str) -> Vec<DiffLine> {
    let [old, new] = [old, new].map(|text| format!("{}\n", text.trim_end()));
    let (old, new) = (sentences(&old), sentences(&new));
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&old, &new);
    let line = |change: similar::Change<&str>| DiffLine {
        change: match change.tag() {
            ChangeTag::Equal => Change::Same,
            ChangeTag::Delete => Change::Removed,
            ChangeTag::Insert => Change::Added,
        },
        text: change.value().trim_end().to_owned(),
    };
    let groups = diff.grouped_ops(CONTEXT).into_iter().map(|group| {
        let changes = group.iter().flat_map(|step| diff.iter_changes(step));
        changes.map(line).collect()
    });
    groups.collect::<Vec<Vec<_>>>().join(&DiffLine {
        change: Change::Gap,
        text: String::new(),
    })
}

fn sentences(text: &str) -> Vec<&str> {
    let lines = text.split_inclusive('\n');
    lines.flat_map(|line| line.split_inclusive(". ")).collect()
}
