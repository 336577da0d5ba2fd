//! What a reader's client needs beside the entries: the contents, and the text that is not yet sent.

use footlight_store::{Point, StoreError};
use footlight_story::{Chapter, Direction, Space, StoryId};

use crate::{Library, Result};

/// A line of the contents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// The position of the chapter's first entry.
    pub start: u32,
    pub title: String,
    /// In the story's own words, or empty.
    pub time: String,
}

impl Library {
    /// The chapters in order. What follows the last is a chapter that has no title yet, and
    /// perhaps no entry.
    pub async fn contents(&self, head: Point) -> Result<Vec<Heading>> {
        let chapters = self.chapters(head, Direction::Forward, u32::MAX).await?;
        let open = chapters.last().map(|last| Heading {
            start: last.end,
            ..Heading::default()
        });
        let closed = chapters.into_iter().map(|chapter| Heading {
            start: chapter.start,
            title: chapter.title.trim().to_owned(),
            time: chapter.time.unwrap_or_default(),
        });
        Ok(closed.chain(open).collect())
    }

    /// Where the last of the [`Self::contents`] starts, without reading the others.
    pub async fn open_chapter(&self, head: Point) -> Result<Option<u32>> {
        let last = self.chapters(head, Direction::Backward, 1).await?;
        Ok(last.first().map(|chapter| chapter.end))
    }

    async fn chapters(&self, head: Point, order: Direction, limit: u32) -> Result<Vec<Chapter>> {
        let (store, keys) = (self.store(), String::new()..char::MAX.to_string());
        let stored = store.stored(head, &Space::Chapters, &keys, order, limit);
        let read = |(_, chapter)| Ok(serde_json::from_value(chapter).map_err(StoreError::from)?);
        stored.await?.into_iter().map(read).collect()
    }

    /// What was left in the story's composer.
    pub async fn unsent(&self, story: StoryId) -> Result<String> {
        Ok(self.store().unsent(story).await?)
    }

    pub async fn keep_unsent(&self, story: StoryId, text: &str) -> Result<()> {
        Ok(self.store().keep_unsent(story, text).await?)
    }
}
