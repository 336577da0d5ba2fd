//! `WORLD.md` as stretches that the player reads and stretches for the narrator only.

use std::ops::Range;

const OPENS: &str = "<!-- narrator-only -->";
const CLOSES: &str = "<!-- /narrator-only -->";

pub(super) struct Passage {
    range: Range<usize>,
    pub secret: bool,
}

impl Passage {
    /// Without the line ending that parts it from what follows.
    pub fn text<'a>(&self, whole: &'a str) -> &'a str {
        let text = &whole[self.range.clone()];
        text.strip_suffix('\n').unwrap_or(text)
    }
}

/// Cuts at markers that have a line to themselves. Any other stays in the text, for the author
/// to see. A file with no secret passage gets an empty one at its end, to write in.
pub(super) fn split(text: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    let (mut start, mut at, mut depth) = (0, 0, 0_usize);
    for line in text.split_inclusive('\n') {
        let was_secret = depth > 0;
        match line.trim() {
            OPENS => depth += 1,
            CLOSES => depth = depth.saturating_sub(1),
            _ => {}
        }
        if was_secret != (depth > 0) {
            passages.push(Passage {
                range: start..at,
                secret: was_secret,
            });
            start = at + line.len();
        }
        at += line.len();
    }
    if depth > 0 || start < at || passages.is_empty() {
        passages.push(Passage {
            range: start..at,
            secret: depth > 0,
        });
    }
    if passages.len() == 1 {
        passages.push(Passage {
            range: at..at,
            secret: true,
        });
    }
    passages
}

/// The whole text, with one passage written anew.
pub(super) fn replace(text: &str, index: usize, new: &str) -> Option<String> {
    let Passage { range, secret } = split(text).into_iter().nth(index)?;
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let gap = if before.is_empty() || before.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    let is_marked = before
        .lines()
        .last()
        .is_some_and(|line| line.trim() == OPENS);
    Some(match secret && !is_marked {
        true if new.is_empty() => text.to_owned(),
        true => format!("{before}{gap}{OPENS}\n{new}\n{CLOSES}\n"),
        false => format!("{before}{gap}{new}\n{after}"),
    })
}
