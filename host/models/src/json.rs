//! Finds the JSON in what a model wrote.

use llm_json::RepairOptions;
use serde::Deserialize;
use serde_json::Value;

/// The repair crate recurses for each bracket, and is quadratic in a run of whitespace.
const MAX_BRACKETS: usize = 1024;
const MAX_WHITESPACE_RUN: usize = 256;

/// Reads the value that starts at the first of `openers`, mending it if need be. Blank text is
/// `{}`, which is how models write a call without arguments.
pub(crate) fn find(text: &str, openers: &[char]) -> Result<Value, serde_json::Error> {
    if text.trim().is_empty() {
        return Ok(Value::Object(Default::default()));
    }
    serde_json::from_str(text).or_else(|error| {
        let Some(start) = text.find(openers) else {
            return Err(error);
        };
        let json = &text[start..];
        Value::deserialize(&mut serde_json::Deserializer::from_str(json))
            .or_else(|error| repair(json).ok_or(error))
    })
}

fn repair(json: &str) -> Option<Value> {
    let mut whitespace_runs = json.split(|character: char| !character.is_whitespace());
    if json.matches(['{', '[']).count() > MAX_BRACKETS
        || whitespace_runs.any(|run| run.len() > MAX_WHITESPACE_RUN)
    {
        return None;
    }
    // The crate's ASCII escapes are wrong for emoji.
    let options = RepairOptions {
        ensure_ascii: false,
        ..RepairOptions::default()
    };
    if json.starts_with('{') {
        return llm_json::loads(json, &options).ok();
    }
    // Given a list of objects, the crate would return only the first.
    let list = json.rfind(']').map_or(json, |end| &json[..=end]);
    let mut wrapped = llm_json::loads(&format!("{{\"list\":{list}"), &options).ok()?;
    wrapped.get_mut("list").map(Value::take)
}

/// The number at a JSON pointer.
pub(crate) fn number(value: &Value, pointer: &str) -> Option<u32> {
    value.pointer(pointer)?.as_u64()?.try_into().ok()
}

/// The same, where 0 means that the size is not known.
pub(crate) fn size(value: &Value, pointer: &str) -> Option<u32> {
    number(value, pointer).filter(|&size| size > 0)
}

/// The value's text, which is empty if it is not a string.
pub(crate) fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// The value's text, unless it is empty or not a string.
pub(crate) fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

/// The value's items, or none if it is not a list.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Tool arguments, which should come as JSON in a string but often come as an object.
pub(crate) fn arguments(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
