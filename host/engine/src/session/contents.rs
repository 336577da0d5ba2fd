//! Listing the chapters, and going to one.

use super::Driver;
use crate::{Error, Event, Heading, Result};

impl Driver {
    /// `number` counts from 1.
    pub(super) async fn contents(&self, number: Option<usize>) -> Result<()> {
        let (head, outbox) = (self.story.head(), &self.services.outbox);
        let mut headings = self.library().contents(head).await?;
        headings.retain(|heading| heading.start < head.length);
        let Some(number) = number else {
            let lines = Vec::from_iter((1..).zip(&headings).map(line));
            match lines.is_empty() {
                true => outbox.notice(None, "The story has no chapters yet."),
                false => outbox.notice(None, lines.join("\n")),
            }
            return Ok(());
        };
        let heading = number.checked_sub(1).and_then(|index| headings.get(index));
        let heading = heading.ok_or_else(|| {
            Error::request(format!(
                "There is no chapter {number}. /contents lists them."
            ))
        })?;
        outbox.send(Event::ShowEntry(heading.start));
        Ok(())
    }
}

fn line((number, heading): (u32, &Heading)) -> String {
    let (name, start) = (
        format!("Chapter {number}"),
        format!("from entry {}", heading.start),
    );
    let parts = [&name, &heading.title, &heading.time, &start].map(String::as_str);
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}
