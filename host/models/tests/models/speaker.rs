//! How a server of each format says the same things.

use footlight_models::Format::{self, *};
use serde_json::{Value, json};

use crate::{server::*, support::*};

#[derive(Clone, Copy)]
pub enum Say {
    Text(&'static str),
    /// Signed `sig`, where the format signs.
    Thought(&'static str),
    /// To move to this place.
    Call(&'static str),
    /// After 30 tokens of prompt, 20 of them cached where the format says, and 7 of output.
    Stop,
    Limit,
    Blocked,
    Overloaded,
}

pub fn chat_path(format: Format) -> &'static str {
    match format {
        OpenAi => CHAT,
        Anthropic => "/v1/messages",
        Gemini => "/v1/models/bard:streamGenerateContent",
        Ollama => "/api/chat",
    }
}

pub async fn serve(format: Format, replies: impl IntoIterator<Item = Reply>) -> (Server, Model) {
    let server = Server::start().await;
    for reply in replies {
        server.on(chat_path(format), reply);
    }
    let model = server.client_with(|setup| {
        setup.connection.format = format;
        setup.key = Some("sk-lantern");
    });
    (server, model)
}

pub fn fog(format: Format) -> Reply {
    Reply::ok(speak(format, &[Say::Text("Fog"), Say::Stop]))
}

pub fn speak(format: Format, script: &[Say]) -> String {
    let say = match format {
        OpenAi => openai,
        Anthropic => anthropic,
        Gemini => gemini,
        Ollama => ollama,
    };
    (0..).zip(script).map(|(at, &one)| say(at, one)).collect()
}

fn openai(index: u32, say: Say) -> String {
    let call = |call: Value| delta(json!({ "tool_calls": [call] }));
    match say {
        Say::Text(text) => content(text),
        Say::Thought(text) => delta(json!({ "reasoning_content": text })),
        Say::Call(place) => {
            let start = json!({ "name": "move_to", "arguments": "{\"place\":" });
            call(json!({ "index": index, "id": place, "function": start }))
                + &call(
                    json!({ "index": index, "function": { "arguments": format!("\"{place}\"}}") } }),
                )
        }
        Say::Stop => {
            let cached = json!({ "cached_tokens": 20 });
            let usage = json!({ "prompt_tokens": 30, "completion_tokens": 7, "prompt_tokens_details": cached });
            frame(json!({ "choices": [], "usage": usage })) + &finish("stop")
        }
        Say::Limit => finish("length"),
        Say::Blocked => finish("content_filter"),
        Say::Overloaded => frame(json!({ "error": { "code": 503, "message": "Overloaded" } })),
    }
}

fn anthropic(index: u32, say: Say) -> String {
    let event = |kind: &str, mut fields: Value| {
        fields["type"] = kind.into();
        format!("event: {kind}\n{}", frame(fields))
    };
    let block = |start: Value, deltas: &[Value]| {
        let delta = |delta| {
            event(
                "content_block_delta",
                json!({ "index": index, "delta": delta }),
            )
        };
        event(
            "content_block_start",
            json!({ "index": index, "content_block": start }),
        ) + &deltas.iter().map(delta).collect::<String>()
            + &event("content_block_stop", json!({ "index": index }))
    };
    let stop = |reason| {
        let fields = json!({ "delta": { "stop_reason": reason }, "usage": { "output_tokens": 7 } });
        event("message_delta", fields) + &event("message_stop", json!({}))
    };
    let usage = json!({ "input_tokens": 4, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 6, "output_tokens": 1 });
    let start = match index {
        0 => event("message_start", json!({ "message": { "usage": usage } })),
        _ => event("ping", json!({})),
    };
    let rest = match say {
        Say::Text(text) => block(
            json!({ "type": "text", "text": "" }),
            &[json!({ "type": "text_delta", "text": text })],
        ),
        Say::Thought(text) => block(
            json!({ "type": "thinking", "thinking": "", "signature": "" }),
            &[
                json!({ "type": "thinking_delta", "thinking": text }),
                json!({ "type": "signature_delta", "signature": "sig" }),
            ],
        ),
        Say::Call(place) => block(
            json!({ "type": "tool_use", "id": place, "name": "move_to", "input": {} }),
            &["", "{\"place\":", &format!("\"{place}\"}}")]
                .map(|piece| json!({ "type": "input_json_delta", "partial_json": piece })),
        ),
        Say::Stop => stop("end_turn"),
        Say::Limit => stop("max_tokens"),
        Say::Blocked => stop("refusal"),
        Say::Overloaded => {
            let error = json!({ "type": "overloaded_error", "message": "Overloaded" });
            event("error", json!({ "error": error }))
        }
    };
    start + &rest
}

fn gemini(_: u32, say: Say) -> String {
    let part =
        |part| json!({ "candidates": [{ "content": { "role": "model", "parts": [part] } }] });
    let stop = |reason| {
        let usage = json!({ "promptTokenCount": 30, "cachedContentTokenCount": 20, "candidatesTokenCount": 5, "thoughtsTokenCount": 2 });
        json!({ "candidates": [{ "finishReason": reason }], "usageMetadata": usage })
    };
    let value = match say {
        Say::Text(text) => part(json!({ "text": text })),
        Say::Thought(text) => part(json!({ "text": text, "thought": true })),
        Say::Call(place) => {
            let mut call =
                json!({ "functionCall": { "name": "move_to", "args": { "place": place } } });
            // Of parallel calls, only the first is signed.
            if place == "quay" {
                call["thoughtSignature"] = "sig".into();
            }
            part(call)
        }
        Say::Stop => stop("STOP"),
        Say::Limit => stop("MAX_TOKENS"),
        Say::Blocked => stop("SAFETY"),
        Say::Overloaded => {
            return format!(
                "{:#}\n",
                json!({ "error": { "code": 503, "message": "Overloaded" } })
            );
        }
    };
    format!("data: {value}\r\n\r\n")
}

fn ollama(_: u32, say: Say) -> String {
    let message = |message| json!({ "message": message, "done": false });
    let stop = |reason| json!({ "done": true, "done_reason": reason, "prompt_eval_count": 30, "eval_count": 7 });
    let value = match say {
        Say::Text(text) => message(json!({ "content": text })),
        Say::Thought(text) => message(json!({ "content": "", "thinking": text })),
        Say::Call(place) => {
            let function = json!({ "name": "move_to", "arguments": { "place": place } });
            message(json!({ "tool_calls": [{ "id": place, "function": function }] }))
        }
        Say::Stop => stop("stop"),
        Say::Limit => stop("length"),
        Say::Blocked => json!({ "error": "the request was flagged" }),
        Say::Overloaded => json!({ "error": "Overloaded" }),
    };
    format!("{value}\n")
}
