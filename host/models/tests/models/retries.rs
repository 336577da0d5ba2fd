//! When a request is tried again.

use std::time::Duration;

use footlight_models::ModelError;
use serde_json::json;

use crate::{server::*, support::*};

fn busy(status: u16) -> Reply {
    complains(status, "Busy").header("retry-after", 0)
}

#[tokio::test]
async fn the_servers_delay_is_honoured() {
    let server = Server::chatting([
        complains(429, "Busy").header("retry-after", "0.002"),
        complains(408, "Busy")
            .header("retry-after", 50)
            .header("retry-after-ms", 3),
        complains(529, "Busy").header("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT"),
        says("Fog"),
    ])
    .await;
    let seen = chat(&server.client(), &request()).await;
    assert_eq!(seen.waits, [2, 3, 0].map(Duration::from_millis));
    assert_eq!(seen.answer().text, "Fog");
}

#[tokio::test]
async fn without_a_usable_delay_it_backs_off() {
    let server = Server::chatting([
        complains(503, "Busy").header("retry-after", "-1e99"),
        says("Fog"),
    ])
    .await;
    let seen = chat(&server.client(), &request()).await;
    assert!((375..=625).contains(&seen.waits[0].as_millis()), "{seen:?}");
    assert_eq!(seen.answer().text, "Fog");
}

#[tokio::test]
async fn retries_are_few() {
    let server = Server::chatting((0..9).map(|_| busy(500))).await;
    let error = chat(&server.client(), &request()).await.error();
    assert_eq!(
        error,
        ModelError::ServerFailed {
            detail: "Busy".into()
        }
    );
    assert_eq!(server.received(CHAT).len(), 4);
}

#[tokio::test]
async fn a_long_wait_is_left_to_the_player() {
    let seen = seen(complains(429, "Busy").header("retry-after", 600)).await;
    assert_eq!(seen.waits, []);
    assert!(
        seen.error()
            .to_string()
            .ends_with("Try again in 10 minutes.")
    );
}

#[tokio::test]
async fn the_server_may_forbid_or_ask_for_a_retry() {
    let replies = [
        busy(409).header("x-should-retry", true),
        busy(503).header("x-should-retry", false),
    ];
    let seen = chat(&Server::chatting(replies).await.client(), &request()).await;
    assert_eq!(seen.waits.len(), 1);
    assert!(matches!(seen.error(), ModelError::ServerFailed { .. }));
}

#[tokio::test]
async fn an_error_in_the_stream_is_retried_only_before_any_text() {
    let error = frame(json!({ "error": { "code": 502, "message": "Lost" } }));
    let replies = [
        Reply::ok(content("\n") + &error),
        Reply::ok(content("Fog") + &error),
        says("Rain"),
    ];
    let seen = chat(&Server::chatting(replies).await.client(), &request()).await;
    assert_eq!((seen.text.as_str(), seen.waits.len()), ("Fog", 1));
    assert_eq!(
        seen.error(),
        ModelError::ServerFailed {
            detail: "Lost".into()
        }
    );
}

#[tokio::test]
async fn a_server_that_is_loading_its_only_model_is_waited_for() {
    let server = Server::chatting([says("Fog")]).await;
    server
        .on(MODELS, busy(503))
        .on(MODELS, Reply::ok(capture("llama-models.json")));
    let seen = chat(
        &server.client_with(|setup| setup.profile.model = None),
        &request(),
    )
    .await;
    assert_eq!((seen.text.as_str(), seen.waits.len()), ("Fog", 1));
}
