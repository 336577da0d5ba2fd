//! Frame to events.

use serde_json::Value;

use crate::{
    Finish, ToolCall, Usage,
    answer::Event,
    complaint::Complaint,
    json::{self, items, number, string, text},
    wire::Events,
};

/// `part` is where the choice has its content.
pub(super) fn events(frame: &Value, part: &str) -> Events {
    let choice = &frame["choices"][0];
    [frame, choice, &frame["x_groq"]]
        .into_iter()
        .try_for_each(Complaint::raise)?;
    let delta = &choice[part];
    let mut events = Vec::new();

    if delta.get("reasoning_content").is_some() {
        events.push(Event::UsesReasoningContent);
    }
    // Some servers send the same reasoning under both names.
    let reasoning = text(&delta["reasoning_content"]).or(text(&delta["reasoning"]));
    events.extend(reasoning.map(|text| Event::Reasoning(text.to_owned())));
    let details = items(&delta["reasoning_details"])
        .iter()
        .filter_map(Value::as_object);
    events.extend(details.cloned().map(Event::ReasoningDetail));

    content(&delta["content"], Event::Content, &mut events);
    events.extend(text(&delta["refusal"]).map(|text| Event::Refusal(text.to_owned())));
    events.extend(items(&delta["tool_calls"]).iter().map(call));

    if let Some(reason) = text(&choice["finish_reason"]) {
        events.push(finish(reason)?);
    }
    let hidden = number(frame, "/usage/completion_tokens_details/reasoning_tokens");
    events.extend((hidden > Some(0)).then_some(Event::Reasoned));
    events.extend(
        usage(&frame["usage"])
            .or(usage(&frame["x_groq"]["usage"]))
            .map(Event::Usage),
    );
    Ok(events)
}

/// Content is a string or, from Mistral, a list of text and thinking parts.
fn content(value: &Value, event: fn(String) -> Event, events: &mut Vec<Event>) {
    events.extend(text(value).map(|text| event(text.to_owned())));
    for part in items(value) {
        content(&part["thinking"], Event::Reasoning, events);
        content(&part["text"], event, events);
    }
}

pub(crate) fn call(call: &Value) -> Event {
    let function = &call["function"];
    Event::CallPiece {
        index: call["index"].as_u64(),
        piece: ToolCall {
            id: string(&call["id"]),
            name: string(&function["name"]),
            arguments: json::arguments(&function["arguments"]),
        },
    }
}

fn finish(reason: &str) -> Result<Event, Complaint> {
    Ok(match reason {
        "length" | "model_length" | "model_context_window_exceeded" => {
            Event::Finish(Finish::Length)
        }
        "content_filter" | "sensitive" => Event::Filtered,
        "error" | "network_error" | "insufficient_system_resource" | "abort" => {
            return Err(Complaint::saying(format!(
                "the answer ended with \"{reason}\""
            )));
        }
        // Whether tools were called is judged from the calls, since servers mislabel it.
        _ => Event::Finish(Finish::Stop),
    })
}

fn usage(usage: &Value) -> Option<Usage> {
    let cached = number(usage, "/prompt_tokens_details/cached_tokens")
        .or(number(usage, "/prompt_cache_hit_tokens"));
    let count = |pointer| number(usage, pointer).unwrap_or(0);
    let prompt = number(usage, "/prompt_tokens")?;
    Some(Usage {
        prompt,
        cached: cached.unwrap_or(0),
        cache_written: count("/prompt_tokens_details/cache_write_tokens"),
        // xAI counts reasoning only in the total.
        output: count("/completion_tokens").max(count("/total_tokens").saturating_sub(prompt)),
        cost: cost(usage),
    })
}

pub(crate) fn cost(usage: &Value) -> Option<f64> {
    // With the player's own key for the provider behind it, OpenRouter's cost is only its fee.
    let upstream = usage["cost_details"]["upstream_inference_cost"].as_f64();
    let upstream = upstream.filter(|_| usage["is_byok"] == true).unwrap_or(0.0);
    let cost = usage["cost"].as_f64().map(|cost| cost + upstream);
    cost.filter(|&cost| cost >= 0.0)
}
