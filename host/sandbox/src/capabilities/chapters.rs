//! Reading and staging chapters.

use footlight_story::{Direction, Operation};

use super::{Guest, PAGE};
use crate::bindings::footlight::plugin::chapters::{Chapter, Host};
use crate::contract::Result;
use crate::convert::each;

impl Host for Guest {
    async fn starting_from(&mut self, position: u32, limit: u32) -> Result<Vec<Chapter>> {
        self.require_story()?;
        let (starts, limit) = (position..u32::MAX, limit.min(PAGE));
        Ok(each(
            self.host
                .chapters(starts, Direction::Forward, limit)
                .await?,
        ))
    }

    async fn starting_before(&mut self, position: u32, limit: u32) -> Result<Vec<Chapter>> {
        self.require_story()?;
        let (starts, limit) = (0..position, limit.min(PAGE));
        Ok(each(
            self.host
                .chapters(starts, Direction::Backward, limit)
                .await?,
        ))
    }

    async fn set(&mut self, chapter: Chapter) -> Result<()> {
        self.stage(vec![Operation::SetChapter(chapter.into())])
    }

    async fn remove(&mut self, start: u32) -> Result<()> {
        self.stage(vec![Operation::RemoveChapter(start)])
    }
}
