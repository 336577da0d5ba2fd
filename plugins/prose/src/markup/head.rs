//! Telling from the start of a line what kind of line it is.

use footlight_sdk::{Cues, SegmentKind};

use super::{cues, speaker};
use crate::Names;

pub(super) const SAYS: &str = "says";
pub(super) const DOES: &str = "does";

/// Bytes after which a line that is still undecided is prose.
const LONGEST: usize = 2_000;

/// Each `rest` is what follows the markup.
pub(super) enum Head<'a> {
    /// It depends on what comes next.
    Undecided,
    Prose,
    /// Prose after a backslash, without which it would be markup.
    Escaped,
    Cues {
        cues: Cues,
        rest: &'a str,
    },
    Speaker {
        name: &'a str,
        kind: SegmentKind,
        /// Whether asterisks and quotation marks say where it ends, as they do after `Name:`.
        marked: bool,
        /// A direction in parentheses after the name.
        aside: &'a str,
        rest: &'a str,
    },
}

/// Reads the start of a line. Call it after each character, until it decides.
pub(super) fn read<'a>(start: &'a str, cast: &Names) -> Head<'a> {
    if start.len() > LONGEST {
        return Head::Prose;
    }
    let line = start.trim_start_matches('\\');
    let unmarked = line.trim_start_matches(['*', '_', '`']);
    let mark = &line[..line.len() - unmarked.len()];
    let head = match unmarked.strip_prefix('[') {
        Some(inside) => bracketed(inside, mark),
        None if unmarked.is_empty() => Head::Undecided,
        None => speaker::read(unmarked, mark, cast),
    };
    match head {
        Head::Cues { .. } | Head::Speaker { .. } if line.len() < start.len() => Head::Escaped,
        head => head,
    }
}

/// Whether the first line of this text would be read as anything but the prose that it is.
pub(super) fn is_markup(text: &str, cast: &Names) -> bool {
    // The paragraph's own line break settles a head that is waiting for its closing marks.
    let mut start = String::new();
    for c in text.chars().chain(['\n']) {
        start.push(c);
        match read(&start, cast) {
            Head::Undecided => {}
            head => return !matches!(head, Head::Prose),
        }
    }
    false
}

/// Reads what follows `[`, before which stood the emphasis `mark`.
fn bracketed<'a>(text: &'a str, mark: &str) -> Head<'a> {
    let mut keys = cues::KEYS.into_iter().chain([SAYS, DOES]);
    let Some((key, value)) = text.split_once([':', '：']) else {
        let start = text.trim_matches(' ').to_ascii_lowercase();
        return undecided_if(keys.any(|key| key.starts_with(&start)));
    };
    let Some(key) = keys.find(|k| k.eq_ignore_ascii_case(key.trim())) else {
        return Head::Prose;
    };
    let Some(length) = closing_bracket(value) else {
        return undecided_if(!value.contains('\n'));
    };
    let (name, after) = (value[..length].trim(), &value[length + 1..]);
    let kind = match key {
        SAYS => SegmentKind::Dialogue,
        DOES => SegmentKind::Action,
        _ if after.len() < mark.len() && mark.starts_with(after) => return Head::Undecided,
        _ => {
            return Head::Cues {
                cues: cues::read(&text[..text.len() - after.len() - 1]),
                rest: after.strip_prefix(mark).unwrap_or(after),
            };
        }
    };
    if name.is_empty() || after.trim().is_empty() {
        return undecided_if(!name.is_empty() && !after.contains('\n'));
    }
    Head::Speaker {
        name,
        kind,
        marked: false,
        aside: "",
        rest: after,
    }
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })
}

pub(super) fn undecided_if(possible: bool) -> Head<'static> {
    if possible {
        Head::Undecided
    } else {
        Head::Prose
    }
}
