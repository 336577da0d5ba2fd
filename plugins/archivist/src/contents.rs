//! The story as numbered chapters, which between them hold every entry.

use std::ops::Range;

use footlight_sdk::chapters::{self, Chapter};
use footlight_sdk::{Result, story};

/// The number of what follows the last chapter.
pub const TAIL: i64 = -1;
/// Story without summaries, such as an import, is numbered in runs of this many entries, so that
/// a search can be narrowed and a read can be aimed there too.
const STRETCH: u32 = 50;
const PAGE: u32 = 500;
/// How many chapters the typical size is taken from.
const SIZED: usize = 5;

pub struct Section {
    pub number: i64,
    pub entries: Range<u32>,
    pub chapter: Option<Chapter>,
}

pub struct Contents {
    /// Numbered from 1, and then the tail.
    sections: Vec<Section>,
}

impl Contents {
    pub fn read(history_start: u32) -> Result<Self> {
        let length = story::length()?;
        let mut contents = Self {
            sections: Vec::new(),
        };
        let mut from = Some(0);
        while let Some(position) = from {
            let page = chapters::starting_from(position, PAGE)?;
            from = page.get(PAGE as usize - 1).map(|last| last.start + 1);
            for chapter in page {
                while contents.end() < chapter.start {
                    contents.add(chapter.start.min(contents.end() + STRETCH), None);
                }
                if chapter.end > contents.end() {
                    contents.add(chapter.end, Some(chapter));
                }
            }
        }
        while contents.end() + STRETCH <= history_start {
            contents.add(contents.end() + STRETCH, None);
        }
        contents.sections.push(Section {
            number: TAIL,
            entries: contents.end()..length.max(contents.end()),
            chapter: None,
        });
        Ok(contents)
    }

    fn end(&self) -> u32 {
        self.sections.last().map_or(0, |last| last.entries.end)
    }

    fn add(&mut self, end: u32, chapter: Option<Chapter>) {
        self.sections.push(Section {
            number: self.sections.len() as i64 + 1,
            entries: self.end()..end,
            chapter,
        });
    }

    pub fn all(&self) -> &[Section] {
        &self.sections
    }

    pub fn numbered(&self) -> &[Section] {
        &self.sections[..self.sections.len() - 1]
    }

    pub fn tail(&self) -> &Section {
        &self.sections[self.sections.len() - 1]
    }

    pub fn has_summaries(&self) -> bool {
        self.sections.iter().any(|s| s.chapter.is_some())
    }

    /// Where the chapter with this number is in [`Self::all`], if there is one.
    pub fn index_of(&self, number: i64) -> Option<usize> {
        self.sections.iter().position(|s| s.number == number)
    }

    /// Where the chapter that holds an entry is in [`Self::all`].
    pub fn index_at(&self, position: u32) -> usize {
        self.numbered()
            .partition_point(|section| section.entries.end <= position)
    }

    /// The median size of the latest chapters. Older ones may have been merged.
    pub fn typical_tokens(&self) -> Result<u32> {
        let summarised = self.has_summaries();
        let latest = self.numbered().iter().rev();
        let mut sizes = latest
            .filter(|section| section.chapter.is_some() == summarised)
            .take(SIZED)
            .map(|section| story::tokens(section.entries.start, section.entries.end))
            .collect::<Result<Vec<_>>>()?;
        sizes.sort_unstable();
        Ok(sizes.get(sizes.len() / 2).copied().unwrap_or(0))
    }
}

/// Chapter numbers in story order, as in "1 to 4, 7, -1".
pub fn spell(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<i64> = numbers.into_iter().collect();
    let runs = numbers.chunk_by(|one, next| one + 1 == *next);
    let runs = runs.map(|run| span(run[0], run[run.len() - 1]));
    runs.collect::<Vec<_>>().join(", ")
}

pub fn span(first: i64, last: i64) -> String {
    match first == last {
        true => first.to_string(),
        false => format!("{first} to {last}"),
    }
}
