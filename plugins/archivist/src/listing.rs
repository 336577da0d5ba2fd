//! The list of chapters in a prompt. It depends on nothing that changes with the turn.

use footlight_sdk::prompt::count_tokens;
use footlight_sdk::text::{clip, clip_to_tokens};
use footlight_sdk::{Result, templates};
use serde::Serialize;
use serde_json::json;

use crate::contents::{Contents, Section, span};
use crate::quote::LONGEST_LABEL;

/// In tokens: what a line costs beyond its words, and the lines that surround the list.
const LINE: u32 = 8;
const FRAME: u32 = 70;
/// A summary cut shorter than this says too little.
const SHORTEST_SUMMARY: u32 = 30;

#[derive(Serialize)]
struct Line<'a> {
    numbers: String,
    /// There is none for chapters that have no summary.
    title: Option<&'a str>,
    time: Option<&'a str>,
    summary: &'a str,
}

/// Titles from the newest back, then as much of each one's summary as is left room for.
pub fn render(contents: &Contents, tokens: u32) -> Result<String> {
    let mut room = tokens.saturating_sub(FRAME);
    let for_summaries = room / 3;
    let mut unlisted = contents.numbered().len();
    let mut lines = Vec::new();
    let both_bare = |a: &Section, b: &Section| a.chapter.is_none() && b.chapter.is_none();
    for run in contents.numbered().chunk_by(both_bare).rev() {
        let chapter = run[0].chapter.as_ref();
        let time = chapter.and_then(|chapter| chapter.time.as_deref());
        let line = Line {
            numbers: span(run[0].number, run[run.len() - 1].number),
            title: chapter.map(|chapter| clip(&chapter.title, LONGEST_LABEL)),
            time: time.map(|time| clip(time, LONGEST_LABEL)),
            summary: chapter.map_or("", |chapter| &chapter.summary),
        };
        let words = [line.title, line.time].into_iter().flatten();
        let size = LINE + words.map(count_tokens).sum::<u32>();
        if size + for_summaries > room {
            break;
        }
        room -= size;
        unlisted -= run.len();
        lines.push(line);
    }

    for (line, left) in (0..lines.len()).zip((1..=lines.len() as u32).rev()) {
        let (line, share) = (&mut lines[line], (room / left).max(SHORTEST_SUMMARY));
        line.summary = match share <= room {
            true => clip_to_tokens(line.summary, share),
            false => "",
        };
        room = room.saturating_sub(count_tokens(line.summary));
    }
    lines.reverse();
    templates::render(
        "chapters",
        &json!({ "chapters": lines, "unlisted": unlisted }),
    )
}
