//! The summaries as the narrator reads them, always within the budget.

use footlight_sdk::prompt::{self, count_tokens};
use footlight_sdk::{Block, Cadence, Result, story, templates, text};
use serde::Serialize;

use crate::marks::{self, Marks};
use crate::outline::{Outline, Summary};
use crate::sizes::Budget;
use crate::{edition, edits};

/// Enough for both sides of a backlog. There are more only while merging fails.
const MOST: usize = 20;
/// Below the premise, and above the cast and the setting, which can fill a small context.
const PRIORITY: u8 = 225;
/// The line breaks and punctuation around a summary.
const FRAME: u32 = 4;
/// A summary that is cut shorter than this is left out.
const SHORTEST: u32 = 8;

#[derive(Serialize)]
struct Variables<'a> {
    summaries: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    title: &'a str,
    time: Option<&'a str>,
    text: &'a str,
}

impl<'a> Shown<'a> {
    fn whole(summary: &'a Summary) -> Self {
        Self {
            title: &summary.title,
            time: summary.time.as_deref(),
            text: &summary.text,
        }
    }

    fn heading_tokens(&self) -> u32 {
        FRAME + count_tokens(self.title) + self.time.map_or(0, count_tokens)
    }

    fn clipped(mut self, tokens: u32) -> Self {
        let mut heading = self.heading_tokens();
        if heading > tokens / 2 {
            (self.title, self.time, heading) = ("", None, FRAME);
        }
        self.text = text::clip_to_tokens(self.text, tokens.saturating_sub(heading));
        self
    }
}

pub fn story_so_far() -> Result<Option<Block>> {
    let mut summaries = Outline::read()?.newest(MOST)?;
    // A retry, or a quick Send, comes before the follow-up that marks what an edit has outdated.
    let outdated = marks::outdated_by(story::unseen_edits()?)?;
    summaries.retain(|summary| outdated.range(summary.span.clone()).next().is_none());
    prompt::set_edition(edition::current()? + ((outdated.len() as u64) << 32));
    if summaries.is_empty() {
        return Ok(None);
    }
    edits::apply_waiting(&mut summaries)?;
    let marks = Marks::read()?;
    summaries.retain(|s| !s.text.is_empty() && !marks.is_stale(&s.span));

    let budget = Budget::new(prompt::context_size("story")?);
    let mut shown: Vec<Shown> = summaries.iter().map(Shown::whole).collect();
    let mut room = None;
    while !shown.is_empty() {
        shown.reverse();
        let text = templates::render("story-so-far", &Variables { summaries: shown })?;
        let size = count_tokens(&text);
        if size <= budget.tokens {
            let block = Block::new("chapter summaries", Cadence::Chapter, text);
            return Ok(Some(block.priority(PRIORITY)));
        }
        // A world's template may add more than the budget allows for.
        let less = room.map_or(budget.room(), |room: u32| {
            room.saturating_sub((size - budget.tokens).max(room / 8 + 1))
        });
        (shown, room) = (within(&summaries, less, budget.share()), Some(less));
    }
    Ok(None)
}

/// Newest first. Each gets up to its share while the room lasts, and the newest get what is over.
fn within(summaries: &[Summary], mut room: u32, share: u32) -> Vec<Shown<'_>> {
    let mut kept = Vec::new();
    for shown in summaries.iter().map(Shown::whole) {
        let size = shown.heading_tokens() + count_tokens(shown.text);
        let given = size.min(share).min(room);
        if given < size.min(FRAME + SHORTEST) {
            break;
        }
        room -= given;
        kept.push((shown, size, given));
    }
    let fitted = kept.into_iter().map(|(shown, size, given)| {
        let more = (size - given).min(room);
        room -= more;
        match given + more == size {
            true => shown,
            false => shown.clipped(given + more),
        }
    });
    fitted.collect()
}
