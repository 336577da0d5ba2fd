//! Imported entries that are in no chapter yet.
//!
//! The import is divided into equal slices, and a chapter ends with the first reply past the end
//! of one. So the number of chapters is known without reading an entry.

use std::ops::Range;

use footlight_sdk::Result;

use crate::outline::{self, EVERYTHING, Outline};
use crate::sizes::Sizes;
use crate::{boundary, merging};

/// The first imported entries that are in no chapter.
pub fn gap(outline: &Outline) -> Result<Option<Range<u32>>> {
    outline.first_gap(0..outline::imported()?)
}

pub struct Backlog {
    pub gap: Range<u32>,
    /// In slices.
    pub done: u32,
    pub total: u32,
    /// The tokens that are left of the slice in which the gap starts.
    rest_of_slice: u32,
}

impl Backlog {
    pub fn measure(gap: Range<u32>, sizes: &Sizes) -> Result<Self> {
        let before = boundary::cost(0..gap.start)?;
        let whole = before + boundary::cost(gap.start..outline::imported()?)?;
        let slice = whole.div_ceil(whole.div_ceil(sizes.threshold));
        Ok(Self {
            gap,
            done: before / slice,
            total: whole.div_ceil(slice),
            rest_of_slice: slice - before % slice,
        })
    }

    pub fn next_chapter(&self) -> Result<Range<u32>> {
        boundary::first_chapter(self.gap.clone(), self.rest_of_slice)
    }

    /// What summarising it costs, for the player to weigh.
    pub fn quote(&self, outline: &Outline, sizes: &Sizes) -> Result<String> {
        let span = self.gap.start..outline::imported()?;
        // An entry that is longer than a slice saves a chapter, so both figures are upper bounds.
        let chapters = (self.total - self.done).min(span.len() as u32);
        let written = outline.oldest(EVERYTHING, 500)?;
        let unmerged = written
            .iter()
            .filter(|summary| !summary.is_part() || summary.span.start >= span.end);
        let merges = merging::most_calls(unmerged.count() + chapters as usize, sizes.budget);
        Ok(format!(
            "The import has {} in no chapter. Model calls to summarise it: at most {} \
             ({chapters} for chapters, {merges} for merging).",
            outline::length(&span),
            chapters + merges,
        ))
    }
}
