//! Which model serves a role, and how much room it has.

use footlight_models::{Client, ModelError, Profile};
use serde_json::json;

use crate::{server::*, support::*};

fn unnamed(server: &Server) -> Client {
    server.client_with(|connection| connection.model = None)
}

async fn context(client: &Client) -> (u32, bool) {
    let profile = client.profile("story").await.unwrap();
    (profile.context, profile.context_assumed)
}

#[tokio::test]
async fn llama_cpp_is_asked_once() {
    let server = Server::start().await;
    server.on(MODELS, Reply::ok(capture("llama-models.json")));
    let client = unnamed(server.on(PROPS, Reply::ok(capture("llama-props.json"))));
    let expected = Profile {
        model: "smollm2-360M-q8.gguf".into(),
        context: 2048,
        context_assumed: false,
    };
    assert_eq!(client.profile("story").await.unwrap(), expected);
    assert_eq!(client.clone().profile("memory").await.unwrap(), expected);
    assert_eq!(
        (server.received(MODELS).len(), server.received(PROPS).len()),
        (1, 1)
    );
}

#[tokio::test]
async fn context_is_typed_or_discovered_and_capped_or_assumed() {
    let cases = [
        (
            json!({ "id": "bard", "context_length": 16_000 }),
            None,
            (16_000, false),
        ),
        (
            json!({ "id": "bard", "max_model_len": 1_000_000 }),
            None,
            (32_768, false),
        ),
        (
            json!({ "id": "bard", "context_window": 4096 }),
            Some(100_000),
            (100_000, false),
        ),
        (
            json!({ "id": "bard", "context_length": 0 }),
            None,
            (8192, true),
        ),
        (
            json!({ "id": "other", "context_length": 4096 }),
            None,
            (8192, true),
        ),
    ];
    for (listed, typed, expected) in cases {
        let server = Server::start().await;
        server.on(MODELS, Reply::ok(json!({ "data": [listed] })));
        let client = server.client_with(|connection| connection.context = typed);
        assert_eq!(context(&client).await, expected);
    }
}

#[tokio::test]
async fn roles_fall_back_to_the_model_and_then_to_the_story_role() {
    let server = Server::start().await;
    for (model, role, expected) in [
        (Some("bard"), "fast", "sprite"),
        (Some("bard"), "memory", "bard"),
        (Some(" "), "memory", "skald"),
        (None, "memory", "skald"),
    ] {
        let client = server.client_with(|connection| {
            connection.model = model.map(Into::into);
            connection.role_models = [
                ("story".into(), "skald".into()),
                ("fast".into(), "sprite".into()),
            ]
            .into();
        });
        assert_eq!(client.profile(role).await.unwrap().model, expected);
    }
}

#[tokio::test]
async fn an_unnamed_model_must_be_the_only_one() {
    let many: Vec<_> = (0..400)
        .map(|number| json!({ "id": format!("m{number}") }))
        .collect();
    let server = Server::start().await;
    server.on(MODELS, Reply::ok(json!({ "data": many })));
    server.on(MODELS, Reply::ok(json!({ "object": "list", "data": null })));
    let client = unnamed(server.on(MODELS, Reply::ok(capture("ollama-v1-models.json"))));

    let several = ModelError::SeveralModels {
        count: 400,
        examples: "m0, m1, m2, m3, m4".into(),
    };
    assert_eq!(client.profile("story").await, Err(several));
    assert!(matches!(
        client.profile("story").await,
        Err(ModelError::NoModels { .. })
    ));
    assert_eq!(client.profile("story").await.unwrap().model, "smol:latest");
}

#[tokio::test]
async fn models_are_listed_afresh() {
    let server = Server::start().await;
    server.on(MODELS, Reply::ok(json!([{ "id": "a" }, { "id": "b" }])));
    let client = server
        .on(MODELS, Reply::ok("<html><title>Chat</title>"))
        .client();
    assert_eq!(client.models().await.unwrap(), ["a", "b"]);
    assert!(matches!(
        client.models().await,
        Err(ModelError::NotAnAnswer { .. })
    ));
}

#[tokio::test]
async fn a_server_that_is_still_loading_is_asked_again() {
    let server = Server::start().await;
    server.on(MODELS, complains(503, "Loading model"));
    let client = server
        .on(MODELS, Reply::ok(capture("llama-models.json")))
        .client();
    assert_eq!(context(&client).await, (8192, true));
    assert_eq!(context(&client).await, (2048, false));
}

#[tokio::test]
async fn a_server_that_died_is_asked_again() {
    let listing = |size| Reply::ok(json!([{ "id": "bard", "context_length": size }]));
    let server = Server::chatting([Reply::ok(content("Fog")).then_die()]).await;
    let client = server
        .on(MODELS, listing(2048))
        .on(MODELS, listing(4096))
        .client();
    assert_eq!(context(&client).await, (2048, false));
    chat(&client, &request()).await.error();
    assert_eq!(context(&client).await, (4096, false));
}

#[tokio::test]
async fn an_overflow_corrects_the_profile() {
    for typed in [None, Some(4096)] {
        let server =
            Server::chatting([Reply::status(400, capture("llama-context-overflow.json"))]).await;
        let client = server.client_with(|connection| connection.context = typed);
        let error = chat(&client, &request()).await.error();
        assert_eq!(
            error,
            ModelError::Overflow {
                prompt_tokens: Some(3031),
                context: Some(2048)
            }
        );
        assert_eq!(context(&client).await, (2048, false));
    }
}
