//! Tools for servers that have none: described in the prompt, and called with tags in the text.
//!
//! The tags are those that most open models were trained on, so they are also what a model with
//! native tools leaks when its server fails to parse a call.

use serde_json::{Value, json};

use crate::{Answer, Tool, ToolCall, json};

pub(crate) const CALL_OPEN: &str = "<tool_call>";
pub(crate) const CALL_CLOSE: &str = "</tool_call>";
pub(crate) const RESULT_OPEN: &str = "<tool_response>";
pub(crate) const RESULT_CLOSE: &str = "</tool_response>";

pub(crate) fn instructions(tools: &[Tool]) -> String {
    let list: Vec<String> = tools
        .iter()
        .map(
            |Tool {
                 name,
                 description,
                 parameters,
             }| {
                format!(
                    "- {name}: {description}\n  Arguments: {}",
                    parameters.value()
                )
            },
        )
        .collect();
    format!(
        "You can use these tools:\n{}\n\n\
         To use one, write this and then stop:\n\
         {CALL_OPEN}{{\"name\": \"the tool's name\", \"arguments\": {{...}}}}{CALL_CLOSE}\n\
         Its result comes in the next message. If you need no tool, just answer.",
        list.join("\n")
    )
}

pub(crate) fn write_calls(answer: &Answer) -> String {
    let calls = answer.tool_calls.iter().map(|call| {
        let call = json!({ "name": call.name, "arguments": replayed_arguments(call) });
        format!("\n{CALL_OPEN}{call}{CALL_CLOSE}")
    });
    let text: String = std::iter::once(answer.text.trim_end().to_owned())
        .chain(calls)
        .collect();
    text.trim_start().to_owned()
}

pub(crate) fn write_result(call: &ToolCall, result: &str) -> String {
    format!("{RESULT_OPEN}\n{}: {result}\n{RESULT_CLOSE}", call.name)
}

/// Reads what stood between the call tags: a call, a list of calls, or a name and then its
/// arguments. If it is none of those, the result has no name.
pub(crate) fn read_calls(written: &str) -> Vec<ToolCall> {
    let written = written.trim();
    let call = |name: &str, arguments: String| ToolCall {
        id: String::new(),
        name: name.to_owned(),
        arguments,
    };
    let rest = written.trim_start_matches(|c: char| c.is_alphanumeric() || "_-.".contains(c));
    if let Some(arguments) = rest.strip_prefix('>').or(rest.strip_prefix("[ARGS]")) {
        let name = &written[..written.len() - rest.len()];
        return vec![call(name, arguments.trim().to_owned())];
    }
    let read = |value: &Value| {
        let value = value
            .get("function")
            .filter(|inner| inner.is_object())
            .unwrap_or(value);
        let arguments = value.get("arguments").unwrap_or(&value["parameters"]);
        Some(call(
            json::text(&value["name"])?,
            json::arguments(arguments),
        ))
    };
    let calls = match json::find(written, &['{', '[']).unwrap_or_default() {
        Value::Array(list) if !list.is_empty() => list.iter().map(read).collect(),
        value => read(&value).map(|call| vec![call]),
    };
    calls.unwrap_or_else(|| vec![call("", written.to_owned())])
}

/// Servers reject a conversation in which a call's arguments are not a JSON object.
pub(crate) fn replayed_arguments(call: &ToolCall) -> Value {
    let arguments = json::find(&call.arguments, &['{']).ok();
    arguments
        .filter(Value::is_object)
        .unwrap_or_else(|| json!({}))
}
