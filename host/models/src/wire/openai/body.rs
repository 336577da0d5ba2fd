//! Request to body.

use serde_json::{Value, json};

use crate::{
    Answer, Message, Reasoning, Request, Tool,
    conversation::{self, Turn},
    dialect::JsonMode,
    plan::Plan,
    provider::Switch,
    text_tools,
};

/// What changes by turn comes last, so that one turn's body differs from the next only at its end.
pub(super) fn body(plan: &Plan, request: &Request) -> Value {
    let dialect = plan.dialect;
    let mut body = json!({ "model": plan.model(), "stream": true });
    if !dialect.without_stream_options {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if let Some(tools) = plan.native_tools(request) {
        body["tools"] = tools.iter().map(tool).collect();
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
    plan.write_samplers(&mut body);
    if let Some(reasoning) = plan.reasoning() {
        let (key, value) = switch(reasoning, plan, request);
        body[key] = value;
    }
    let turns = conversation::arrange(request, dialect);
    let message = |turn| message(turn, dialect.marks_cache);
    body["messages"] = turns.iter().map(message).collect();
    if let Some(max_tokens) = plan.max_tokens(request) {
        let key = if dialect.max_completion_tokens {
            "max_completion_tokens"
        } else {
            "max_tokens"
        };
        body[key] = max_tokens.into();
    }
    body
}

fn switch(reasoning: Reasoning, plan: &Plan, request: &Request) -> (&'static str, Value) {
    let is_on = reasoning != Reasoning::Off;
    let effort = reasoning.effort(&[Reasoning::Minimal, Reasoning::XHigh]);
    match (plan.quirks.reasoning, reasoning) {
        (Switch::Effort, _) => ("reasoning_effort", effort.into()),
        (Switch::Object, Reasoning::Budget(_)) => {
            let budget = plan.budget(reasoning, request);
            ("reasoning", json!({ "max_tokens": budget }))
        }
        (Switch::Object, _) => ("reasoning", json!({ "effort": effort })),
        (Switch::Thinking, _) => {
            let state = if is_on { "enabled" } else { "disabled" };
            ("thinking", json!({ "type": state }))
        }
        (Switch::Template, _) => ("chat_template_kwargs", json!({ "enable_thinking": is_on })),
    }
}

pub(crate) fn tool(tool: &Tool) -> Value {
    json!({
        "type": "function",
        "function": {
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.parameters.value(),
        },
    })
}

fn message(turn: &Turn, marks_cache: bool) -> Value {
    let (role, text) = match &turn.message {
        Message::System(text) => ("system", text),
        Message::User(text) => ("user", text),
        Message::Assistant(text) => ("assistant", text),
        Message::ToolCalls(answer) => return tool_calls(answer),
        Message::ToolResult { call, result } => {
            return json!({ "role": "tool", "tool_call_id": call.id, "content": result });
        }
    };
    match marks_cache {
        true => json!({ "role": role, "content": turn.text_blocks() }),
        false => json!({ "role": role, "content": text }),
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
