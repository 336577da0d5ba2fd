//! The suite that every format passes.

use std::time::Duration;

use footlight_models::{
    Answer, Chunk, Finish,
    Format::{self, *},
    Message, ModelError, Request, Schema, ToolCall,
};
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use crate::{
    server::*,
    speaker::{Say::*, *},
    support::*,
};

/// Has the server say `script` whole and a byte at a time, which must come to the same.
async fn hear(format: Format, script: &[Say]) -> Seen {
    let body = speak(format, script);
    let (_, model) = serve(format, [Reply::ok(&body), Reply::byte_by_byte(body)]).await;
    let whole = chat(&model, &request()).await;
    let split = chat(&model, &request()).await;
    assert_eq!(
        (&whole.text, &whole.end),
        (&split.text, &split.end),
        "{format}"
    );
    whole
}

async fn sent(format: Format, request: &Request) -> Value {
    let (server, model) = serve(format, [fog(format)]).await;
    chat(&model, request).await.answer();
    server.bodies_at(chat_path(format)).remove(0)
}

/// The request that follows `answer`, once its calls have been run.
fn after(answer: Answer) -> Request {
    let mut request = request_with_tool();
    let calls = answer.tool_calls.clone();
    request.messages.push(Message::ToolCalls(answer));
    request
        .messages
        .extend(calls.into_iter().map(|call| Message::ToolResult {
            call,
            result: "Done".into(),
        }));
    request
}

#[tokio::test]
async fn text_reasoning_and_usage_survive_any_split() {
    for format in Format::ALL {
        let script = [Thought("Hm…"), Text("Fog 🏮"), Text("}\n{ rolls."), Stop];
        let answer = hear(format, &script).await.answer();
        assert_eq!(
            (
                answer.text.as_str(),
                answer.reasoning.as_str(),
                answer.finish
            ),
            ("Fog 🏮}\n{ rolls.", "Hm…", Finish::Stop)
        );
        let usage = answer.usage.unwrap();
        let cache = match format {
            Anthropic => (20, 6),
            OpenAi | Gemini => (20, 0),
            Ollama => (0, 0),
        };
        assert_eq!((usage.prompt, usage.output), (30, 7), "{format}");
        assert_eq!((usage.cached, usage.cache_written), cache, "{format}");

        let tagged = hear(format, &[Text("<thi"), Text("nk>Hm.</think>Fog"), Limit])
            .await
            .answer();
        assert_eq!(
            (tagged.text.as_str(), tagged.finish),
            ("Fog", Finish::Length)
        );
    }
}

#[tokio::test]
async fn a_bad_ending_says_what_happened_and_is_not_retried_after_text() {
    for format in Format::ALL {
        for (script, expected) in [
            (&[Text("Fog"), Overloaded][..], "server failed (Overloaded)"),
            (&[Text("Fog"), Blocked], "refused to answer"),
            (&[Text("Fog")], "before the answer was finished"),
        ] {
            let seen = hear(format, script).await;
            assert_eq!((seen.text.as_str(), seen.waits.len()), ("Fog", 0));
            let message = seen.error().to_string();
            assert!(message.contains(expected), "{format}: {message}");
        }
        let error = hear(format, &[Thought("Hm."), Limit]).await.error();
        assert_eq!(error, ModelError::EmptyAtLimit { reasoning: true });
    }
}

#[tokio::test]
async fn a_busy_server_is_asked_again_after_its_delay() {
    for format in Format::ALL {
        let retry =
            json!({ "@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.002s" });
        let busy = match format {
            Gemini => Reply::status(
                429,
                json!({ "error": { "message": "Check your billing", "details": [retry] } }),
            ),
            _ => complains(429, "Busy").header("retry-after", "0.002"),
        };
        let (_, model) = serve(format, [busy, fog(format)]).await;
        let seen = chat(&model, &request()).await;
        assert_eq!(seen.waits, [Duration::from_millis(2)], "{format}");
        assert_eq!(seen.answer().text, "Fog");
    }
    let overloaded = Reply::ok(speak(Anthropic, &[Overloaded]));
    let (_, model) = serve(Anthropic, [overloaded, fog(Anthropic)]).await;
    assert_eq!(chat(&model, &request()).await.answer().text, "Fog");
}

#[tokio::test]
async fn each_formats_own_errors_are_understood() {
    let typed = |status, kind, message| {
        Reply::status(
            status,
            json!({ "type": "error", "error": { "type": kind, "message": message } }),
        )
    };
    let bare = |status, message| Reply::status(status, json!({ "error": message }));
    let blocked = frame(json!({ "promptFeedback": { "blockReason": "PROHIBITED_CONTENT" } }));
    let cases = [
        (
            Anthropic,
            typed(404, "not_found_error", "model: bard"),
            "no model called \"bard\"",
        ),
        (
            Anthropic,
            typed(404, "not_found_error", "Not Found"),
            "no Anthropic-compatible API",
        ),
        (
            Anthropic,
            typed(
                400,
                "invalid_request_error",
                "Your credit balance is too low",
            ),
            "no credit",
        ),
        (
            Anthropic,
            typed(401, "authentication_error", "invalid x-api-key"),
            "refused the API key",
        ),
        (
            Anthropic,
            complains(400, "prompt is too long: 900 tokens > 800 maximum"),
            "(900 tokens) does not fit the model's context (800 tokens)",
        ),
        (
            Gemini,
            complains(404, "models/bard is not found for API version v1beta"),
            "no model called \"bard\"",
        ),
        (
            Gemini,
            complains(429, "Your prepayment credits are depleted."),
            "no credit",
        ),
        (
            Gemini,
            complains(400, "API key not valid."),
            "refused the API key",
        ),
        (
            Gemini,
            Reply::ok(blocked),
            "the prompt was blocked as PROHIBITED_CONTENT",
        ),
        (
            Gemini,
            complains(
                400,
                "The input token count (900) exceeds the maximum number of tokens allowed (800).",
            ),
            "(900 tokens) does not fit the model's context (800 tokens)",
        ),
        (
            Ollama,
            bare(404, "model 'bard' not found"),
            "no model called \"bard\"",
        ),
        (Ollama, bare(402, "payment required"), "no credit"),
        (
            Ollama,
            Reply::status(400, capture("ollama-native-truncate-false.json")),
            "does not fit",
        ),
    ];
    for (format, reply, expected) in cases {
        let (_, model) = serve(format, [reply]).await;
        let message = chat(&model, &request()).await.error().to_string();
        assert!(message.contains(expected), "{format}: {message}");
    }
}

#[tokio::test]
async fn calls_go_back_with_their_reasoning_and_signatures() {
    for format in Format::ALL {
        let script = [
            Thought("Hm."),
            Text("Off."),
            Call("quay"),
            Call("inn"),
            Stop,
        ];
        let (server, model) = serve(
            format,
            [Reply::byte_by_byte(speak(format, &script)), fog(format)],
        )
        .await;
        let answer = chat(&model, &request_with_tool()).await.answer();
        let calls = answer.tool_calls.iter();
        let calls: Vec<_> = calls
            .map(|call| format!("{}{}", call.name, call.arguments))
            .collect();
        assert_eq!(
            calls,
            [r#"move_to{"place":"quay"}"#, r#"move_to{"place":"inn"}"#]
        );
        chat(&model, &after(answer)).await.answer();

        let body = server.bodies_at(chat_path(format)).remove(1);
        assert!(
            body["tools"]
                .to_string()
                .contains(r#""required":["place"]"#)
        );
        let both = |one: fn(&str) -> Value| ["quay", "inn"].map(one);
        let (messages, expected) = match format {
            OpenAi => {
                let calls = both(
                    |id| json!({ "id": id, "type": "function", "function": { "name": "move_to", "arguments": json!({ "place": id }).to_string() } }),
                );
                let [a, b] =
                    both(|id| json!({ "role": "tool", "tool_call_id": id, "content": "Done" }));
                (
                    "messages",
                    json!([{ "role": "assistant", "content": "Off.", "reasoning_content": "Hm.", "tool_calls": calls }, a, b]),
                )
            }
            Anthropic => {
                let thought = json!({ "type": "thinking", "thinking": "Hm.", "signature": "sig" });
                let [a, b] = both(
                    |id| json!({ "type": "tool_use", "id": id, "name": "move_to", "input": { "place": id } }),
                );
                let results = both(
                    |id| json!({ "type": "tool_result", "tool_use_id": id, "content": "Done" }),
                );
                (
                    "messages",
                    json!([
                        { "role": "assistant", "content": [thought, { "type": "text", "text": "Off." }, a, b] },
                        { "role": "user", "content": results },
                    ]),
                )
            }
            Gemini => {
                let [mut a, b] = both(
                    |place| json!({ "functionCall": { "name": "move_to", "args": { "place": place } } }),
                );
                a["thoughtSignature"] = "sig".into();
                let results = both(
                    |_| json!({ "functionResponse": { "name": "move_to", "response": { "output": "Done" } } }),
                );
                (
                    "contents",
                    json!([
                        { "role": "model", "parts": [{ "text": "Off." }, a, b] },
                        { "role": "user", "parts": results },
                    ]),
                )
            }
            Ollama => {
                let calls = both(
                    |id| json!({ "id": id, "function": { "name": "move_to", "arguments": { "place": id } } }),
                );
                let [a, b] = both(
                    |id| json!({ "role": "tool", "tool_call_id": id, "tool_name": "move_to", "content": "Done" }),
                );
                (
                    "messages",
                    json!([{ "role": "assistant", "content": "Off.", "thinking": "Hm.", "tool_calls": calls }, a, b]),
                )
            }
        };
        assert_eq!(json!(body[messages].as_array().unwrap()[1..]), expected);
    }
}

#[tokio::test]
async fn history_from_elsewhere_is_made_acceptable() {
    let call = ToolCall {
        id: "a".into(),
        name: "move_to".into(),
        arguments: String::new(),
    };
    let mut request = after(Answer {
        tool_calls: vec![call],
        ..Answer::default()
    });
    let parts = &sent(Gemini, &request).await["contents"][1]["parts"];
    assert_eq!(
        parts[0]["thoughtSignature"],
        "skip_thought_signature_validator"
    );
    assert_eq!(
        sent(Anthropic, &request).await["messages"][1]["content"][0]["type"],
        "tool_use"
    );

    request.tools.clear();
    request.messages.push(Message::Assistant("Fog".into()));
    let messages = sent(Anthropic, &request).await["messages"].take();
    assert_eq!(messages[1]["content"][0]["type"], "text");
    assert_eq!(messages[4]["content"][0]["text"], "Continue.");
}

#[tokio::test]
async fn rejected_tools_are_offered_as_text() {
    for format in Format::ALL {
        let script = [Text(r#"<tool_call>{"name":"move_to"}</tool_call>"#), Stop];
        let replies = [
            complains(400, "bard does not support tools"),
            Reply::ok(speak(format, &script)),
        ];
        let (server, model) = serve(format, replies).await;
        let answer = chat(&model, &request_with_tool()).await.answer();
        assert_eq!(answer.tool_calls[0].name, "move_to");
        let body = server.bodies_at(chat_path(format)).remove(1);
        assert!(body["tools"].is_null() && body.to_string().contains("<tool_call>"));
    }
}

#[tokio::test]
async fn a_schema_is_cut_down_to_what_the_format_takes() {
    let asking = |schema: &Value| Request {
        schema: Some(Schema::new(&schema.to_string()).unwrap()),
        ..request()
    };
    let list = json!({ "type": "array", "minItems": 2, "items": { "const": "a", "maxLength": 9 } });
    let whole = json!({ "type": "object", "properties": { "pattern": list } });
    let for_anthropic = json!({ "type": "object", "additionalProperties": false, "properties": {
        "pattern": { "type": "array", "minItems": 1, "items": { "const": "a" } },
    } });
    let for_gemini = json!({ "type": "object", "properties": {
        "pattern": { "type": "array", "minItems": 2, "items": { "enum": ["a"] } },
    } });
    for (format, pointer, expected) in [
        (OpenAi, "/response_format/json_schema/schema", &whole),
        (Anthropic, "/output_config/format/schema", &for_anthropic),
        (Gemini, "/generationConfig/responseJsonSchema", &for_gemini),
        (Ollama, "/format", &whole),
    ] {
        let body = sent(format, &asking(&whole)).await;
        assert_eq!(body.pointer(pointer), Some(expected));
        assert!(body.to_string().contains(r#"\"maxLength\":9"#), "{body}");
    }
    // Closing this one would allow nothing but `{}`.
    let open = sent(Anthropic, &asking(&json!({ "type": "object" }))).await;
    assert_eq!(open.get("output_config"), None);
}

#[tokio::test]
async fn dropping_the_stream_closes_the_connection_and_frees_the_queue() {
    for format in Format::ALL {
        let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel();
        let body = stream::poll_fn(move |context| receiver.poll_recv(context));
        let (_, model) = serve(format, [Reply::streaming(body), fog(format)]).await;
        let mut stream = model.chat(&request());
        sender
            .send(speak(format, &[Text("Rain")]).into_bytes())
            .unwrap();
        assert_eq!(stream.next().await, Some(Ok(Chunk::Text("Rain".into()))));
        drop(stream);
        sender.closed().await;
        assert_eq!(chat(&model, &request()).await.answer().text, "Fog");
    }
}

#[tokio::test]
async fn the_key_goes_in_one_header_and_to_one_origin() {
    for (format, name, value) in [
        (OpenAi, "authorization", "Bearer sk-lantern"),
        (Anthropic, "x-api-key", "sk-lantern"),
        (Gemini, "x-goog-api-key", "sk-lantern"),
        (Ollama, "authorization", "Bearer sk-lantern"),
    ] {
        let other = Server::start().await;
        let away = Reply::status(307, "").header("location", format!("{}/away", other.origin));
        let (server, model) = serve(format, [away]).await;
        let error = chat(&model, &request()).await.error();
        assert!(matches!(error, ModelError::Redirected { .. }), "{error}");
        assert!(other.received("/away").is_empty());

        let Received {
            uri, headers, body, ..
        } = server.received(chat_path(format)).remove(0);
        assert_eq!(headers[name], value);
        assert_eq!(
            format!("{uri}{headers:?}{body}").matches("lantern").count(),
            1
        );
        assert_eq!(
            headers.contains_key("anthropic-version"),
            format == Anthropic
        );
        assert_eq!(uri.query(), (format == Gemini).then_some("alt=sse"));
    }
}

#[tokio::test]
async fn embeddings_come_in_order_where_the_format_has_them() {
    let (texts, patience) = (["a".to_owned(), "b".to_owned()], Duration::from_secs(180));
    let items = json!([{ "index": 1, "embedding": [2] }, { "index": 0, "embedding": [1] }]);
    for (format, path, answer) in [
        (OpenAi, "/v1/embeddings", json!({ "data": items })),
        (
            Gemini,
            "/v1/models/bard:batchEmbedContents",
            json!({ "embeddings": [{ "values": [1] }, { "values": [2] }] }),
        ),
        (Ollama, "/api/embed", json!({ "embeddings": [[1], [2]] })),
    ] {
        let (server, Model { client, profile }) = serve(format, []).await;
        server.on(path, Reply::ok(answer));
        assert_eq!(
            client.embed(&profile, &texts, patience).await.unwrap(),
            [[1.0], [2.0]]
        );
    }
    let (_, Model { client, profile }) = serve(Anthropic, []).await;
    let error = client.embed(&profile, &texts, patience).await.unwrap_err();
    assert_eq!(error, ModelError::NoEmbeddings { format: Anthropic });
}
