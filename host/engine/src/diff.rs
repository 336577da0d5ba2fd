//! Where two versions of a text differ, word by word.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};
use unicode_segmentation::UnicodeSegmentation;

pub use crate::prompt_sets::Change;

/// The window waits for it. Past this, the difference is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_millis(50);
/// The words and spaces of a long unchanged stretch that are kept next to a change.
const CONTEXT: usize = 40;
const GAP: &str = " […] ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub change: Change,
    pub text: String,
}

/// In reading order, with what was removed before what took its place.
pub fn by_word(before: &str, after: &str) -> Vec<Span> {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_word_bounds()));
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&old, &new);
    let mut spans = Spans::default();
    for change in diff.iter_all_changes() {
        match change.tag() {
            ChangeTag::Equal => spans.same.push(change.value()),
            ChangeTag::Delete => spans.before_change().removed += change.value(),
            ChangeTag::Insert => spans.before_change().added += change.value(),
        }
    }
    spans.settle(0);
    spans.done
}

/// The same as plain text, as in "a [-red-]{+green+} door".
pub fn marked(before: &str, after: &str) -> String {
    by_word(before, after).iter().map(Span::marked).collect()
}

impl Span {
    pub fn marked(&self) -> String {
        match self.change {
            Change::Same | Change::Gap => self.text.clone(),
            Change::Removed => format!("[-{}-]", self.text),
            Change::Added => format!("{{+{}+}}", self.text),
        }
    }
}

/// Gathers a change, and then what is the same after it.
#[derive(Default)]
struct Spans<'a> {
    done: Vec<Span>,
    removed: String,
    added: String,
    same: Vec<&'a str>,
}

impl Spans<'_> {
    fn before_change(&mut self) -> &mut Self {
        let is_changing = !self.removed.is_empty() || !self.added.is_empty();
        match self.same.as_slice() {
            [] => {}
            // A reworded phrase reads better as one change than as one for each word.
            [" "] if is_changing => {
                self.removed.push(' ');
                self.added.push(' ');
                self.same.clear();
            }
            _ => self.settle(CONTEXT),
        }
        self
    }

    /// `lead_in` is how much to keep for a change that follows.
    fn settle(&mut self, lead_in: usize) {
        let (removed, added) = (
            std::mem::take(&mut self.removed),
            std::mem::take(&mut self.added),
        );
        self.push(Change::Removed, removed);
        self.push(Change::Added, added);
        let same = std::mem::take(&mut self.same);
        let lead_out = match self.done.is_empty() && lead_in > 0 {
            true => 0,
            false => CONTEXT,
        };
        if same.len() <= lead_out + lead_in + CONTEXT {
            return self.push(Change::Same, same.concat());
        }
        self.push(Change::Same, same[..lead_out].concat().trim_end().into());
        self.push(Change::Gap, GAP.to_owned());
        let rest = same[same.len() - lead_in..].concat();
        self.push(Change::Same, rest.trim_start().into());
    }

    fn push(&mut self, change: Change, text: String) {
        self.done
            .extend((!text.is_empty()).then_some(Span { change, text }));
    }
}
