//! Which model a profile means, and how much room it has.

use footlight_models::{Format, ModelError, Prices, Resolved};
use serde_json::json;

use crate::{server::*, support::*};

fn unnamed(server: &Server) -> Model {
    server.client().with("model=")
}

async fn ids(model: &Model) -> Vec<String> {
    let listed = model.client.models().await.unwrap();
    listed.into_iter().map(|model| model.id).collect()
}

async fn context(client: &Model) -> (u32, bool) {
    let profile = client.resolve().await.unwrap();
    (profile.context, profile.context_assumed)
}

#[tokio::test]
async fn llama_cpp_is_asked_once() {
    let server = Server::start().await;
    server.on(MODELS, Reply::ok(capture("llama-models.json")));
    let client = unnamed(server.on(PROPS, Reply::ok(capture("llama-props.json"))));
    let expected = Resolved {
        model: "smollm2-360M-q8.gguf".into(),
        context: 2048,
        context_assumed: false,
        ..Resolved::default()
    };
    assert_eq!(client.resolve().await.unwrap(), expected);
    assert_eq!(client.clone().resolve().await.unwrap(), expected);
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
            Some(20_000),
            (20_000, false),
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
        let client = server.client_with(|setup| setup.profile.context = typed);
        assert_eq!(context(&client).await, expected);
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
    assert_eq!(client.resolve().await, Err(several));
    assert!(matches!(
        client.resolve().await,
        Err(ModelError::NoModels { .. })
    ));
    assert_eq!(client.resolve().await.unwrap().model, "smol:latest");
}

#[tokio::test]
async fn models_are_listed_afresh() {
    let server = Server::start().await;
    server.on(MODELS, Reply::ok(json!([{ "id": "a" }, { "id": "b" }])));
    let client = server
        .on(MODELS, Reply::ok("<html><title>Chat</title>"))
        .client();
    assert_eq!(ids(&client).await, ["a", "b"]);
    assert!(matches!(
        client.client.models().await,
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
        let client = server.client_with(|setup| setup.profile.context = typed);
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

#[tokio::test]
async fn a_list_is_read_to_its_last_page() {
    let anthropic = [
        json!({ "data": [{ "id": "a" }], "has_more": true, "last_id": "a" }),
        json!({ "data": [{ "id": "bard", "max_input_tokens": 9000 }], "has_more": false, "last_id": "bard" }),
    ];
    let gemini = [
        json!({ "models": [{ "name": "models/a" }], "nextPageToken": "a" }),
        json!({ "models": [{ "name": "models/bard", "inputTokenLimit": 9000 }] }),
    ];
    for (format, pages, query) in [
        (Format::Anthropic, anthropic, "after_id=a"),
        (Format::Gemini, gemini, "pageSize=1000&pageToken=a"),
    ] {
        let server = Server::start().await;
        for page in pages.iter().chain(&pages) {
            server.on(MODELS, Reply::ok(page));
        }
        let model = server.client_with(|setup| setup.connection.format = format);
        assert_eq!(ids(&model).await, ["a", "bard"]);
        assert_eq!(server.received(MODELS)[1].uri.query(), Some(query));
        assert_eq!(context(&model).await, (9000, false));
    }
}

#[tokio::test]
async fn programs_say_what_size_a_model_is_loaded_with() {
    let instance = json!({ "id": "bard", "config": { "context_length": 3000 } });
    let lm_studio =
        json!({ "models": [{ "max_context_length": 9000, "loaded_instances": [instance] }] });
    for (route, answer, spelling) in [
        ("/api/v1/models", lm_studio, "repeat_penalty"),
        (
            "/api/extra/true_max_context_length",
            json!({ "value": 3000 }),
            "rep_pen",
        ),
    ] {
        let server = Server::chatting([says("Fog")]).await;
        // KoboldCpp answers this too.
        server.on("/api/ps", Reply::ok(capture("ollama-ps.json")));
        let model = server.on(route, Reply::ok(answer)).client();
        assert_eq!(context(&model).await, (3000, false));
        chat(&model.with("repetition_penalty=1.1"), &request())
            .await
            .answer();
        assert_eq!(server.bodies()[0][spelling], 1.1);
    }
}

#[tokio::test]
async fn prices_are_read_where_their_unit_is_known() {
    let listed = json!([
        { "id": "a", "pricing": { "prompt": "0.000003", "completion": "0.000015", "input_cache_read": "0.0000003" } },
        { "id": "b", "pricing": { "prompt": 3, "completion": 15, "unit": "per_million_tokens" } },
        { "id": "c", "pricing": { "prompt": "-1", "completion": "-1" } },
        { "id": "d", "pricing": { "prompt": 3, "completion": 15 } },
    ]);
    let server = Server::start().await;
    let model = server.on(MODELS, Reply::ok(listed)).client();
    let prices = |input, output, cached| {
        Some(Prices {
            input,
            output,
            cached,
            cache_write: None,
        })
    };
    for (fields, expected) in [
        ("model=a", prices(3.0, 15.0, Some(0.3))),
        ("model=b", prices(3.0, 15.0, None)),
        ("model=c", None),
        ("model=d", None),
        ("model=a input_price=1", prices(1.0, 0.0, None)),
    ] {
        assert_eq!(model.with(fields).resolve().await.unwrap().prices, expected);
    }
}
