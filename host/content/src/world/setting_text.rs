//! `WORLD.md`, and the parts of it that only the narrator may read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::source::Folder;

pub(super) const FILE: &str = "WORLD.md";
const MARKER_LETTERS: &str = "narratoronly";
/// What an author may write in a marker's place.
const OTHER_WORDS: [&str; 11] = [
    "secret", "secrets", "hidden", "hide", "spoiler", "spoilers", "private", "narrator", "gm",
    "gmonly", "dmonly",
];
const COMMENT: &str = "<!--";
const LONGEST_LABEL: usize = 40;

enum Comment {
    Opens,
    Closes,
    /// Nearly a marker. Taking it for an ordinary comment would show a secret to the player.
    Misspelt,
    Ordinary,
}

impl Comment {
    fn from(inside: &str) -> Self {
        let is_closing = inside
            .trim_start_matches(['-', ' ', '\t', '\n'])
            .starts_with('/');
        match letters(inside) == MARKER_LETTERS {
            true if is_closing => Self::Closes,
            true => Self::Opens,
            false if is_nearly_marker(inside) || is_other_word(label(inside)) => Self::Misspelt,
            false => Self::Ordinary,
        }
    }
}

/// Enough of a text's first letters to tell a marker by.
fn letters(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    let letters = letters.flat_map(char::to_lowercase);
    letters.take(MARKER_LETTERS.len() + 1).collect()
}

fn is_nearly_marker(text: &str) -> bool {
    strsim::damerau_levenshtein(&letters(text), MARKER_LETTERS) <= 2
}

fn is_other_word(text: &str) -> bool {
    OTHER_WORDS.contains(&letters(text).as_str())
}

/// What stands between an opening bracket and its partner, or the end of the line.
fn label(text: &str) -> &str {
    let mut characters = text.char_indices().enumerate();
    let end = characters.find(|(count, (_, c))| *count == LONGEST_LABEL || ">›»]}\n".contains(*c));
    &text[..end.map_or(text.len(), |(_, (at, _))| at)]
}

/// Whether a bracket that starts no comment was meant to start a marker.
fn is_attempt(bracket: &str, after: &str) -> bool {
    // «secret» and [hidden] are ordinary prose.
    let is_markup = bracket == "<" || after.starts_with('!');
    is_nearly_marker(label(after)) || is_markup && is_other_word(label(after))
}

/// A stretch of `WORLD.md`. Together they make the whole of it, less its markers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    /// Whether it is for the narrator only.
    pub secret: bool,
}

pub(super) fn find(folder: &Folder) -> Option<PathBuf> {
    folder.require(FILE, "Add it, and describe the setting in it.")
}

pub(super) fn read(folder: &Folder, path: &Path) -> Option<Vec<Passage>> {
    let text = folder.text(path)?;
    let mut passages = Vec::new();
    let mut keep = |text: &str, depth: usize| {
        if !text.is_empty() {
            passages.push(Passage {
                text: text.to_owned(),
                secret: depth > 0,
            });
        }
    };
    let (mut depth, mut line, mut kept, mut counted) = (0, 1, 0, 0);
    // Each comment ends before the next starts, so a stray "<!--" cannot swallow a marker.
    let mut starts = text
        .match_indices(['<', '‹', '«', '＜', '[', '{'])
        .filter(|(start, bracket)| {
            text[*start..].starts_with(COMMENT)
                || is_attempt(bracket, &text[start + bracket.len()..])
        })
        .map(|(start, _)| start)
        .peekable();
    while let Some(start) = starts.next() {
        line += text[counted..start].matches('\n').count() as u32;
        counted = start;
        let rest = text[start..starts.peek().copied().unwrap_or(text.len())].strip_prefix(COMMENT);
        let inside = rest.and_then(|rest| Some(rest.split_once("-->")?.0));
        let comment = inside.or(rest).map_or(Comment::Misspelt, Comment::from);
        let next_depth = match (comment, inside) {
            (Comment::Ordinary, _) => continue,
            (Comment::Opens, Some(_)) => depth + 1,
            (Comment::Closes, Some(_)) if depth > 0 => depth - 1,
            (Comment::Closes, Some(_)) => {
                let fix = "Put <!-- narrator-only --> where the hidden part starts.";
                folder.problem(
                    path,
                    line,
                    "this closes a narrator-only part that was never opened",
                    fix,
                );
                continue;
            }
            _ => {
                let fix = "Write <!-- narrator-only --> before the hidden part, and <!-- /narrator-only --> after it.";
                folder.problem(
                    path,
                    line,
                    "this is nearly a narrator-only marker, and hides nothing",
                    fix,
                );
                // Its partner is not a second mistake.
                depth += 1;
                continue;
            }
        };
        let before = &text[kept..start];
        let end = start + "<!---->".len() + inside.map_or(0, str::len);
        // A marker on a line of its own takes the line with it.
        let indented = before.trim_end_matches([' ', '\t']);
        let starts_line = text[..kept + indented.len()]
            .chars()
            .next_back()
            .is_none_or(|c| c == '\n');
        match text[end..]
            .trim_start_matches([' ', '\t'])
            .strip_prefix('\n')
        {
            Some(after) if starts_line => {
                keep(indented, depth);
                kept = text.len() - after.len();
            }
            _ => {
                keep(before, depth);
                kept = end;
            }
        }
        depth = next_depth;
    }
    keep(&text[kept..], depth);
    Some(passages)
}
