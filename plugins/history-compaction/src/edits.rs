//! The fields of chapters that the player wrote.
//!
//! A retry copies what an action stages, and a chapter also holds what the model made of the reply
//! that is replaced. So an action stages only these fields, and a task puts them into the chapter.

use footlight_sdk::chapters::{self, Chapter};
use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::outline::{self, Summary};

const KEPT: &str = "edit/";
/// The same, until its chapter has it. A retry copies this too, so the task is done again.
const WAITING: &str = "waiting/";
const PAGE: u32 = 500;

/// A field that is `None` is the model's.
#[derive(Default, Serialize, Deserialize)]
pub struct Edit {
    pub start: u32,
    pub end: u32,
    title: Option<String>,
    summary: Option<String>,
    keywords: Option<Vec<String>>,
    characters: Option<Vec<String>>,
    places: Option<Vec<String>>,
    threads: Option<Vec<String>>,
    /// Empty if the player took it out.
    time: Option<String>,
}

impl Edit {
    pub fn of(chapter: u32) -> Result<Option<Self>> {
        data::get(&key(KEPT, chapter))
    }

    /// Those that their chapters do not have yet, in story order.
    pub fn waiting() -> Result<Vec<Self>> {
        let stored = data::scan(WAITING, None, PAGE)?;
        stored.iter().map(data::Stored::parse).collect()
    }

    /// Stages the fields that differ, with those that the player has written before.
    pub fn stage(old: &Chapter, new: Chapter) -> Result<()> {
        fn changed<T: PartialEq>(old: &T, new: T) -> Option<T> {
            (*old != new).then_some(new)
        }
        let earlier = Self::of(old.start)?.unwrap_or_default();
        let time = changed(&old.time, new.time).map(Option::unwrap_or_default);
        let edit = Self {
            start: old.start,
            end: old.end,
            title: changed(&old.title, new.title).or(earlier.title),
            summary: changed(&old.summary, new.summary).or(earlier.summary),
            keywords: changed(&old.keywords, new.keywords).or(earlier.keywords),
            characters: changed(&old.characters, new.characters).or(earlier.characters),
            places: changed(&old.places, new.places).or(earlier.places),
            threads: changed(&old.threads, new.threads).or(earlier.threads),
            time: time.or(earlier.time),
        };
        data::set(&key(KEPT, edit.start), &edit)?;
        data::set(&key(WAITING, edit.start), &edit)
    }

    pub fn has_summary(&self) -> bool {
        self.summary.is_some()
    }

    pub fn over(self, chapter: Chapter) -> Chapter {
        let time = self.time.or(chapter.time);
        Chapter {
            title: self.title.unwrap_or(chapter.title),
            summary: self.summary.unwrap_or(chapter.summary),
            keywords: self.keywords.unwrap_or(chapter.keywords),
            characters: self.characters.unwrap_or(chapter.characters),
            places: self.places.unwrap_or(chapter.places),
            threads: self.threads.unwrap_or(chapter.threads),
            time: time.filter(|time| !time.is_empty()),
            ..chapter
        }
    }
}

/// A chapter as the player has left it, whether or not the task has run.
pub fn applied(chapter: Chapter) -> Result<Chapter> {
    Ok(match Edit::of(chapter.start)? {
        Some(edit) => edit.over(chapter),
        None => chapter,
    })
}

/// The same for the chapters among these summaries.
pub fn apply_waiting(summaries: &mut [Summary]) -> Result<()> {
    for edit in Edit::waiting()? {
        let is_edited =
            |summary: &&mut Summary| !summary.is_part() && summary.span.start == edit.start;
        if let Some(summary) = summaries.iter_mut().find(is_edited)
            && let Some(chapter) = outline::chapter_holding(edit.start)?
        {
            *summary = edit.over(chapter).into();
        }
    }
    Ok(())
}

/// Stages a chapter, with the player's fields in place of its own.
pub fn set_chapter(chapter: Chapter) -> Result<()> {
    data::remove(&key(WAITING, chapter.start))?;
    chapters::set(&applied(chapter)?)
}

/// Gives every field back to the model.
pub fn forget(chapter: u32) -> Result<()> {
    data::remove(&key(KEPT, chapter))
}

fn key(prefix: &str, chapter: u32) -> String {
    format!("{prefix}{chapter:010}")
}
