//! Each failure says what happened and what to do.

use footlight_models::ModelError;
use serde_json::json;
use tokio::net::TcpSocket;

use crate::{server::*, support::*};

#[tokio::test]
async fn a_server_that_is_down_is_named_at_once() {
    // Bound, so that nothing else can take the port, but not listening.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let base_url = format!("http://{}/v1", socket.local_addr().unwrap());
    let client = Server::start()
        .await
        .client_with(|setup| setup.connection.address = base_url.clone());

    assert!(matches!(
        client.resolve().await,
        Err(ModelError::Unreachable { .. })
    ));
    let seen = chat(&client, &request()).await;
    assert_eq!(seen.waits, []);
    let message = seen.error().to_string();
    assert!(
        message.contains(&base_url) && message.contains("running"),
        "{message}"
    );
}

#[tokio::test]
async fn failures_are_told_apart_and_not_retried() {
    let coded = |status, code| {
        Reply::status(
            status,
            json!({ "error": { "message": "No", "code": code } }),
        )
    };
    let in_stream = |value| Reply::ok(frame(value));
    let cases = [
        (
            complains(401, "Invalid API Key"),
            "refused the API key (Invalid API Key)",
        ),
        (
            complains(400, "Incorrect API key provided"),
            "refused the API key",
        ),
        (complains(402, ""), "no credit left (HTTP 402)"),
        (coded(429, "insufficient_quota"), "no credit left"),
        (coded(404, "model_not_found"), "no model called \"bard\""),
        (
            complains(400, "bard is not a valid model ID"),
            "no model called \"bard\"",
        ),
        (
            complains(403, "Your input was flagged"),
            "refused to answer",
        ),
        (
            Reply::ok(content("Fog") + &finish("content_filter")),
            "refused to answer.",
        ),
        (
            Reply::ok(delta(json!({ "refusal": "I can't" })) + &finish("stop")),
            "refused to answer (I can't)",
        ),
        (
            Reply::ok(content("Fog") + &finish("error")),
            "server failed",
        ),
        (Reply::ok(""), "answered with nothing"),
        (
            Reply::ok("<!doctype html><title>Sign in</title><p>"),
            "not a model's answer (Sign in)",
        ),
        (Reply::ok(json!({ "status": "up" })), "not a model's answer"),
        (
            Reply::ok(json!({ "error": "Out of memory" })),
            "server failed (Out of memory)",
        ),
        (
            Reply::ok(json!({ "error": "Unexpected endpoint or method." })),
            "no OpenAI-compatible API",
        ),
        (
            Reply::ok(json!({ "object": "error", "message": "Bad", "code": 400 })),
            "rejected the request (Bad)",
        ),
        (
            Reply::ok("event: error\ndata: {\"message\":\"Gone\"}\n\n"),
            "server failed (Gone)",
        ),
        (
            in_stream(json!({ "error": { "code": 402, "message": "Pay" } })),
            "no credit left (Pay)",
        ),
        (
            in_stream(json!({ "x_groq": { "error": "over_capacity" } })),
            "server failed (over_capacity)",
        ),
    ];
    for (reply, expected) in cases {
        let server = Server::chatting([reply]).await;
        let client = server.client_with(|setup| setup.key = Some("sk-1"));
        let message = chat(&client, &request()).await.error().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
        assert_eq!(server.received(CHAT).len(), 1, "{message}");
    }
}

#[tokio::test]
async fn a_missing_key_is_not_called_a_wrong_one() {
    let error = seen(complains(401, "Who?")).await.error();
    assert_eq!(
        error,
        ModelError::KeyMissing {
            detail: "Who?".into()
        }
    );
}

#[tokio::test]
async fn a_missing_v1_is_hinted_at_but_not_added() {
    let server = Server::chatting([says("Fog")]).await;
    for model in [None, Some("bard".into())] {
        let client = server.client_with(|setup| {
            setup.connection.address = server.origin.clone();
            setup.profile.model = model;
        });
        let message = chat(&client, &request()).await.error().to_string();
        assert!(message.ends_with("most end in /v1."), "{message}");
    }
    assert!(server.received(CHAT).is_empty());
}

#[tokio::test]
async fn an_overflows_sizes_are_read_from_its_words() {
    let words = "This model's maximum context length is 4097 tokens. However, your messages resulted in 5000 tokens.";
    let error = seen(complains(400, words)).await.error();
    assert_eq!(
        error,
        ModelError::Overflow {
            prompt_tokens: Some(5000),
            context: Some(4097)
        }
    );
    assert!(
        error
            .to_string()
            .starts_with("The prompt (5000 tokens) does not fit")
    );
}

#[tokio::test]
async fn the_servers_words_are_short_and_cannot_drive_a_terminal() {
    let words = format!("\u{1b}[2J\n{}", "é".repeat(100_000));
    let message = seen(complains(400, &words)).await.error().to_string();
    assert!(
        message.chars().count() < 500 && !message.contains(char::is_control),
        "{message}"
    );
}
