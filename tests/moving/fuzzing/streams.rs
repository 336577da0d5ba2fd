//! A server's answer in each format, which must come to the same however it is cut into chunks.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::{Method, StatusCode};
use footlight_models::{
    Answer, Chunk, Client, Connection, Format, Message, Profile, Request, Schema, Tool,
};
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::runtime::Builder;

use super::seeds;
use super::target::{Target, chance_from};

const CAPTURES: &str = "host/models/tests/captures";
/// Reasoning and tool calls as models write them into their text.
const WRITTEN: [&str; 3] = [
    "<think>Hm.</think> 林 fog.<tool_call>{\"name\": \"go\", \"arguments\": {\"to\": 1}}</tool_call>",
    "Hm.</think>[TOOL_CALLS]go[ARGS]{}<tool_response>Made up.</tool_response>",
    "```json\n[{\"function\": {\"name\": \"go\", \"parameters\": {}}}]\n```",
];

fn events(frames: impl IntoIterator<Item = Value>) -> Vec<u8> {
    let events = frames.into_iter().map(|it| format!("data: {it}\n\n"));
    String::from_iter(events).into()
}

#[test]
fn openai() {
    let parts = json!([{ "thinking": [{ "text": "Hm." }] }, { "text": "Fog." }]);
    let details = json!([{ "type": "reasoning.text", "index": 0, "text": "Hm." }]);
    let usage = json!({ "prompt_tokens": 3, "total_tokens": 9, "cost": 0.1 });
    let contents = WRITTEN.map(Value::from).into_iter().chain([parts]);
    let written = contents.map(|content| {
        events([
            json!({ "choices": [{ "delta": { "content": content, "reasoning_details": details } }] }),
            json!({ "choices": [{ "finish_reason": "stop" }], "usage": usage }),
        ])
    });
    let endings = ["v1-plain.sse", "call.sse", "dropped.json", "overflow.json"];
    let seeds = written.chain(seeds::files(CAPTURES, &endings));
    let target = Target::new("openai", 20, seeds).with_samples(&[".sse"]);
    run(Format::OpenAi, target);
}

#[test]
fn anthropic() {
    let start = |index, block| json!({ "type": "content_block_start", "index": index, "content_block": block });
    let more =
        |index, delta| json!({ "type": "content_block_delta", "index": index, "delta": delta });
    let usage = json!({ "input_tokens": 3, "cache_read_input_tokens": 2, "output_tokens": 9 });
    let call = events([
        start(0, json!({ "type": "thinking", "thinking": "" })),
        more(0, json!({ "thinking": "Hm.", "signature": "s" })),
        start(1, json!({ "type": "tool_use", "id": "a", "name": "go" })),
        more(1, json!({ "partial_json": "{\"to\": \"林\"}" })),
        json!({ "type": "message_delta", "delta": { "stop_reason": "tool_use" }, "usage": usage }),
    ]);
    let captured = seeds::files(CAPTURES, &["messages.sse"]);
    let seeds = [call].into_iter().chain(captured);
    run(Format::Anthropic, Target::new("anthropic", 20, seeds));
}

#[test]
fn gemini() {
    let call = json!({ "functionCall": { "name": "go", "args": { "to": 1 } } });
    let usage = json!({ "promptTokenCount": 3, "thoughtsTokenCount": 2 });
    let seeds = WRITTEN.map(|text| {
        let parts = json!([{ "text": "Hm.", "thought": true }, { "text": text }, call]);
        events([
            json!({ "candidates": [{ "content": { "parts": parts } }] }),
            json!({ "candidates": [{ "finishReason": "STOP" }], "usageMetadata": usage }),
        ])
    });
    run(Format::Gemini, Target::new("gemini", 20, seeds));
}

#[test]
fn ollama() {
    let seeds = WRITTEN.map(|text| {
        let calls = json!([{ "function": { "name": "go", "arguments": { "to": 1 } } }]);
        let first = json!({ "message": { "thinking": "Hm.", "content": text } });
        let last =
            json!({ "message": { "tool_calls": calls }, "done": true, "prompt_eval_count": 3 });
        format!("{first}\n{last:#}\n")
    });
    let target = Target::new("ollama", 20, seeds).with_samples(&[".ndjson"]);
    run(Format::Ollama, target);
}

fn run(format: Format, target: Target) {
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let body = Arc::new(Mutex::new(Vec::<Vec<u8>>::new()));
    let served = body.clone();
    let routes = Router::new().fallback(async move |method: Method, _: String| {
        let chunks = served.lock().clone().into_iter().map(Ok::<_, Infallible>);
        match method == Method::POST {
            true => Ok(Body::from_stream(stream::iter(chunks))),
            false => Err(StatusCode::NOT_FOUND),
        }
    });
    let listening = runtime.block_on(footlight_scenario::server::listen(routes));
    let (url, serving) = listening.unwrap();
    runtime.spawn(serving);
    let connection = Connection {
        format,
        ..Connection::at(&url)
    };
    let client = Client::new(connection, None).unwrap();

    target.run(|input| {
        let mut random = chance_from(input);
        let size = random
            .usize(1..=input.len() / 20 + 2)
            .max(input.len() / 200);
        let split = input.split_inclusive(|_| random.usize(..size) == 0);
        let [whole, split] = [vec![input.to_vec()], split.map(Vec::from).collect()].map(|chunks| {
            *body.lock() = chunks;
            runtime.block_on(answer(&client))
        });
        assert_eq!(split, whole);
        whole.is_some()
    });
}

/// None after an error, or where the client would wait and ask again.
async fn answer(client: &Client) -> Option<Answer> {
    let profile = Profile {
        model: Some("bard".to_owned()),
        context: Some(8192),
        ..Profile::default()
    };
    let request = Request {
        messages: vec![Message::User("Go on.".to_owned())],
        tools: vec![Tool {
            name: "go".to_owned(),
            description: "Moves the player".to_owned(),
            parameters: Schema::new(r#"{"type": "object"}"#).unwrap(),
        }],
        ..Request::default()
    };
    let (mut chunks, mut shown) = (client.chat(&profile, &request), String::new());
    loop {
        match chunks.next().await.expect("an answer or an error").ok()? {
            Chunk::Text(more) => shown += &more,
            Chunk::TextWasReasoning => shown.clear(),
            Chunk::Reasoning(_) | Chunk::Spent(_) => {}
            Chunk::Waiting { .. } => return None,
            Chunk::Done(mut answer) => {
                assert_eq!(answer.text, shown);
                // The client makes up those that are missing.
                answer.tool_calls.iter_mut().for_each(|it| it.id.clear());
                return Some(answer);
            }
        }
    }
}
