//! Structured data as text that a model and a player can read.

use crate::yaml::Value;

pub(super) fn outline(value: Value) -> String {
    outline_without(value, &mut |_| false)
}

/// Leaves out the items of lists that `take` takes.
pub(super) fn outline_without(value: Value, take: &mut dyn FnMut(Value) -> bool) -> String {
    let mut parts = Vec::new();
    if value.is_text() {
        return value.text().unwrap_or_default().to_owned();
    } else if value.is_map() {
        for (key, value) in value.entries().unwrap_or_default() {
            let text = outline_without(value, take);
            let key = key.text().filter(|key| *key != "id" && !text.is_empty());
            parts.extend(key.map(|key| match key {
                "name" | "text" | "description" => ended(&text),
                _ => labelled(&label(key), &text),
            }));
        }
        return parts.join(" ");
    }
    for item in value.items() {
        if !take(item) {
            parts.push(outline_without(item, take));
        }
    }
    let is_prose = parts.iter().any(|part| is_ended(part));
    parts.join(if is_prose { " " } else { "; " })
}

/// "Label: text.", which can be followed by another.
pub(super) fn labelled(label: &str, text: &str) -> String {
    format!("{label}: {}", ended(text))
}

/// `startingLocation` as "Starting location".
pub(super) fn label(key: &str) -> String {
    let mut label = String::new();
    let mut previous = None;
    for c in key.chars() {
        match previous.replace(c) {
            None => label.extend(c.to_uppercase()),
            Some(_) if c == '_' => label.push(' '),
            Some(before) if before.is_lowercase() && c.is_uppercase() => {
                label.push(' ');
                label.extend(c.to_lowercase());
            }
            Some(_) => label.push(c),
        }
    }
    label
}

/// Adds a line, unless it is empty.
pub(super) fn append(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

fn ended(text: &str) -> String {
    let stop = if is_ended(text) { "" } else { "." };
    format!("{text}{stop}")
}

fn is_ended(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '。', '！', '？', '…'])
}
