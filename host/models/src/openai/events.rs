//! Frame to events.
//!
//! Frames are read as loose JSON: servers give almost every field more than one type, and one
//! odd field must not cost the text beside it.

use serde_json::Value;

use crate::{
    Finish, ToolCall, Usage,
    answer::Event,
    complaint::Complaint,
    json::{self, items, number, text},
};

pub(crate) fn frame_events(frame: &Value) -> Result<Vec<Event>, Complaint> {
    events(frame, "delta")
}

/// For a server that ignored `stream` and sent the whole answer at once.
pub(crate) fn completion_events(completion: &Value) -> Result<Vec<Event>, Complaint> {
    let mut events = events(completion, "message")?;
    events.push(Event::Finish(Finish::Stop));
    Ok(events)
}

fn events(frame: &Value, part: &str) -> Result<Vec<Event>, Complaint> {
    let choice = &frame["choices"][0];
    if let Some(complaint) = [frame, choice, &frame["x_groq"]]
        .into_iter()
        .find_map(Complaint::within)
    {
        return Err(complaint);
    }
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
    events.extend(items(&delta["tool_calls"]).iter().map(call_piece));

    if let Some(reason) = text(&choice["finish_reason"]) {
        events.push(finish(reason)?);
    }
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

fn call_piece(call: &Value) -> Event {
    let function = &call["function"];
    Event::CallPiece {
        index: call["index"].as_u64(),
        piece: ToolCall {
            id: text(&call["id"]).unwrap_or_default().to_owned(),
            name: text(&function["name"]).unwrap_or_default().to_owned(),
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
    Some(Usage {
        prompt: number(usage, "/prompt_tokens")?,
        cached: cached.unwrap_or(0),
        output: number(usage, "/completion_tokens").unwrap_or(0),
        ..Usage::default()
    })
}
