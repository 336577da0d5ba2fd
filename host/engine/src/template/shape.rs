//! Refuses templates that Liquid would run out of stack or memory on before any limit applied.

use footlight_story::limits::NESTING;

/// Liquid builds the whole of a range before it loops.
const RANGE: u64 = 10_000;

/// On failure, gives the line and the cause.
pub(super) fn check(text: &str) -> Result<(), (u32, String)> {
    // For each open block, how deep its branches have taken the parser.
    let mut open: Vec<usize> = Vec::new();
    let mut rest = text;
    while let Some(start) = next_tag(rest) {
        let offset = text.len() - rest.len() + start;
        let fail = |cause: String| (1 + text[..offset].matches('\n').count() as u32, cause);
        let (tag, after) = split_tag(&rest[start + 2..]);
        rest = after;

        match tag
            .trim_start_matches(['-', ' ', '\t', '\n'])
            .split_whitespace()
            .next()
        {
            Some("if" | "unless" | "case" | "for" | "capture" | "comment") => open.push(1),
            Some("elsif") => open.last_mut().into_iter().for_each(|depth| *depth += 1),
            Some("endif" | "endunless" | "endcase" | "endfor" | "endcapture" | "endcomment") => {
                open.pop();
            }
            _ => {}
        }
        let within =
            tag.matches('[').count() + tag.matches("and").count() + tag.matches("or").count();
        if open.iter().sum::<usize>() + within > NESTING {
            return Err(fail(format!("it is nested more than {NESTING} deep")));
        }
        if !range_is_small(&tag) {
            return Err(fail(format!(
                "a range must be two numbers at most {RANGE} apart"
            )));
        }
    }
    Ok(())
}

pub(super) fn next_tag(rest: &str) -> Option<usize> {
    rest.as_bytes()
        .windows(2)
        .position(|pair| pair == b"{{" || pair == b"{%")
}

/// A tag's text without its string literals, and what follows the tag.
fn split_tag(text: &str) -> (String, &str) {
    let mut tag = String::new();
    let mut quote = None;
    for (index, c) in text.char_indices() {
        match quote {
            Some(open) if c == open => quote = None,
            Some(_) => {}
            None if c == '"' || c == '\'' => quote = Some(c),
            None if text[index..].starts_with("%}") || text[index..].starts_with("}}") => {
                return (tag, &text[index + 2..]);
            }
            None => tag.push(c),
        }
    }
    (tag, "")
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
