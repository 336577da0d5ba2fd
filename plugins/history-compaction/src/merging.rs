//! Which summaries to merge, and which parts to write again.
//!
//! Old chapters become a new part while there is a slot for one. After that they join the newest
//! parts that are of one level, like a carry in counting, so the older a part is, the more rarely
//! it is rewritten. Every merge takes in at least three chapters.

use std::ops::Range;

use footlight_sdk::Result;
use footlight_sdk::prompt::count_tokens;

use crate::marks::Marks;
use crate::outline::{Outline, Shelf};
use crate::sizes::Budget;

const FEWEST: usize = 3;

fn most_parts(budget: Budget) -> usize {
    budget.slots() / 2
}

/// How many of the newest summaries are never merged.
fn spared(budget: Budget) -> usize {
    budget.slots() + 1 - most_parts(budget) - FEWEST
}

/// The span of the next merge in a section of the story that has no backlog inside it.
pub fn due(outline: &Outline, section: Range<u32>, budget: Budget) -> Result<Option<Range<u32>>> {
    let enough = outline.0.len() + budget.slots() + spared(budget);
    let summaries = outline.oldest(section, enough)?;
    let leading = summaries.iter().take_while(|s| s.is_part()).count();
    // Once a backlog is filled in, its last chapters are followed by parts, and take them along.
    let (parts, rest) = summaries.split_at(leading);
    let taken = rest.len().saturating_sub(spared(budget));
    let taken = &rest[..taken.min(budget.slots())];
    let size = || -> u32 { summaries.iter().map(|s| count_tokens(&s.text)).sum() };
    if taken.len() < FEWEST || (summaries.len() <= budget.slots() && size() <= budget.room()) {
        return Ok(None);
    }
    let first = match parts.last() {
        Some(newest) if parts.len() >= most_parts(budget) => {
            let peers = parts.iter().rev().take_while(|p| p.level <= newest.level);
            peers.last()
        }
        _ => taken.first(),
    };
    Ok(first
        .zip(taken.last())
        .map(|(a, z)| a.span.start..z.span.end))
}

/// The most merges that this many summaries can need, besides the parts that lead them.
pub fn most_calls(summaries: usize, budget: Budget) -> u32 {
    (summaries.saturating_sub(spared(budget)) / FEWEST) as u32
}

/// A stale part that has no stale part inside it.
pub fn stale_part(outline: &Outline, marks: &Marks) -> Result<Option<(Shelf, Range<u32>)>> {
    let Some(outermost) = outline.0.iter().find(|part| marks.is_stale(&part.span)) else {
        return Ok(None);
    };
    let (mut shelf, mut part) = (Shelf::Outermost, outermost.clone());
    while let Some(span) = part.inner.iter().find(|span| marks.is_stale(span)) {
        (shelf, part) = (Shelf::Merged, Shelf::Merged.get(span)?);
    }
    Ok(Some((shelf, part.span)))
}
