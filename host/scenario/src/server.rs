//! An OpenAI-compatible server on the loopback interface, which says what it is told to.

use std::convert::Infallible;
use std::io;

use axum::body::Body;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// Characters in each piece of a streamed text: few enough to split any markup.
const PIECE: usize = 7;

/// Lists one model, and has `respond` answer each chat request from its headers and body.
pub fn routes(
    respond: impl Fn(HeaderMap, String) -> Response + Clone + Send + Sync + 'static,
) -> Router {
    let models = async || Json(json!({ "data": [{ "id": "scripted" }] }));
    let chat = move |headers, body| std::future::ready(respond(headers, body));
    Router::new()
        .route("/v1/models", get(models))
        .route("/v1/chat/completions", post(chat))
}

/// Has `respond` answer each request for a picture, with references or without.
pub fn picture_routes<Answer: Future<Output = Response> + Send + 'static>(
    respond: impl Fn(HeaderMap, String) -> Answer + Clone + Send + Sync + 'static,
) -> Router {
    Router::new()
        .route("/v1/images/generations", post(respond.clone()))
        .route("/v1/images/edits", post(respond))
        .layer(DefaultBodyLimit::disable())
}

/// A tiny PNG of a colour that follows from the name.
pub fn png(name: &str) -> Vec<u8> {
    const SIDE: u32 = 8;
    let pixels = blake3::hash(name.as_bytes()).as_bytes()[..3].repeat(SIDE.pow(2) as usize);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(&pixels));
    written.expect("the pixels fit the header");
    file
}

/// Answers a request for a picture with these bytes, whatever they are.
pub fn picture(bytes: &[u8]) -> Response {
    Json(json!({ "data": [{ "b64_json": BASE64_STANDARD.encode(bytes) }] })).into_response()
}

/// Takes a free port. Returns the base URL, and the work of serving it.
pub async fn listen(routes: Router) -> io::Result<(String, impl Future<Output = io::Result<()>>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}/v1", listener.local_addr()?);
    // Failing to set it costs only time.
    let listener = listener.tap_io(|tcp| drop(tcp.set_nodelay(true)));
    Ok((url, axum::serve(listener, routes).into_future()))
}

/// The role and text of each message in a request's body.
pub fn messages(body: &Value) -> Vec<(&str, &str)> {
    let messages = body["messages"].as_array().into_iter().flatten();
    messages
        .map(|message| {
            let text = |key| message.get(key).and_then(Value::as_str).unwrap_or("");
            (text("role"), text("content"))
        })
        .collect()
}

/// The deltas of a text, a few characters in each.
pub fn text(text: &str) -> Vec<Value> {
    let characters: Vec<char> = text.chars().collect();
    let delta = |piece| json!({ "content": String::from_iter(piece) });
    characters.chunks(PIECE).map(delta).collect()
}

/// The delta of a tool call.
pub fn tool_call(name: &str, arguments: &Value) -> Value {
    let function = json!({ "name": name, "arguments": arguments.to_string() });
    let call = json!({ "index": 0, "id": "call-1", "type": "function", "function": function });
    json!({ "tool_calls": [call] })
}

/// Streams an answer. Without a reason to `finish`, it breaks off.
pub fn answer(
    deltas: impl Stream<Item = Value> + Send + 'static,
    finish: Option<&str>,
) -> Response {
    let frame = |choice: Value| format!("data: {}\n\n", json!({ "choices": [choice] }));
    let end =
        finish.map(|why| frame(json!({ "delta": {}, "finish_reason": why })) + "data: [DONE]\n\n");
    let frames = deltas
        .map(move |delta| frame(json!({ "delta": delta })))
        .chain(stream::iter(end))
        .map(Ok::<_, Infallible>);
    let headers = [("content-type", "text/event-stream")];
    (headers, Body::from_stream(frames)).into_response()
}

/// An HTTP error in a provider's usual form.
pub fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": { "message": message } }))).into_response()
}
