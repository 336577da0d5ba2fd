//! JSON values as apps really write them: numbers in quotes, flags as numbers, lists as text.

use footlight_story::clip_name;
use serde_json::Value;

/// With `\n` for every line ending.
pub(super) fn into_text(value: Value) -> Option<String> {
    match value {
        Value::String(text) if text.contains('\r') => {
            Some(text.replace("\r\n", "\n").replace('\r', "\n"))
        }
        Value::String(text) => Some(text),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

pub(crate) fn text(value: &Value) -> Option<String> {
    into_text(value.clone())
}

/// On one line, not blank, and within the limit on names.
pub(crate) fn name(value: &Value) -> Option<String> {
    clip_name(&text(value)?.replace(char::is_control, " "))
}

pub(super) fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::String(text) => match text.trim() {
            word if word.eq_ignore_ascii_case("true") => 1.0,
            word if word.eq_ignore_ascii_case("false") => 0.0,
            digits => digits.parse().ok()?,
        },
        Value::Bool(flag) => f64::from(*flag),
        other => other.as_f64()?,
    };
    number.is_finite().then_some(number)
}

pub(super) fn flag(value: &Value) -> Option<bool> {
    number(value).map(|number| number != 0.0)
}

/// The nearest that fits.
pub(super) fn integer(value: &Value) -> Option<i32> {
    number(value).map(|number| number.round() as i32)
}

/// The nearest that fits.
pub(crate) fn count(value: &Value) -> Option<u32> {
    number(value).map(|number| number.round() as u32)
}

/// A list, or text with commas. Blank items are left out.
pub(crate) fn list(value: &Value) -> Option<Vec<String>> {
    let items = match value {
        Value::Array(items) => items.iter().filter_map(text).collect(),
        other => split_at_commas(&text(other)?),
    };
    let trimmed = items.iter().map(|item| item.trim().to_owned());
    Some(trimmed.filter(|item| !item.is_empty()).collect())
}

fn split_at_commas(text: &str) -> Vec<String> {
    let (mut items, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let skipped = pattern_length(rest).unwrap_or(0);
        let end = rest[skipped..]
            .find(',')
            .map_or(rest.len(), |at| skipped + at);
        items.push(rest[..end].to_owned());
        rest = rest.get(end + 1..).unwrap_or_default().trim_start();
    }
    items
}

/// The length of a leading `/pattern/`, whose commas separate nothing.
fn pattern_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix('/')?;
    let (end, _) = body
        .match_indices('/')
        .find(|(at, _)| !body[..*at].ends_with('\\'))?;
    let after = body[end + 1..].trim_start_matches(|flag| "gimsuy ".contains(flag));
    (after.is_empty() || after.starts_with(',')).then_some(end + 2)
}
