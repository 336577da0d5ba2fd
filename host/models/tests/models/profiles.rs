//! A profile's fields: as typed, and as sent.

use footlight_models::{
    Format::{self, *},
    ModelError, Profile, Request,
};
use serde_json::{Value, json};

use crate::{server::*, speaker::*, support::*};

/// What is sent to a server that first rejects it with each of `complaints`.
async fn sent(format: Format, provider: &str, fields: &str, complaints: &[&str]) -> Value {
    let replies = complaints.iter().map(|words| complains(400, words));
    let (server, _) = serve(format, replies.chain([fog(format)])).await;
    let model = server.client_with(|setup| {
        setup.connection.format = format;
        setup.connection.provider = Some(provider.into());
    });
    let model = model.with(fields);
    let max_tokens = model.resolve().await.unwrap().max_tokens(700);
    chat(
        &model,
        &Request {
            max_tokens,
            ..request()
        },
    )
    .await
    .answer();
    let mut body = server.bodies_at(chat_path(format)).pop().unwrap();
    let usual = [
        "model",
        "stream",
        "stream_options",
        "messages",
        "contents",
        "truncate",
        "shift",
        "plugins",
    ];
    body.as_object_mut()
        .unwrap()
        .retain(|key, _| !usual.contains(&key.as_str()));
    body
}

#[test]
fn every_field_is_set_shown_and_cleared() {
    for &key in Profile::KEYS {
        let text = match key {
            "reasoning" => "low",
            "tools" => "text",
            "extra" => r#"{"top_a":0.1}"#,
            "size" => "1536x1024",
            "workflow" => r#"{"1":{"class_type":"Note","inputs":{"text":"%prompt%"}}}"#,
            _ => "1",
        };
        let mut profile = Profile::default();
        profile.set(key, text).unwrap();
        assert!(profile.fields().contains(&(key, text.to_owned())), "{key}");
        profile.set(key, " ").unwrap();
        assert_eq!(profile, Profile::default(), "{key}");
    }
    for format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
}

#[test]
fn a_bad_value_is_refused_with_its_fix() {
    for (key, text, fix) in [
        ("context", "0", "above 0"),
        ("top-p", "1.5", "from 0 to 1"),
        ("temperature", "NaN", "from 0 to 5"),
        ("temperature", "warm", "such as 0.8"),
        ("reasoning", "lots", "off, minimal, low, medium, high"),
        ("input_price", "-1", "from 0"),
        ("extra", "[1]", "a JSON object"),
        ("extra", r#"{"messages":[]}"#, "Take out \"messages\""),
        ("heat", "1", "It has model, context"),
    ] {
        let mut profile = Profile::default();
        let message = profile.set(key, text).unwrap_err().to_string();
        assert!(message.contains(fix), "{message}");
        assert_eq!(profile, Profile::default());
    }
}

#[tokio::test]
async fn samplers_are_spelt_as_each_server_spells_them() {
    let fields = "top_p=0.5 repetition_penalty=1.5 seed=7";
    for (format, provider, expected) in [
        (
            OpenAi,
            "",
            json!({ "top_p": 0.5, "repetition_penalty": 1.5, "seed": 7, "max_tokens": 700 }),
        ),
        (
            OpenAi,
            "openai",
            json!({ "top_p": 0.5, "seed": 7, "max_completion_tokens": 700 }),
        ),
        (
            OpenAi,
            "mistral",
            json!({ "top_p": 0.5, "repetition_penalty": 1.5, "random_seed": 7, "max_tokens": 700 }),
        ),
        (Anthropic, "", json!({ "top_p": 0.5, "max_tokens": 700 })),
        (
            Gemini,
            "",
            json!({ "generationConfig": { "topP": 0.5, "seed": 7, "maxOutputTokens": 700 } }),
        ),
        (
            Ollama,
            "",
            json!({ "options": { "num_ctx": 8192, "top_p": 0.5, "repeat_penalty": 1.5, "seed": 7, "num_predict": 700 } }),
        ),
    ] {
        assert_eq!(sent(format, provider, fields, &[]).await, expected);
    }
}

#[tokio::test]
async fn a_sampler_that_the_model_lacks_is_dropped_but_a_bad_value_is_reported() {
    let complaints = [
        "`temperature` and `top_p` cannot both be specified",
        "`top_k` is deprecated for this model",
    ];
    let body = sent(
        Anthropic,
        "",
        "temperature=0.5 top_p=0.5 top_k=9",
        &complaints,
    )
    .await;
    assert_eq!(body, json!({ "temperature": 0.5, "max_tokens": 700 }));

    let server = Server::chatting([complains(400, "temperature must be at most 1")]).await;
    let seen = chat(&server.client().with("temperature=2"), &request()).await;
    assert!(matches!(seen.error(), ModelError::Rejected { .. }));
}

#[tokio::test]
async fn reasoning_is_asked_for_in_each_servers_way_and_given_room() {
    let adaptive = json!({ "thinking": { "type": "adaptive", "display": "summarized" }, "output_config": { "effort": "low" }, "max_tokens": 2748 });
    let budget =
        json!({ "thinking": { "type": "enabled", "budget_tokens": 2048 }, "max_tokens": 2748 });
    let gemini = |key: &str, value: Value| json!({ "generationConfig": { "thinkingConfig": { "includeThoughts": true, key: value }, "maxOutputTokens": 2748 } });
    let no = &["That kind of thinking is not supported"][..];
    for (format, provider, reasoning, complaints, expected) in [
        (
            OpenAi,
            "",
            "low",
            &[][..],
            json!({ "reasoning_effort": "low", "max_tokens": 2748 }),
        ),
        (OpenAi, "", "low", no, json!({ "max_tokens": 2748 })),
        (
            OpenAi,
            "",
            "off",
            no,
            json!({ "reasoning_effort": "low", "max_tokens": 700 }),
        ),
        (
            OpenAi,
            "openrouter",
            "3000",
            &[],
            json!({ "reasoning": { "max_tokens": 3000 }, "max_tokens": 3700 }),
        ),
        (
            OpenAi,
            "deepseek",
            "off",
            &[],
            json!({ "thinking": { "type": "disabled" }, "max_tokens": 700 }),
        ),
        (
            OpenAi,
            "llama-cpp",
            "off",
            &[],
            json!({ "chat_template_kwargs": { "enable_thinking": false }, "max_tokens": 700 }),
        ),
        (Anthropic, "", "low temperature=0.5", &[], adaptive.clone()),
        (Anthropic, "", "low", no, budget.clone()),
        (Anthropic, "", "2048", &[], budget),
        (Anthropic, "", "2048", no, adaptive),
        (
            Gemini,
            "",
            "low",
            &[],
            gemini("thinkingLevel", "LOW".into()),
        ),
        (Gemini, "", "low", no, gemini("thinkingBudget", 2048.into())),
        (
            Ollama,
            "",
            "low",
            no,
            json!({ "think": true, "options": { "num_ctx": 8192, "num_predict": 2748 } }),
        ),
    ] {
        let fields = format!("reasoning={reasoning}");
        assert_eq!(sent(format, provider, &fields, complaints).await, expected);
    }
}

#[tokio::test]
async fn the_least_and_most_effort_become_the_nearest_that_a_server_has() {
    let no = &["Unsupported value: 'reasoning_effort' does not support that with this model."][..];
    let (effort, output) = ("/reasoning_effort", "/output_config/effort");
    let level = "/generationConfig/thinkingConfig/thinkingLevel";
    for (format, reasoning, complaints, place, expected) in [
        (OpenAi, "minimal", &[][..], effort, "minimal"),
        (OpenAi, "XHigh", &[], effort, "xhigh"),
        (OpenAi, "minimal", no, effort, "low"),
        (OpenAi, "xhigh", no, effort, "high"),
        (OpenAi, "20000", &[], effort, "high"),
        (Anthropic, "minimal", &[], output, "low"),
        (Anthropic, "xhigh", &[], output, "xhigh"),
        (Gemini, "minimal", &[], level, "MINIMAL"),
        (Gemini, "xhigh", &[], level, "HIGH"),
        (Ollama, "xhigh", &[], "/think", "high"),
    ] {
        let body = sent(format, "", &format!("reasoning={reasoning}"), complaints).await;
        assert_eq!(body.pointer(place), Some(&expected.into()), "{body}");
    }
}

#[tokio::test]
async fn a_model_that_reasons_unasked_is_given_room() {
    let reasons = Reply::ok(speak(OpenAi, &[Say::Thought("Hm."), Say::Limit]));
    let server = Server::chatting([reasons]).await;
    let listed = json!([{ "id": "sage", "reasoning": { "mandatory": true } }]);
    let model = server.on(MODELS, Reply::ok(listed)).client();
    let room = async |fields| model.with(fields).resolve().await.unwrap().reasoning_tokens;
    assert_eq!(room("model=sage").await, 4096);
    assert_eq!(room("model=sage reasoning=off").await, 2048);
    assert_eq!(room("model=openai/o3-mini").await, 4096);
    assert_eq!(room("model=olmo3").await, 0);

    assert_eq!(room("").await, 0);
    chat(&model, &request()).await.error();
    assert_eq!(room("").await, 4096);
}

#[tokio::test]
async fn extra_fields_are_merged() {
    let fields = r#"seed=7 extra={"options":{"mirostat":2,"seed":null},"keep_alive":-1}"#;
    let expected = json!({ "options": { "num_ctx": 8192, "num_predict": 700, "mirostat": 2 }, "keep_alive": -1 });
    assert_eq!(sent(Ollama, "", fields, &[]).await, expected);
}

#[test]
fn a_size_may_be_typed_as_it_is_shown() {
    let mut profile = Profile::default();
    profile.set("context", "64,000").unwrap();
    assert_eq!(profile.context, Some(64_000));
    assert!(profile.set("context", "8,5").is_err());
}
