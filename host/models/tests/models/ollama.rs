//! Recognising Ollama, and the context that it is asked for.

use footlight_models::{Format, ModelError, Request};
use serde_json::json;

use crate::{server::*, speaker::*, support::*};

fn shown(trained: u32, parameters: &str) -> Reply {
    let info = json!({ "general.architecture": "llama", "llama.context_length": trained });
    Reply::ok(
        json!({ "model_info": info, "parameters": parameters, "capabilities": ["completion"] }),
    )
}

#[tokio::test]
async fn through_any_address_it_is_told_not_to_cut() {
    for (format, path) in [
        (Format::OpenAi, "/v1"),
        (Format::OpenAi, ""),
        (Format::Anthropic, "/v1"),
    ] {
        let (server, _) = serve(Format::Ollama, [fog(Format::Ollama)]).await;
        server.on("/api/ps", Reply::ok(json!({ "models": [] })));
        server.on(
            "/api/tags",
            Reply::ok(json!({ "models": [{ "name": "bard" }] })),
        );
        let model = server.client_with(|setup| {
            setup.connection.format = format;
            setup.connection.address = format!("{}{path}", server.origin);
        });
        chat(&model.with("model="), &request()).await.answer();
        let body = &server.bodies_at("/api/chat")[0];
        assert_eq!(
            json!([body["model"], body["truncate"], body["shift"]]),
            json!(["bard", false, false])
        );
    }
}

#[tokio::test]
async fn the_context_is_chosen_once_and_does_not_follow_the_request() {
    for (fields, trained, parameters, loaded, expected) in [
        ("", 131_072, "", 4096, 8192),
        ("", 131_072, "", 16_384, 16_384),
        ("", 131_072, "stop \"x\"\nnum_ctx      3000", 16_384, 3000),
        ("context=5000", 131_072, "num_ctx 3000", 4096, 5000),
        ("context=5000", 2048, "", 4096, 2048),
    ] {
        let (server, model) = serve(Format::Ollama, [Format::Ollama; 2].map(fog)).await;
        let running = json!({ "models": [{ "name": "bard:latest", "context_length": loaded }] });
        server
            .on("/api/ps", Reply::ok(running))
            .on("/api/show", shown(trained, parameters));
        let model = model.with(fields);
        assert_eq!(model.resolve().await.unwrap().context, expected);
        chat(&model, &request()).await.answer();
        let other = Request {
            max_tokens: 50,
            ..request_with_tool()
        };
        chat(&model.with("prompt_limit=1000 reasoning=high"), &other)
            .await
            .answer();

        let bodies = server.bodies_at("/api/chat");
        assert_eq!(bodies[0]["options"], json!({ "num_ctx": expected }));
        assert_eq!(
            bodies[1]["options"],
            json!({ "num_ctx": expected, "num_predict": 50 })
        );
        // The model has said that it can do neither.
        assert_eq!(
            (bodies[1].get("tools"), bodies[1].get("think")),
            (None, None)
        );
    }
}

#[tokio::test]
async fn a_model_that_it_lacks_is_named_before_any_turn() {
    let (server, model) = serve(Format::Ollama, []).await;
    server.on(
        "/api/show",
        Reply::status(404, json!({ "error": "model 'bard' not found" })),
    );
    let error = model.resolve().await.unwrap_err();
    assert!(matches!(error, ModelError::UnknownModel { .. }), "{error}");
}
