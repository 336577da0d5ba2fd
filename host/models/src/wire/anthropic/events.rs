//! Frame to events.

use serde_json::{Map, Value};

use crate::{
    Finish, ToolCall, Usage,
    answer::Event,
    complaint::Complaint,
    json::{self, items, number, string, text},
    wire::Events,
};

pub(super) fn frame_events(frame: &Value) -> Events {
    Complaint::raise(frame)?;
    let (index, delta) = (frame["index"].as_u64(), &frame["delta"]);
    let mut events = Vec::new();
    match string(&frame["type"]).as_str() {
        "message_start" => events.extend(usage(&frame["message"]["usage"])),
        "content_block_start" => block(index, &frame["content_block"], &mut events),
        "content_block_delta" => {
            words(delta, &mut events);
            if let Some(arguments) = text(&delta["partial_json"]) {
                let piece = ToolCall {
                    arguments: arguments.to_owned(),
                    ..ToolCall::default()
                };
                events.push(Event::CallPiece { index, piece });
            }
            let grown = |key: &str| Some((key.to_owned(), text(&delta[key])?.into()));
            let fields = ["text", "thinking", "signature"].into_iter();
            let fields: Map<_, _> = fields.filter_map(grown).collect();
            events.push(Event::Part { index, fields });
        }
        "message_delta" => {
            finish(delta, &mut events);
            events.extend(usage(&frame["usage"]));
        }
        _ => {}
    }
    Ok(events)
}

pub(super) fn whole_events(message: &Value) -> Events {
    Complaint::raise(message)?;
    let mut events = Vec::new();
    for (index, content) in (0..).zip(items(&message["content"])) {
        block(Some(index), content, &mut events);
    }
    finish(message, &mut events);
    events.extend(usage(&message["usage"]));
    Ok(events)
}

fn block(index: Option<u64>, block: &Value, events: &mut Vec<Event>) {
    words(block, events);
    match string(&block["type"]).as_str() {
        "thinking" | "redacted_thinking" => events.push(Event::Reasoned),
        "tool_use" => {
            // In a stream the input starts as `{}`, and the real one follows.
            let input = Some(json::arguments(&block["input"])).filter(|input| input != "{}");
            let piece = ToolCall {
                id: string(&block["id"]),
                name: string(&block["name"]),
                arguments: input.unwrap_or_default(),
            };
            events.push(Event::CallPiece { index, piece });
        }
        _ => {}
    }
    let fields = block.as_object().cloned().unwrap_or_default();
    events.push(Event::Part { index, fields });
}

fn words(part: &Value, events: &mut Vec<Event>) {
    events.extend(text(&part["thinking"]).map(|text| Event::Reasoning(text.to_owned())));
    events.extend(text(&part["text"]).map(|text| Event::Content(text.to_owned())));
}

fn finish(message: &Value, events: &mut Vec<Event>) {
    match text(&message["stop_reason"]) {
        Some("max_tokens" | "model_context_window_exceeded") => {
            events.push(Event::Finish(Finish::Length));
        }
        Some("refusal") => {
            let words = string(&message["stop_details"]["explanation"]);
            events.extend([Event::Refusal(words), Event::Filtered]);
        }
        Some(_) => events.push(Event::Finish(Finish::Stop)),
        None => {}
    }
}

fn usage(usage: &Value) -> Option<Event> {
    let count = |pointer| number(usage, pointer).unwrap_or(0);
    let cached = count("/cache_read_input_tokens");
    let cache_written = count("/cache_creation_input_tokens");
    let usage = Usage {
        // `input_tokens` is only what the cache had no part in.
        prompt: count("/input_tokens").saturating_add(cached.saturating_add(cache_written)),
        cached,
        cache_written,
        output: count("/output_tokens"),
        cost: None,
    };
    (usage != Usage::default()).then_some(Event::Usage(usage))
}
