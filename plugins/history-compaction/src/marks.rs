//! Which summaries are out of date.
//!
//! A change leaves one mark, on its chapter. The mark names no part, so it stays true when a retry
//! copies it to a path with other parts, or when a merge that was under way lands after it.

use std::collections::BTreeSet;
use std::ops::Range;

use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::edits::Edit;
use crate::{edition, outline};

const PREFIX: &str = "changed/";
const PAGE: u32 = 500;

#[derive(Serialize, Deserialize)]
struct Mark {
    chapter: u32,
    /// Of the summaries that hold the chapter, those of more entries than this are stale.
    fresh: usize,
}

impl Mark {
    fn key(&self) -> String {
        format!("{PREFIX}{:010}", self.chapter)
    }

    fn stage(&self) -> Result<()> {
        data::set(&self.key(), self)
    }
}

pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn read() -> Result<Self> {
        let mut marks = Vec::new();
        loop {
            let after = marks.last().map(Mark::key);
            let page = data::scan(PREFIX, after.as_deref(), PAGE)?;
            for stored in &page {
                marks.push(stored.parse()?);
            }
            if page.len() < PAGE as usize {
                return Ok(Self(marks));
            }
        }
    }

    fn within(&self, span: &Range<u32>) -> impl Iterator<Item = &Mark> {
        self.0.iter().filter(|mark| span.contains(&mark.chapter))
    }

    pub fn is_stale(&self, span: &Range<u32>) -> bool {
        self.within(span).any(|mark| mark.fresh < span.len())
    }

    pub fn stale_chapter(&self) -> Result<Option<Range<u32>>> {
        for mark in self.0.iter().filter(|mark| mark.fresh == 0) {
            if let Some(chapter) = outline::chapter_holding(mark.chapter)? {
                return Ok(Some(chapter.start..chapter.end));
            }
        }
        Ok(None)
    }

    /// Records that the summary of a span has been written afresh, though none above it has.
    pub fn refresh(&self, span: &Range<u32>) -> Result<()> {
        let fresh = span.len();
        self.within(span)
            .try_for_each(|&Mark { chapter, .. }| Mark { chapter, fresh }.stage())
    }

    /// The same for a part that has none above it.
    pub fn clear(&self, span: &Range<u32>) -> Result<()> {
        self.within(span)
            .try_for_each(|mark| data::remove(&mark.key()))
    }
}

/// Makes the parts that hold a chapter stale, because its summary has changed.
pub fn note_rewritten(span: &Range<u32>) -> Result<()> {
    let (chapter, fresh) = (span.start, span.len());
    Mark { chapter, fresh }.stage()
}

/// The starts of the chapters that hold these entries, unless the player wrote them.
pub fn outdated_by(positions: impl IntoIterator<Item = u32>) -> Result<BTreeSet<u32>> {
    let mut stale = BTreeSet::new();
    let mut positions = positions.into_iter().peekable();
    if positions.peek().is_none() {
        return Ok(stale);
    }
    let covered = outline::covered_before(outline::EVERYTHING.end)?;
    for position in positions.filter(|&position| position < covered) {
        if let Some(chapter) = outline::chapter_holding(position)?
            && !Edit::of(chapter.start)?.is_some_and(|edit| edit.has_summary())
        {
            stale.insert(chapter.start);
        }
    }
    Ok(stale)
}

/// Makes those chapters stale, with their parts.
pub fn note_revisions(positions: impl Iterator<Item = u32>) -> Result<()> {
    let stale = outdated_by(positions)?;
    if stale.is_empty() {
        return Ok(());
    }
    for chapter in stale {
        Mark { chapter, fresh: 0 }.stage()?;
    }
    edition::advance()
}
