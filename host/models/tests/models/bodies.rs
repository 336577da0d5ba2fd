//! What is sent, and how it changes when a server rejects part of it.

use footlight_models::{Message, ModelError, Request, Schema};
use serde_json::{Value, json};

use crate::{server::*, support::*};

fn request_with_schema() -> Request {
    Request {
        schema: Some(Schema::new(PLACE).unwrap()),
        ..request()
    }
}

fn formats(server: &Server) -> Value {
    server
        .bodies()
        .iter()
        .map(|body| body["response_format"]["type"].clone())
        .collect()
}

#[tokio::test]
async fn the_body_holds_only_what_was_set_and_grows_at_its_end() {
    let server = Server::chatting([says("Fog"), says("Rain")]).await;
    let mut request = Request {
        max_tokens: 50,
        ..request()
    };
    chat(&server.client(), &request).await.answer();
    request.messages.extend([
        Message::Assistant("Fog".into()),
        Message::User("Wait.".into()),
    ]);
    chat(&server.client(), &request).await.answer();

    let sent = server.received(CHAT);
    let prefix = r#"{"model":"bard","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Go on."}"#;
    assert_eq!(sent[0].body, format!(r#"{prefix}],"max_tokens":50}}"#));
    assert!(sent[1].body.starts_with(prefix));
    assert_eq!(sent[0].headers.get("authorization"), None);
}

#[tokio::test]
async fn roles_alternate_after_one_system_message() {
    use Message::{Assistant, System, User};
    let messages = vec![
        System("a".into()),
        System("b".into()),
        Assistant("c".into()),
        User(" ".into()),
        Assistant("d".into()),
        System("e".into()),
        User("f".into()),
    ];
    let server = Server::chatting([says("Fog")]).await;
    chat(
        &server.client(),
        &Request {
            messages,
            ..request()
        },
    )
    .await
    .answer();
    let expected = json!([
        { "role": "system", "content": "a\n\nb" },
        { "role": "user", "content": "Begin." },
        { "role": "assistant", "content": "c\n\nd" },
        { "role": "user", "content": "e\n\nf" },
    ]);
    assert_eq!(server.bodies()[0]["messages"], expected);
}

#[tokio::test]
async fn a_schema_is_sent_and_described() {
    let server = Server::chatting([says("{}")]).await;
    chat(&server.client(), &request_with_schema())
        .await
        .answer();
    let body = &server.bodies()[0];
    assert_eq!(
        body["response_format"]["json_schema"]["schema"].to_string(),
        PLACE
    );
    let prompt = body["messages"][0]["content"].as_str().unwrap();
    assert!(prompt.starts_with("Go on.") && prompt.contains("JSON") && prompt.ends_with(PLACE));
}

#[tokio::test]
async fn a_rejected_response_format_steps_down_for_good() {
    let no = || complains(400, "This response_format type is unavailable now");
    let server = Server::chatting([no(), no(), says("{}"), says("{}")]).await;
    let client = server.client();
    for _ in 0..2 {
        assert_eq!(
            chat(&client, &request_with_schema()).await.answer().text,
            "{}"
        );
    }
    assert_eq!(
        formats(&server),
        json!(["json_schema", "json_object", null, null])
    );
}

#[tokio::test]
async fn one_rejected_schema_does_not_count_against_others() {
    let no = complains(400, "Invalid schema for response_format 'answer'");
    let server = Server::chatting([no, says("{}"), says("{}")]).await;
    let client = server.client();
    for _ in 0..2 {
        chat(&client, &request_with_schema()).await.answer();
    }
    assert_eq!(
        formats(&server),
        json!(["json_schema", "json_object", "json_schema"])
    );
}

#[tokio::test]
async fn stepping_down_ends_and_a_failure_teaches_nothing() {
    let no = || complains(400, "bad request: {\"response_format\": 1}");
    let server = Server::chatting([no(), no(), no(), says("{}")]).await;
    let client = server.client();
    let error = chat(&client, &request_with_schema()).await.error();
    assert!(matches!(error, ModelError::Rejected { .. }), "{error}");
    chat(&client, &request_with_schema()).await.answer();
    assert_eq!(
        formats(&server),
        json!(["json_schema", "json_object", null, "json_schema"])
    );
}

#[tokio::test]
async fn rejected_fields_are_dropped_or_renamed() {
    let extra =
        json!({ "detail": [{ "type": "extra_forbidden", "loc": ["body", "stream_options"] }] });
    let renamed = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    let server = Server::chatting([
        Reply::status(422, extra),
        complains(400, renamed),
        says("Fog"),
    ])
    .await;
    chat(
        &server.client(),
        &Request {
            max_tokens: 50,
            ..request()
        },
    )
    .await
    .answer();
    let body = &server.bodies()[2];
    let keys: Vec<_> = body.as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        ["model", "stream", "messages", "max_completion_tokens"]
    );
}
