//! Literal search, by scanning the story's folded text.

use std::ops::Range;

use footlight_story::text::Literal;
use futures::TryStreamExt;
use sqlx::Row;

use crate::index::{BEFORE_ID, BEFORE_TEXT, PAGE};
use crate::{Point, Result, Store, entries};

impl Store {
    /// The position of each entry that has the text, in order, with how often it has.
    pub async fn find(
        &self,
        at: Point,
        literal: &Literal,
        positions: Range<u32>,
        with_hidden: bool,
    ) -> Result<Vec<(u32, u32)>> {
        let mut db = self.read_at(at).await?;
        let (mut ids, mut counts) = (Vec::new(), Vec::new());
        let mut pages =
            sqlx::query("SELECT text FROM folded_pages WHERE story = ? AND page BETWEEN ? AND ?")
                .bind(at.story.0)
                .bind(positions.start / PAGE)
                .bind(positions.end / PAGE)
                .fetch(&mut *db);
        while let Some(page) = pages.try_next().await? {
            let page: &str = page.try_get(0)?;
            let entries = page.split(BEFORE_ID);
            for (id, text) in entries.filter_map(|entry| entry.split_once(BEFORE_TEXT)) {
                let count = literal.in_folded(text).count() as u32;
                if count > 0 {
                    ids.push(serde_json::from_str(id)?);
                    counts.push(count);
                }
            }
        }
        drop(pages);

        let found = entries::on_path(&mut db, at, &ids, positions, with_hidden, u32::MAX).await?;
        let counted = |(index, position): (usize, u32)| (position, counts[index]);
        let mut found: Vec<_> = found.into_iter().map(counted).collect();
        found.sort_unstable();
        Ok(found)
    }
}
