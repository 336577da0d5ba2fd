//! Request to body.

use serde_json::{Map, Value, json};

use crate::{
    Answer, Message, Reasoning, Request, Tool,
    catalogue::Reasons,
    conversation,
    dialect::{Dialect, JsonMode, Step},
    plan::Plan,
    schema::Subset,
    text_tools,
    wire::by_role,
};

/// What Gemini takes in place of a signature, on a call that it did not make itself.
const UNSIGNED: &str = "skip_thought_signature_validator";

const SUBSET: Subset = Subset {
    keywords: &[
        "const",
        "format",
        "prefixItems",
        "minItems",
        "maxItems",
        "minimum",
        "maximum",
    ],
    adjust: simplify,
};

pub(super) fn body(plan: &Plan, request: &Request) -> Value {
    let mut body = json!({});
    if let Some(tools) = plan.native_tools(request) {
        let declarations: Value = tools.iter().map(tool).collect();
        body["tools"] = json!([{ "functionDeclarations": declarations }]);
    }
    let dialect = Dialect {
        without_prefill: true,
        ..plan.dialect
    };
    let mut contents: Vec<(&str, Vec<Value>)> = Vec::new();
    for turn in conversation::arrange(request, dialect) {
        let (role, parts) = match turn.message {
            Message::System(text) => {
                body["systemInstruction"] = json!({ "parts": [{ "text": text }] });
                continue;
            }
            Message::User(text) => ("user", vec![json!({ "text": text })]),
            Message::Assistant(text) => ("model", vec![json!({ "text": text })]),
            Message::ToolCalls(answer) => ("model", tool_calls(&answer)),
            Message::ToolResult { call, result } => {
                let mut response = json!({ "name": call.name, "response": { "output": result } });
                // Only an id that Gemini gave is one that it knows.
                let calls = contents.iter().rfind(|(role, _)| *role == "model");
                let gave = |part: &Value| part["functionCall"]["id"] == call.id;
                if calls.is_some_and(|(_, parts)| parts.iter().any(gave)) {
                    response["id"] = call.id.into();
                }
                ("user", vec![json!({ "functionResponse": response })])
            }
        };
        contents.push((role, parts));
    }
    body["contents"] = by_role(contents, "parts");
    body["generationConfig"] = generation(plan, request);
    body
}

fn generation(plan: &Plan, request: &Request) -> Value {
    let mut config = json!({});
    plan.write_samplers(&mut config);
    let json = plan.dialect.json_mode(request);
    if json != JsonMode::PromptOnly {
        config["responseMimeType"] = "application/json".into();
    }
    if let (Some(schema), JsonMode::Schema) = (&request.schema, json) {
        config["responseJsonSchema"] = SUBSET.of(schema.value()).into();
    }
    if let Some(thinking) = thinking(plan, request) {
        config["thinkingConfig"] = thinking;
    }
    if let Some(max_tokens) = plan.max_tokens(request) {
        config["maxOutputTokens"] = max_tokens.into();
    }
    config
}

/// Gemini 2 takes a budget and later models a level, never both.
fn thinking(plan: &Plan, request: &Request) -> Option<Value> {
    let Some(reasoning) = plan.reasoning() else {
        let thinks = plan.facts.reasons == Some(Reasons::ByDefault);
        let shows = thinks && plan.dialect.reasoning != Step::Unsent;
        return shows.then(|| json!({ "includeThoughts": true }));
    };
    let swaps =
        plan.dialect.reasoning == Step::Otherwise && plan.profile.reasoning != Some(Reasoning::Off);
    let takes_budget = plan.model().contains("gemini-2") != swaps;
    Some(match (takes_budget, reasoning) {
        (true, Reasoning::Off) => json!({ "thinkingBudget": 0 }),
        (false, Reasoning::Off) => json!({ "thinkingLevel": "MINIMAL" }),
        (true, _) => {
            json!({ "includeThoughts": true, "thinkingBudget": plan.budget(reasoning, request) })
        }
        (false, _) => {
            let level = reasoning.effort(&[Reasoning::Minimal]).to_uppercase();
            json!({ "includeThoughts": true, "thinkingLevel": level })
        }
    })
}

fn tool(tool: &Tool) -> Value {
    json!({
        "name": tool.name,
        "description": tool.description,
        "parametersJsonSchema": SUBSET.of(tool.parameters.value()),
    })
}

/// Each signature must go back on the part that it came with.
fn tool_calls(answer: &Answer) -> Vec<Value> {
    let is_call = |part: &Value| part.get("functionCall").is_some();
    let mut parts = answer.parts(is_call).unwrap_or_else(|| {
        let calls = answer.tool_calls.iter().map(|call| {
            let args = text_tools::replayed_arguments(call);
            let call = json!({ "name": call.name, "args": args });
            json!({ "functionCall": call, "thoughtSignature": UNSIGNED })
        });
        let text = json!({ "text": answer.text });
        std::iter::once(text).chain(calls).collect()
    });
    parts.retain(|part| {
        part.get("thoughtSignature").is_some() || part["text"] != "" && part["thought"] != true
    });
    parts
}

/// There is no `const`, and a `$ref` allows no ordinary keyword beside it.
fn simplify(schema: &mut Map<String, Value>) -> Option<()> {
    if let Some(only) = schema.shift_remove("const") {
        schema.insert("enum".into(), json!([only]));
    }
    let is_plain = |value: &Value| value.is_string() || value.is_number();
    schema.retain(|key, value| key != "enum" || crate::json::items(value).iter().all(is_plain));
    if schema.contains_key("$ref") {
        schema.retain(|key, _| key.starts_with('$'));
    }
    Some(())
}
