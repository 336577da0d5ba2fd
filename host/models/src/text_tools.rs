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

/// Reads what stood between the call tags. If that is no call, the result has no name.
pub(crate) fn read_call(written: &str) -> ToolCall {
    let value = json::find(written, &['{']).unwrap_or_default();
    let call = value
        .get("function")
        .filter(|inner| inner.is_object())
        .unwrap_or(&value);
    let (name, arguments) = match json::text(&call["name"]) {
        Some(name) => (
            name,
            json::arguments(call.get("arguments").unwrap_or(&call["parameters"])),
        ),
        None => ("", written.trim().to_owned()),
    };
    ToolCall {
        id: String::new(),
        name: name.to_owned(),
        arguments,
    }
}

/// Servers reject a conversation in which a call's arguments are not a JSON object.
pub(crate) fn replayed_arguments(call: &ToolCall) -> Value {
    let arguments = json::find(&call.arguments, &['{']).ok();
    arguments
        .filter(Value::is_object)
        .unwrap_or_else(|| json!({}))
}
