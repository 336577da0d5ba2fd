//! Request to body.

use serde_json::{Value, json};

use super::dialect::{Dialect, JsonMode};
use crate::{Answer, Message, Request, Tool, conversation, text_tools};

/// The same inputs give the same bytes, and what changes by turn comes last, so that one turn's
/// body differs from the next only at its end.
pub(crate) fn body(model: &str, request: &Request, dialect: Dialect) -> String {
    let mut body = json!({ "model": model, "stream": true });
    if !dialect.without_stream_options {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if !request.tools.is_empty() && !dialect.tools_as_text {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    match (&request.schema, dialect.json_mode(request)) {
        // Not `strict`, under which OpenAI rejects any schema with an optional property.
        (Some(schema), JsonMode::Schema) => {
            body["response_format"] = json!({
                "type": "json_schema",
                "json_schema": { "name": "answer", "schema": schema.value() },
            });
        }
        (Some(_), JsonMode::Object) => body["response_format"] = json!({ "type": "json_object" }),
        _ => {}
    }
    let messages = conversation::arrange(request, dialect.tools_as_text);
    body["messages"] = messages.iter().map(message).collect();
    if request.max_tokens > 0 {
        let key = if dialect.max_completion_tokens {
            "max_completion_tokens"
        } else {
            "max_tokens"
        };
        body[key] = request.max_tokens.into();
    }
    body.to_string()
}

fn tool(tool: &Tool) -> Value {
    json!({
        "type": "function",
        "function": {
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.parameters.value(),
        },
    })
}

fn message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({ "role": "system", "content": text }),
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant(text) => json!({ "role": "assistant", "content": text }),
        Message::ToolCalls(answer) => tool_calls(answer),
        Message::ToolResult { call, result } => {
            json!({ "role": "tool", "tool_call_id": call.id, "content": result })
        }
    }
}

fn tool_calls(answer: &Answer) -> Value {
    let mut message = json!({ "role": "assistant", "content": answer.text });
    if answer.replay.reasoning_content {
        message["reasoning_content"] = json!(answer.reasoning);
    }
    if !answer.replay.details.is_empty() {
        message["reasoning_details"] = json!(answer.replay.details);
    }
    let calls = answer.tool_calls.iter().map(|call| {
        let arguments = text_tools::replayed_arguments(call).to_string();
        json!({
            "id": call.id,
            "type": "function",
            "function": { "name": call.name, "arguments": arguments },
        })
    });
    message["tool_calls"] = calls.collect();
    message
}
