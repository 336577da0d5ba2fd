//! The line and the cause of what Liquid refuses. It reports them only as a drawing of the source,
//! and for some mistakes gives no line or a misleading one.

use std::panic::{self, AssertUnwindSafe};

use liquid::Error;

use super::bounds;
use super::tags::tags;

/// On failure, gives the line and the cause.
pub(super) fn parse(text: &str) -> Result<liquid::Template, (u32, String)> {
    let parse = |text: &str| guard(|| bounds::parser()?.parse(text));
    parse(text).map_err(|error| {
        let words = cause(&error);
        let fails_alike = |source| parse(source).is_err_and(|alone| cause(&alone) == words);
        let line = match words.starts_with("Unclosed block") {
            true => unclosed(text).or_else(|| line(&error)),
            false => {
                line(&error).or_else(|| Some(tags(text).find(|t| fails_alike(t.source))?.line))
            }
        };
        let words = match words.starts_with("expected") {
            true => format!("a tag here is unfinished or misspelt ({words})"),
            false => words,
        };
        (line.unwrap_or(1), words)
    })
}

/// Liquid panics on a few inputs, and no template may end a story or the editor.
pub(super) fn guard<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let cause = "a number is too large, or a block inside a comment is not closed";
        Err(Error::with_msg(cause))
    })
}

pub(super) fn cause(error: &Error) -> String {
    let report = error.to_string();
    let words: Vec<&str> = report
        .lines()
        .map(|line| {
            line.trim()
                .trim_start_matches("liquid:")
                .trim_start_matches([' ', '='])
                .trim_end_matches('.')
        })
        .filter(|line| line.starts_with(char::is_alphabetic))
        .filter(|line| !matches!(*line, "with:" | "from:") && !line.starts_with("available"))
        .take(3)
        .collect();
    words.join("; ").chars().take(300).collect()
}

fn line(error: &Error) -> Option<u32> {
    let report = error.to_string();
    report.split_once("--> ")?.1.split_once(':')?.0.parse().ok()
}

/// Where the innermost block that is still open at the end begins.
fn unclosed(text: &str) -> Option<u32> {
    let mut open = Vec::new();
    for tag in tags(text) {
        match tag.name {
            "if" | "unless" | "case" | "for" | "capture" => open.push(tag.line),
            name if name.starts_with("end") => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}
