//! Lines whose message is sound, though something beside it is not as it should be.

use serde_json::Value;

/// The line without details of the wrong type, and without halves of characters.
pub(super) fn mend(bytes: &[u8]) -> Option<Value> {
    let mut line: Value =
        serde_json::from_str(&whole_characters(str::from_utf8(bytes).ok()?)).ok()?;
    keep_if(&mut line["extra"], Value::is_object);
    keep_if(&mut line["swipe_info"], Value::is_array);
    for info in line["swipe_info"].as_array_mut().into_iter().flatten() {
        keep_if(info, Value::is_object);
        keep_if(&mut info["extra"], Value::is_object);
    }
    Some(line)
}

fn keep_if(value: &mut Value, is_sound: fn(&Value) -> bool) {
    if !is_sound(value) {
        *value = Value::Null;
    }
}

/// JavaScript writes a lone surrogate, such as `\ud83d`, where a reply stopped inside an emoji.
fn whole_characters(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended += &rest[..at];
        rest = &rest[at..];
        let (length, is_half) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (1 + usize::from(rest.starts_with("\\\\")), false),
        };
        mended += if is_half { "\u{FFFD}" } else { &rest[..length] };
        rest = &rest[length..];
    }
    mended + rest
}
