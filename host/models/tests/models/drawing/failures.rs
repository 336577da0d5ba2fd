//! Errors, and when a picture is asked for again.

use super::*;

fn error(status: u16, code: &str, message: &str) -> Reply {
    Reply::status(
        status,
        json!({ "error": { "code": code, "message": message } }),
    )
    .header("retry-after", 0)
}

#[tokio::test]
async fn each_refusal_has_its_own_message_and_is_neither_repeated_nor_billed() {
    let wrong_key = format!("Incorrect API key provided: {KEY}");
    for (reply, message) in [
        (
            error(400, "moderation_blocked", "Rejected by the safety system"),
            "refused the picture",
        ),
        (
            error(400, "content_policy_violation", "Not allowed"),
            "refused the picture",
        ),
        (
            error(
                400,
                "1301",
                "系统检测到输入或生成内容可能包含不安全或敏感内容",
            ),
            "refused the picture",
        ),
        (
            error(401, "invalid_api_key", &wrong_key),
            "refused the API key",
        ),
        (
            error(402, "PAYMENT_REQUIRED", "Budget exhausted"),
            "no credit",
        ),
        (
            error(400, "billing_hard_limit_reached", "Limit reached"),
            "no credit",
        ),
        (
            error(429, "insufficient_quota", "Quota exceeded"),
            "no credit",
        ),
        (error(429, "1113", "余额不足或无可用资源包"), "no credit"),
        (
            error(404, "model_not_found", "The model does not exist"),
            "no model called \"bard\"",
        ),
        (
            Reply::status(404, "404 page not found"),
            "no route for pictures",
        ),
        (error(500, "server_error", "It broke"), "It broke"),
    ] {
        let server = Server::start().await;
        server.on(GENERATIONS, reply);
        let (drawn, bill) = painter(&server, "openai", &[]).billed(&request()).await;
        assert_has(&drawn.unwrap_err().to_string(), message);
        assert_eq!(bill, None);
        server.only(GENERATIONS);
    }
}

#[tokio::test]
async fn a_busy_server_is_asked_again() {
    let server = Server::start().await;
    server.on(GENERATIONS, error(429, "rate_limit_exceeded", "Slow down"));
    server.on(GENERATIONS, error(503, "unavailable", "Busy"));
    server.on(GENERATIONS, holding(&png()));
    let model = painter(&server, "openai", &[]);
    assert_eq!(model.draws(&request()).await.bytes, png());

    for _ in 0..5 {
        server.on(GENERATIONS, error(429, "rate_limit_exceeded", "Slow down"));
    }
    assert_has(&model.fails_to_draw().await, "limiting requests");
    assert_eq!(server.received(GENERATIONS).len(), 3 + 4);
}

#[tokio::test]
async fn a_picture_that_may_have_been_made_is_billed_and_not_asked_for_again() {
    for reply in [
        error(504, "timeout", "Gateway timeout"),
        Reply::ok("{\"data\":").then_die(),
    ] {
        let server = Server::start().await;
        server
            .on(GENERATIONS, reply)
            .on(GENERATIONS, holding(&png()));
        let (drawn, bill) = painter(&server, "openai", &[]).billed(&request()).await;
        assert!(drawn.is_err());
        assert_eq!(bill.unwrap().usage, None);
        server.only(GENERATIONS);
    }
}

#[tokio::test]
async fn nothing_is_sent_without_a_prompt_or_a_way_to_draw() {
    let server = Server::start().await;
    let blank = painter(&server, "openai", &[])
        .billed(&ImageRequest::default())
        .await;
    assert_eq!(blank, (Err(ModelError::NoPrompt), None));
    for provider in ["anthropic", "ollama"] {
        assert_has(
            &painter(&server, provider, &[]).fails_to_draw().await,
            "has no pictures",
        );
    }
    assert!(server.received(GENERATIONS).is_empty());
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up() {
    let server = Server::start().await;
    server.on(GENERATIONS, Reply::never());
    let mut model = painter(&server, "openai", &[]);
    model.client = model
        .client
        .with_idle_timeout(std::time::Duration::from_millis(50));
    assert_has(&model.fails_to_draw().await, "stalled");
}
