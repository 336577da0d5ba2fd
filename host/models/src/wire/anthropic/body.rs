//! Request to body.

use serde_json::{Map, Value, json};

use crate::{
    Answer, Message, Reasoning, Request, Tool, ToolCall, conversation,
    dialect::{Dialect, JsonMode, Step},
    plan::Plan,
    schema::Subset,
    text_tools,
    wire::by_role,
};

/// The format has no way to leave the limit to the server.
const USUAL_MAX_TOKENS: u32 = 4096;
const LEAST_BUDGET: u32 = 1024;

const SUBSET: Subset = Subset {
    keywords: &["const", "allOf", "minItems"],
    adjust: close_objects,
};

pub(super) fn body(plan: &Plan, request: &Request) -> Value {
    let mut body = json!({ "model": plan.model(), "stream": true });
    let tools = plan.native_tools(request);
    if let Some(tools) = tools {
        body["tools"] = tools.iter().map(tool).collect();
    }
    if let (Some(schema), JsonMode::Schema) = (&request.schema, plan.dialect.json_mode(request))
        && let Some(schema) = SUBSET.of(schema.value())
    {
        body["output_config"]["format"] = json!({ "type": "json_schema", "schema": schema });
    }
    let max_tokens = plan
        .max_tokens(request)
        .unwrap_or(USUAL_MAX_TOKENS.saturating_add(plan.resolved.reasoning_tokens));
    // A model that is told to think takes no samplers.
    if !write_thinking(&mut body, plan, request, max_tokens) {
        plan.write_samplers(&mut body);
    }

    let dialect = Dialect {
        // Calls in the history need their tools to be defined.
        tools_as_text: tools.is_none(),
        without_prefill: true,
        ..plan.dialect
    };
    let mut messages = Vec::new();
    for turn in conversation::arrange(request, dialect) {
        match &turn.message {
            Message::System(_) => body["system"] = turn.text_blocks().into(),
            Message::User(_) => messages.push(("user", turn.text_blocks())),
            Message::Assistant(_) => messages.push(("assistant", turn.text_blocks())),
            Message::ToolCalls(answer) => messages.push(("assistant", tool_calls(answer))),
            Message::ToolResult { call, result } => {
                let block =
                    json!({ "type": "tool_result", "tool_use_id": call.id, "content": result });
                messages.push(("user", vec![block]));
            }
        }
    }
    body["messages"] = by_role(messages, "content");
    body["max_tokens"] = max_tokens.into();
    body
}

/// Newer models take an effort and older ones a budget. Returns whether thinking was turned on.
fn write_thinking(body: &mut Value, plan: &Plan, request: &Request, max_tokens: u32) -> bool {
    let Some(reasoning) = plan.reasoning() else {
        return false;
    };
    if reasoning == Reasoning::Off {
        body["thinking"] = json!({ "type": "disabled" });
        return false;
    }
    let takes_budget = match plan.profile.reasoning {
        Some(Reasoning::Budget(_)) => !plan.facts.lacks_budget,
        _ => plan.facts.lacks_effort,
    };
    let swaps =
        plan.dialect.reasoning == Step::Otherwise && plan.profile.reasoning != Some(Reasoning::Off);
    if takes_budget == swaps {
        body["thinking"] = json!({ "type": "adaptive", "display": "summarized" });
        body["output_config"]["effort"] = reasoning.effort(&[Reasoning::XHigh]).into();
    } else if max_tokens > LEAST_BUDGET {
        let budget = plan.budget(reasoning, request).max(LEAST_BUDGET);
        body["thinking"] = json!({ "type": "enabled", "budget_tokens": budget });
    }
    body.get("thinking").is_some()
}

fn tool(tool: &Tool) -> Value {
    let mut schema = tool.parameters.value().clone();
    schema["type"] = "object".into();
    json!({ "name": tool.name, "description": tool.description, "input_schema": schema })
}

/// Thinking is signed, and must go back unchanged and in its place among the other blocks.
fn tool_calls(answer: &Answer) -> Vec<Value> {
    let is_call = |block: &Value| block["type"] == "tool_use";
    let mut blocks = answer.parts(is_call).unwrap_or_else(|| {
        let text = json!({ "type": "text", "text": answer.text });
        let calls = answer.tool_calls.iter().map(tool_use);
        std::iter::once(text).chain(calls).collect()
    });
    let calls = blocks.iter_mut().filter(|block| is_call(block));
    for (block, call) in calls.zip(&answer.tool_calls) {
        *block = tool_use(call);
    }
    let is_blank = |text: &str| text.trim().is_empty();
    blocks.retain(|block| !block["text"].as_str().is_some_and(is_blank));
    blocks
}

fn tool_use(call: &ToolCall) -> Value {
    let input = text_tools::replayed_arguments(call);
    json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": input })
}

/// Every object must be closed, so a schema that leaves its keys or a value's type open cannot be
/// said at all.
fn close_objects(schema: &mut Map<String, Value>) -> Option<()> {
    if schema.get("minItems").and_then(Value::as_u64) > Some(1) {
        schema["minItems"] = 1.into();
    }
    let is_object = |kind: &Value| kind == "object";
    let kind = schema.get("type").unwrap_or(&Value::Null);
    if is_object(kind) || crate::json::items(kind).iter().any(is_object) {
        schema.get("properties")?;
        let others = schema.insert("additionalProperties".into(), false.into());
        if others.is_some_and(|others| others != false) {
            return None;
        }
    }
    let typed = ["type", "enum", "const", "anyOf", "allOf", "$ref"];
    typed.iter().find_map(|&key| schema.get(key)).map(drop)
}
