//! Where chapters end.

use std::ops::Range;

use footlight_sdk::story::{self, Page};
use footlight_sdk::{Entry, Result};

use crate::sizes::Sizes;

/// What an entry costs in a prompt beyond its words, so that many short ones cannot overrun.
const ENTRY_FRAME: u32 = 12;
/// How far past its threshold a chapter goes in search of a reply.
const REACH: u32 = 4;

/// What a run of entries costs in a prompt.
pub fn cost(span: Range<u32>) -> Result<u32> {
    let frames = (span.len() as u32).saturating_mul(ENTRY_FRAME);
    Ok(story::tokens(span.start, span.end)?.saturating_add(frames))
}

pub fn entries(span: Range<u32>) -> Result<Vec<Entry>> {
    const PAGE: u32 = 500;
    let mut entries = Vec::new();
    for offset in span.clone().step_by(PAGE as usize) {
        let limit = PAGE.min(span.end - offset);
        entries.extend(story::entries(Page { offset, limit })?);
    }
    Ok(entries)
}

/// The start of a span that is not empty: up to the reply that makes it cost `tokens`, or all of it.
pub fn first_chapter(span: Range<u32>, tokens: u32) -> Result<Range<u32>> {
    let mut too_short = span.start;
    let mut end = span.end.min(span.start + tokens / ENTRY_FRAME + 1);
    while end - too_short > 1 {
        let middle = too_short.midpoint(end);
        match cost(span.start..middle)? >= tokens {
            true => end = middle,
            false => too_short = middle,
        }
    }
    let nearby = entries(end - 1..span.end.min(end + REACH))?;
    let reply = nearby.iter().find(|entry| entry.is_reply());
    Ok(span.start..reply.map_or(end, |reply| reply.position + 1))
}

/// The chapter that is due among the entries after the last one, which run to the story's end.
pub fn due(tail: Range<u32>, sizes: &Sizes) -> Result<Option<Range<u32>>> {
    if !sizes.automatic || tail.is_empty() {
        return Ok(None);
    }
    let unsummarised = cost(tail.clone())?;
    if unsummarised < sizes.threshold {
        return Ok(None);
    }
    let chapter = first_chapter(tail.clone(), sizes.threshold)?;
    let buffer = match sizes.most_unsummarised {
        Some(most) if unsummarised >= most => 1,
        _ => sizes.buffer,
    };
    // A turn is a reply and at most one action, so only a short remainder has to be read.
    let after = chapter.end..tail.end;
    let is_buffered = after.len() as u32 >= 2 * buffer
        || entries(after)?.into_iter().filter(Entry::is_reply).count() as u32 >= buffer;
    Ok(is_buffered.then_some(chapter))
}
