//! Responses recorded from llama.cpp and Ollama, whole and split at every byte.

use footlight_models::{Finish, Format, ModelError, Schema, ToolCall, Usage};
use serde_json::json;

use crate::{server::*, speaker::serve, support::*};

async fn replay(name: &str) -> Seen {
    let server =
        Server::chatting([Reply::ok(capture(name)), Reply::byte_by_byte(capture(name))]).await;
    let whole = chat(&server.client(), &request_with_tool()).await;
    let split = chat(&server.client(), &request_with_tool()).await;
    assert_eq!(
        (&whole.text, &whole.end),
        (&split.text, &split.end),
        "{name}"
    );
    whole
}

#[tokio::test]
async fn text_finish_and_usage_are_read() {
    use Finish::{Length, Stop};
    let cases = [
        (
            "llama-plain.sse",
            "\"Hello, welcome to our hotel. How can I assist you today?\"",
            Stop,
            Some((40, 0, 16)),
        ),
        (
            "llama-max-tokens.sse",
            "Once upon a time, in a land",
            Length,
            Some((38, 24, 8)),
        ),
        ("llama-no-usage-option.sse", "Once upon a", Length, None),
        (
            "llama-context-full-while-generating.sse",
            "You are an AI assistant designed to help users with",
            Length,
            Some((246, 0, 10)),
        ),
        (
            "ollama-v1-plain.sse",
            "Hello! How can I",
            Length,
            Some((12, 0, 5)),
        ),
        (
            "ollama-v1-history-dropped.json",
            "I walk on",
            Length,
            Some((248, 0, 3)),
        ),
    ];
    for (name, text, finish, usage) in cases {
        let answer = replay(name).await.answer();
        let usage = usage.map(|(prompt, cached, output)| Usage {
            prompt,
            cached,
            output,
            ..Usage::default()
        });
        assert_eq!(
            (answer.text.as_str(), answer.finish, answer.usage),
            (text, finish, usage)
        );
    }
}

#[tokio::test]
async fn a_json_answer_passes_its_schema() {
    let answer = replay("llama-json-schema.sse").await.answer();
    let value = Schema::new(PLACE).unwrap().read(&answer.text).unwrap();
    assert_eq!(value, json!({ "place": "dark tavern", "mood": "tense" }));
}

#[tokio::test]
async fn a_tool_call_is_put_together() {
    let answer = replay("llama-tool-call.sse").await.answer();
    let call = ToolCall {
        id: "BkGuXxiP9saqaG9FO5UW7l9WWnlNQvf9".into(),
        name: "move_to".into(),
        arguments: r#"{"place": "tavern"}"#.into(),
    };
    assert_eq!(
        (answer.tool_calls, answer.finish),
        (vec![call], Finish::ToolCalls)
    );
}

#[tokio::test]
async fn a_model_that_ignores_its_tools_gives_text() {
    let answer = replay("llama-tools-stock-template.sse").await.answer();
    assert!(answer.text.starts_with("I'm sorry, but"), "{answer:?}");
    assert_eq!(
        (answer.tool_calls.len(), answer.finish),
        (0, Finish::Length)
    );
}

#[tokio::test]
async fn a_tools_definition_read_back_is_not_story() {
    let error = replay("llama-tool-required-ignored-360M.sse").await.error();
    assert_eq!(error, ModelError::EmptyAtLimit { reasoning: false });
}

#[tokio::test]
async fn an_error_in_mid_stream_follows_the_text() {
    let seen = replay("llama-midstream-error.sse").await;
    assert!(seen.text.ends_with("I don't have"));
    assert_eq!(
        seen.error(),
        ModelError::Overflow {
            prompt_tokens: None,
            context: None
        }
    );
}

#[tokio::test]
async fn ollamas_empty_answer_is_an_error() {
    assert_eq!(
        replay("ollama-v1-overflow-silent.json").await.error(),
        ModelError::Empty
    );
}

#[tokio::test]
async fn another_format_is_not_taken_for_an_answer() {
    let seen = replay("llama-anthropic-messages.sse").await;
    assert_eq!((seen.text.as_str(), seen.end.is_err()), ("", true));
}

#[tokio::test]
async fn a_bad_request_quotes_the_server() {
    let error = seen(Reply::status(400, capture("llama-bad-request.json")))
        .await
        .error();
    assert_eq!(
        error,
        ModelError::Rejected {
            detail: "'messages' is required".into()
        }
    );
}

#[tokio::test]
async fn the_other_formats_recordings_are_read() {
    for (format, name, text, counts) in [
        (
            Format::Anthropic,
            "llama-anthropic-messages.sse",
            "Hello.",
            (33, 24, 3),
        ),
        (
            Format::Ollama,
            "ollama-native-num-ctx.ndjson",
            "You're in",
            (843, 0, 3),
        ),
    ] {
        let (_, model) = serve(format, [Reply::byte_by_byte(capture(name))]).await;
        let answer = chat(&model, &request()).await.answer();
        let usage = answer.usage.unwrap();
        assert_eq!(
            (
                answer.text.as_str(),
                (usage.prompt, usage.cached, usage.output)
            ),
            (text, counts)
        );
    }
}
