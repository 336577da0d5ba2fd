//! Choosing which entries to quote, by their hits and never by their age.

use std::cmp::Reverse;

use super::{Match, total};

struct Chapter {
    hits: u64,
    taken: u64,
    /// The best is last.
    entries: Vec<Match>,
}

/// Up to `slots` entries, the most deserving first.
///
/// If every chapter can have one, it does. Otherwise a fragment from each would answer nothing,
/// so all the slots are shared in proportion to hits.
pub fn choose(chapters: &[&[Match]], slots: usize) -> Vec<Match> {
    let covers_all = chapters.len() <= slots;
    let chapter = |matches: &&[Match]| {
        let mut entries = spread(matches.iter().copied());
        entries.sort_by_key(|(_, hits)| Reverse(*hits));
        entries.truncate(slots);
        entries.reverse();
        Chapter {
            hits: total(matches).into(),
            taken: 0,
            entries,
        }
    };
    let mut chapters = spread(chapters.iter().map(chapter));
    let next = || {
        let open = chapters.iter_mut().filter(|c| !c.entries.is_empty());
        let claim = |c: &Chapter| (covers_all && c.taken == 0, (c.hits << 16) / (c.taken + 1));
        let best = open.min_by_key(|chapter| Reverse(claim(chapter)))?;
        best.taken += 1;
        best.entries.pop()
    };
    std::iter::from_fn(next).take(slots).collect()
}

/// An order in which any first few lie all along the original, for breaking ties.
fn spread<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut numbered: Vec<_> = items.enumerate().collect();
    numbered.sort_unstable_by_key(|(index, _)| index.reverse_bits());
    numbered.into_iter().map(|(_, item)| item).collect()
}
