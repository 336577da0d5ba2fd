//! Finds the "let me check" with which a model announces a tool call.

use crate::quotes::{blank_speech, ends_sentence};

const LONGEST: usize = 240;

const INTENTIONS: [&str; 14] = [
    "let me ",
    "let's ",
    "i'll ",
    "i will ",
    "i need ",
    "i should ",
    "i'm going to ",
    "i am going to ",
    "one moment",
    "looking up ",
    "让我",
    "我先",
    "我来",
    "我需要",
];

/// Where the announcement starts, if the text before a tool call ends with one.
pub(super) fn find(text: &str) -> Option<usize> {
    let text = text.trim_end();
    let line_start = text.rfind('\n').map_or(0, |at| at + 1);
    let line = &text[line_start..];
    let unquoted: String = blank_speech(line, false).into_iter().collect();
    let announces = |sentence: &str| {
        let sentence = sentence.to_lowercase().replace('’', "'");
        sentence.trim_start().starts_with("checking ")
            || INTENTIONS.iter().any(|words| sentence.contains(words))
    };
    let sentences: Vec<&str> = unquoted.split_inclusive(ends_sentence).collect();
    let first = sentences.iter().position(|s| announces(s))?;
    // "Sure." or "Right!" before it is part of the announcement.
    let before: usize = sentences[..first].iter().map(|s| s.chars().count()).sum();
    let before = if before < 12 { 0 } else { before };
    let (start, _) = line.char_indices().nth(before)?;
    (line.len() - start <= LONGEST).then_some(line_start + start)
}
