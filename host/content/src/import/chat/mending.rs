//! Lines whose message is sound, though something beside it is not as it should be.

use serde_json::Value;

use crate::import::document::whole_characters;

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
