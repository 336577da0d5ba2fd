//! Refuses templates that Liquid would run out of stack, memory or time on before any limit applied.

use footlight_story::limits::NESTING;

use super::tags::take_word;

/// Liquid builds the whole of a range before it loops.
const RANGE: u64 = 10_000;
/// Liquid's time is quadratic in the length of a run of spaces and line breaks.
const LONGEST_GAP: usize = 1_000;
const SPACES: [char; 3] = [' ', '\n', '\r'];
const BLOCKS: [&str; 7] = ["if", "unless", "case", "for", "capture", "comment", "raw"];

/// On failure, gives the line and the cause.
///
/// What is quoted depends on which tags Liquid accepts, and in a comment it passes over the others.
/// So anything that looks like a block's start counts, and only what is surely its end.
pub(super) fn check(text: &str) -> Result<(), (u32, String)> {
    let fail = |offset: usize, cause: String| {
        Err((1 + text[..offset].matches('\n').count() as u32, cause))
    };
    if let Some(offset) = long_gap(text) {
        let cause = format!("it has more than {LONGEST_GAP} spaces and line breaks in a row");
        return fail(offset, cause);
    }
    // Each open block, and how deep its branches have taken the parser.
    let mut open: Vec<(&str, usize)> = Vec::new();
    let (mut from, mut quoted_until) = (0, 0);

    while let Some(start) = next_tag(&text[from..]) {
        let offset = from + start;
        from = offset + 1;
        let inside = &text[offset + 2..];
        let words = inside.strip_prefix('-').unwrap_or(inside);
        let mut after_name = words.trim_start_matches(SPACES);
        let name = match text[offset..].starts_with("{%") {
            true => take_word(&mut after_name),
            false => "",
        };
        let after_name = after_name.trim_start_matches(SPACES);
        let is_bare = after_name.starts_with("%}") || after_name.starts_with("-%}");
        let ended = name.strip_prefix("end");
        let ended = ended.filter(|_| is_bare && offset >= quoted_until);

        open.pop_if(|(block, _)| Some(*block) == ended);
        if BLOCKS.contains(&name) {
            open.push((name, 1));
        } else if let ("elsif", Some((_, depth))) = (name, open.last_mut()) {
            *depth += 1;
        }
        let (tag, length) = without_literals(inside);
        quoted_until = quoted_until.max(length.map_or(0, |length| offset + 2 + length));

        let within =
            tag.matches('[').count() + tag.matches("and").count() + tag.matches("or").count();
        if open.iter().map(|(_, depth)| depth).sum::<usize>() + within > NESTING {
            return fail(offset, format!("it is nested more than {NESTING} deep"));
        }
        if name == "for" && !range_is_small(&tag) {
            let cause = format!("a range must be two numbers at most {RANGE} apart");
            return fail(offset, cause);
        }
    }
    Ok(())
}

/// Where the first that is too long starts.
fn long_gap(text: &str) -> Option<usize> {
    let mut start = 0;
    for (at, c) in text.char_indices() {
        if !SPACES.contains(&c) {
            start = at + c.len_utf8();
        } else if at - start >= LONGEST_GAP {
            return Some(start);
        }
    }
    None
}

pub(super) fn next_tag(rest: &str) -> Option<usize> {
    rest.as_bytes()
        .windows(2)
        .position(|pair| pair == b"{{" || pair == b"{%")
}

/// A tag's text without its string literals, and its length as written if it is closed.
fn without_literals(text: &str) -> (String, Option<usize>) {
    let mut tag = String::new();
    let mut quote = None;
    for (index, c) in text.char_indices() {
        match quote {
            Some(open) if c == open => quote = None,
            Some(_) => {}
            None if c == '"' || c == '\'' => quote = Some(c),
            None if text[index..].starts_with("%}") || text[index..].starts_with("}}") => {
                return (tag, Some(index));
            }
            None if c == '{' => break,
            None => tag.push(c),
        }
    }
    (tag, None)
}

fn range_is_small(tag: &str) -> bool {
    let Some((before, after)) = tag.split_once("..") else {
        return true;
    };
    let number = |text: Option<&str>| text?.trim().parse::<i64>().ok();
    number(before.rsplit('(').next())
        .zip(number(after.split(')').next()))
        .is_some_and(|(from, to)| from.abs_diff(to) <= RANGE)
}
