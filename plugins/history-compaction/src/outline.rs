//! The summaries that tell the story between them: parts, and the chapters that no part holds.
//!
//! Parts form trees. One that has been merged is kept, so that a change to one chapter costs a
//! call for each part above it rather than for everything beside it.

use std::ops::Range;

use footlight_sdk::chapters::{self, Chapter};
use footlight_sdk::text::counted;
use footlight_sdk::{Error, Result, data, story};
use serde::{Deserialize, Serialize};

const OUTERMOST: &str = "part/";
const MERGED: &str = "merged/";
pub const EVERYTHING: Range<u32> = 0..u32::MAX;

/// What a chapter and a part have in common. A part is stored as one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub span: Range<u32>,
    /// 0 for a chapter. A part is one above the highest summary that it was made from.
    pub level: u32,
    /// Empty for a part.
    pub title: String,
    /// Empty if every entry is hidden from the model.
    pub text: String,
    pub time: Option<String>,
    /// The parts that it was made from. The rest of its span came from chapters.
    pub inner: Vec<Range<u32>>,
}

impl From<Chapter> for Summary {
    fn from(chapter: Chapter) -> Self {
        Self {
            span: chapter.start..chapter.end,
            level: 0,
            title: chapter.title,
            text: chapter.summary,
            time: chapter.time,
            inner: Vec::new(),
        }
    }
}

impl Summary {
    pub fn is_part(&self) -> bool {
        self.level > 0
    }

    /// The summaries that a part was made from.
    pub fn sources(&self) -> Result<Vec<Self>> {
        let inner = self.inner.iter().map(|span| Shelf::Merged.get(span));
        Outline(inner.collect::<Result<_>>()?).oldest(self.span.clone(), 500)
    }
}

/// Where a part is stored. The outermost are apart, so that one read finds them all.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Shelf {
    Outermost,
    Merged,
}

impl Shelf {
    fn key(self, span: &Range<u32>) -> String {
        let prefix = match self {
            Self::Outermost => OUTERMOST,
            Self::Merged => MERGED,
        };
        format!("{prefix}{:010}-{:010}", span.start, span.end)
    }

    pub fn get(self, span: &Range<u32>) -> Result<Summary> {
        let missing = || Error::failed(format!("A summary of {} is missing.", length(span)));
        data::get(&self.key(span))?.ok_or_else(missing)
    }

    pub fn put(self, part: &Summary) -> Result<()> {
        data::set(&self.key(&part.span), part)
    }

    pub fn remove(self, part: &Summary) -> Result<()> {
        data::remove(&self.key(&part.span))
    }
}

/// Parts that do not overlap, in story order.
pub struct Outline(pub Vec<Summary>);

enum Stretch<'a> {
    Part(&'a Summary),
    Chapters(Range<u32>),
}

impl Outline {
    pub fn read() -> Result<Self> {
        let stored = data::scan(OUTERMOST, None, 500)?;
        let parts = stored.iter().map(data::Stored::parse);
        Ok(Self(parts.collect::<Result<_>>()?))
    }

    /// The first summaries within a span, in story order.
    pub fn oldest(&self, span: Range<u32>, most: usize) -> Result<Vec<Summary>> {
        let stretches = self.stretches(span).into_iter();
        gather(stretches, most, |gap, limit| {
            chapters::starting_from(gap.start, limit)
        })
    }

    /// The last summaries of the story, the newest first.
    pub fn newest(&self, most: usize) -> Result<Vec<Summary>> {
        let stretches = self.stretches(EVERYTHING).into_iter().rev();
        gather(stretches, most, |gap, limit| {
            chapters::starting_before(gap.end, limit)
        })
    }

    /// The first entries of a span that no summary covers.
    pub fn first_gap(&self, span: Range<u32>) -> Result<Option<Range<u32>>> {
        // More than one merge takes in, so none crosses a gap that has not been seen.
        const SEEN: usize = 24;
        let summaries = self.oldest(span.clone(), SEEN)?;
        let mut covered = span.start;
        for summary in &summaries {
            if summary.span.start > covered {
                return Ok(Some(covered..summary.span.start));
            }
            covered = summary.span.end;
        }
        Ok((summaries.len() < SEEN && covered < span.end).then_some(covered..span.end))
    }

    fn stretches(&self, span: Range<u32>) -> Vec<Stretch<'_>> {
        let (mut stretches, mut start) = (Vec::new(), span.start);
        for part in self.0.iter().filter(|p| span.contains(&p.span.start)) {
            stretches.push(Stretch::Chapters(start..part.span.start));
            stretches.push(Stretch::Part(part));
            start = part.span.end;
        }
        stretches.push(Stretch::Chapters(start..span.end));
        stretches
    }
}

fn gather<'a>(
    stretches: impl Iterator<Item = Stretch<'a>>,
    most: usize,
    read: impl Fn(&Range<u32>, u32) -> Result<Vec<Chapter>>,
) -> Result<Vec<Summary>> {
    let mut summaries = Vec::new();
    for stretch in stretches {
        match stretch {
            _ if summaries.len() >= most => break,
            Stretch::Part(part) => summaries.push(part.clone()),
            Stretch::Chapters(gap) if gap.is_empty() => {}
            Stretch::Chapters(gap) => {
                let chapters = read(&gap, (most - summaries.len()) as u32)?.into_iter();
                let within = chapters.filter(|chapter| gap.contains(&chapter.start));
                summaries.extend(within.map(Summary::from));
            }
        }
    }
    Ok(summaries)
}

pub fn last_chapter_before(position: u32) -> Result<Option<Chapter>> {
    Ok(chapters::starting_before(position, 1)?.pop())
}

/// Where the chapters that start before a position end, or 0 if there are none.
pub fn covered_before(position: u32) -> Result<u32> {
    Ok(last_chapter_before(position)?.map_or(0, |chapter| chapter.end))
}

pub fn chapter_holding(position: u32) -> Result<Option<Chapter>> {
    let nearest = last_chapter_before(position.saturating_add(1))?;
    Ok(nearest.filter(|chapter| position < chapter.end))
}

/// How many entries were imported. A card's greeting alone is an opening like any other.
pub fn imported() -> Result<u32> {
    let length = story::imported_length()?;
    Ok(if length > 1 { length } else { 0 })
}

/// The played entries after the last chapter.
pub fn tail() -> Result<Range<u32>> {
    let start = covered_before(EVERYTHING.end)?.max(imported()?);
    Ok(start..story::length()?)
}

/// A span as the player is told of it. The window shows no positions.
pub fn length(span: &Range<u32>) -> String {
    counted(span.len(), "message", "messages")
}
