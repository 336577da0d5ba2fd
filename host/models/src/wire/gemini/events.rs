//! Frame to events.

use serde_json::Value;

use crate::{
    Finish, ToolCall, Usage,
    answer::Event,
    complaint::Complaint,
    json::{self, items, number, string, text},
    wire::Events,
};

pub(super) fn events(frame: &Value) -> Events {
    Complaint::raise(frame)?;
    let candidate = &frame["candidates"][0];
    let mut events = Vec::new();
    for part in items(&candidate["content"]["parts"]) {
        let words = match part["thought"] == true {
            true => Event::Reasoning,
            false => Event::Content,
        };
        events.extend(text(&part["text"]).map(|text| words(text.to_owned())));
        if let Some(call) = part.get("functionCall") {
            let piece = ToolCall {
                id: string(&call["id"]),
                name: string(&call["name"]),
                arguments: json::arguments(&call["args"]),
            };
            events.push(Event::CallPiece { index: None, piece });
        }
        events.extend(part.as_object().map(|fields| Event::Part {
            index: None,
            fields: fields.clone(),
        }));
    }

    let blocked = |what: &str, reason: &str| {
        let words = format!("the {what} was blocked as {reason}");
        [Event::Refusal(words), Event::Filtered]
    };
    if let Some(reason) = text(&frame["promptFeedback"]["blockReason"]) {
        events.extend(blocked("prompt", reason));
    }
    match text(&candidate["finishReason"]) {
        None | Some("FINISH_REASON_UNSPECIFIED") => {}
        Some("STOP") => events.push(Event::Finish(Finish::Stop)),
        Some("MAX_TOKENS" | "CONTINUATION") => events.push(Event::Finish(Finish::Length)),
        Some(reason) if FAULTS.iter().any(|fault| reason.contains(fault)) => {
            let mut complaint = Complaint::saying(format!("the answer ended with \"{reason}\""));
            // The model slipped, and seldom does so twice.
            complaint.status = Some(500);
            return Err(complaint);
        }
        Some(reason) => events.extend(blocked("answer", reason)),
    }

    let usage = &frame["usageMetadata"];
    let thoughts = number(usage, "/thoughtsTokenCount").unwrap_or(0);
    events.extend((thoughts > 0).then_some(Event::Reasoned));
    events.extend(self::usage(usage).map(Event::Usage));
    Ok(events)
}

pub(crate) fn usage(usage: &Value) -> Option<Usage> {
    let count = |pointer| number(usage, pointer).unwrap_or(0);
    Some(Usage {
        prompt: number(usage, "/promptTokenCount")?,
        cached: count("/cachedContentTokenCount"),
        output: count("/candidatesTokenCount").saturating_add(count("/thoughtsTokenCount")),
        ..Usage::default()
    })
}

/// In the finish reasons that are not the work of a filter.
const FAULTS: [&str; 3] = ["MALFORMED", "TOOL_CALL", "SIGNATURE"];
