//! Letters and thoughts, which are set off by Markdown and not by quotation marks.

use crate::quotes::{BLANK, in_word};

/// Blanks out blockquote lines and italics. Unclosed italics count only if the text was `cut_off`.
pub(super) fn blank(text: &mut [char], cut_off: bool) {
    for line in text.split_mut(|&c| c == '\n') {
        if line.iter().find(|c| !c.is_whitespace()) == Some(&'>') {
            line.fill(BLANK);
        }
    }
    let mut opened = Vec::new();
    let mut passages = Vec::new();
    let mut end = 0;
    for run in text.chunk_by(|a, b| a == b) {
        let start = end;
        end += run.len();
        // An even number of marks is bold.
        if !"*_".contains(run[0]) || run.len() % 2 == 0 {
            continue;
        }
        let touches = |at: usize| text.get(at).is_some_and(|c| !c.is_whitespace());
        if !opened.is_empty() && touches(start - 1) && !in_word(text, Some(end)) {
            let from = opened.pop().unwrap_or(start);
            passages.truncate(passages.partition_point(|&(inner, _)| inner < from));
            passages.push((from, end));
        } else if touches(end) && !in_word(text, start.checked_sub(1)) {
            opened.push(start);
        }
    }
    passages.extend(opened.first().filter(|_| cut_off).map(|&from| (from, end)));
    for (from, to) in passages {
        text[from..to].fill(BLANK);
    }
}
