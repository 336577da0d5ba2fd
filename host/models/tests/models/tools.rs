//! Tool calls, native and through text.

use footlight_models::{Answer, Finish, Message, ModelError, Request, ToolMode};
use serde_json::{Value, json};

use crate::{server::*, support::*};

const CALL: &str = r#"<tool_call>{"name": "move_to", "arguments": {"place": "inn"}}</tool_call>"#;
const INN: (&str, &str) = ("move_to", r#"{"place":"inn"}"#);

fn calls(answer: &Answer) -> Vec<(&str, &str)> {
    answer
        .tool_calls
        .iter()
        .map(|call| (call.name.as_str(), call.arguments.as_str()))
        .collect()
}

fn pieces(pieces: Value) -> String {
    let pieces = pieces.as_array().unwrap().iter();
    pieces
        .map(|piece| delta(json!({ "tool_calls": [piece] })))
        .collect()
}

/// The request that follows `answer`, with a result for its first call.
fn follow_up(answer: Answer) -> Request {
    let mut request = request_with_tool();
    let result = Message::ToolResult {
        call: answer.tool_calls[0].clone(),
        result: "Done.".into(),
    };
    request
        .messages
        .extend([Message::ToolCalls(answer), result]);
    request
}

#[tokio::test]
async fn native_pieces_find_their_calls() {
    let named = |name, arguments| json!({ "name": name, "arguments": arguments });
    let more = |arguments| json!({ "arguments": arguments });
    let interleaved = json!([
        { "index": 0, "id": "1", "function": named("a", "{") },
        { "index": 1, "id": "2", "function": named("b", "") },
        { "index": 0, "function": more("}") },
    ]);
    let reused_index = json!([
        { "index": 0, "id": "1", "function": named("a", "{") },
        { "index": 0, "id": "1", "function": named("a", "}") },
        { "index": 0, "id": "2", "function": named("b", "") },
    ]);
    let bare = json!([
        { "function": named("a", "{") },
        { "function": more("}") },
        { "function": { "name": "b" } },
    ]);
    for list in [interleaved, reused_index, bare] {
        let answer = seen(Reply::ok(pieces(list) + &finish("stop")))
            .await
            .answer();
        assert_eq!(
            (calls(&answer), answer.finish),
            (vec![("a", "{}"), ("b", "")], Finish::ToolCalls)
        );
        assert_ne!(answer.tool_calls[0].id, answer.tool_calls[1].id);
    }
}

#[tokio::test]
async fn calls_in_the_text_never_show() {
    let loose = "<tool_call>\n```json\n{name: 'move_to', parameters: {place: 'inn'},}\n```";
    let cases = [
        (format!("You go. {CALL}"), "You go. ", vec![INN]),
        (format!("{CALL}\n{CALL}</tool_call>"), "", vec![INN, INN]),
        (loose.to_owned(), "", vec![INN]),
        (
            format!("{CALL}<tool_response>ok</tool_response>You arrive."),
            "",
            vec![INN],
        ),
        (
            "<tool_response>ok</tool_response>Fog.".to_owned(),
            "Fog.",
            vec![],
        ),
        (format!("<think>{CALL}</think>Fog."), "Fog.", vec![]),
        (format!("Perhaps {CALL}</think>Fog."), "Fog.", vec![]),
        (
            "<tool_call>to the inn</tool_call>".to_owned(),
            "",
            vec![("unreadable_call", "to the inn")],
        ),
    ];
    for (written, text, expected) in cases {
        let answer = however_split(&written, "stop", &request_with_tool())
            .await
            .answer();
        assert_eq!(
            (answer.text.as_str(), calls(&answer)),
            (text, expected),
            "{written}"
        );
    }
}

#[tokio::test]
async fn calls_in_other_models_forms_never_show() {
    let object = r#"{"name":"move_to","parameters":{"place":"inn"}}"#;
    for (written, count) in [
        (format!("\n{object}\n"), 1),
        (format!("<think>Go.</think>```json\n{object}\n```"), 1),
        (format!("[TOOL_CALLS][{object}, {object}]"), 2),
        (format!("[TOOL_CALLS]move_to[ARGS]{}", INN.1), 1),
        (format!("<function=move_to>{}</function>", INN.1), 1),
    ] {
        let answer = however_split(&written, "stop", &request_with_tool())
            .await
            .answer();
        assert_eq!(
            (answer.text.as_str(), calls(&answer)),
            ("", vec![INN; count]),
            "{written}"
        );
    }
    let half = however_split(&object[..40], "length", &request_with_tool()).await;
    assert_eq!(half.error(), ModelError::EmptyAtLimit { reasoning: false });
}

#[tokio::test]
async fn text_that_only_resembles_a_call_is_kept() {
    for written in [
        r#" {"name":"Odo"}"#,
        r#"{"name":"move_to"} is on the screen."#,
        "{Static} Fog.",
        "[scene: Inn] Fog [TOOL]",
    ] {
        for reason in ["stop", "length"] {
            let answer = however_split(written, reason, &request_with_tool())
                .await
                .answer();
            assert_eq!((answer.text.as_str(), calls(&answer)), (written, vec![]));
        }
    }
}

#[tokio::test]
async fn without_tools_the_tags_are_only_text() {
    assert_eq!(seen(says(CALL)).await.answer().text, CALL);
}

#[tokio::test]
async fn a_call_cut_short_by_the_limit_is_dropped() {
    for written in [
        "Fog.<tool_ca",
        r#"Fog.<tool_call>{"name": "pay", "arguments": {"coins": 1"#,
    ] {
        let answer = however_split(written, "length", &request_with_tool())
            .await
            .answer();
        assert_eq!(
            (answer.text.as_str(), calls(&answer), answer.finish),
            ("Fog.", vec![], Finish::Length)
        );
    }
    let half = pieces(json!([{ "function": { "name": "pay", "arguments": "{\"coins\": 1" } }]));
    let error = seen(Reply::ok(half + &finish("length"))).await.error();
    assert_eq!(error, ModelError::EmptyAtLimit { reasoning: false });
}

#[tokio::test]
async fn a_native_call_is_replayed_with_its_reasoning() {
    let detail = |text, signature| json!([{ "type": "reasoning.text", "index": 0, "text": text, "signature": signature }]);
    let first = delta(json!({ "reasoning_content": "", "reasoning_details": detail("Go ", "") }))
        + &delta(json!({ "reasoning_details": detail("in.", "signed") }))
        + &pieces(
            json!([{ "id": "c1", "function": { "name": "move_to", "arguments": "{place: 'inn'" } }]),
        )
        + &finish("tool_calls");
    let server = Server::chatting([Reply::ok(first), says("Fog")]).await;
    let answer = chat(&server.client(), &request_with_tool()).await.answer();
    chat(&server.client(), &follow_up(answer)).await.answer();

    let body = &server.bodies()[1];
    assert_eq!(
        body["tools"][0]["function"]["parameters"].to_string(),
        PLACE
    );
    let call = json!({ "id": "c1", "type": "function", "function": { "name": INN.0, "arguments": INN.1 } });
    let replayed = json!({
        "role": "assistant", "content": "", "reasoning_content": "",
        "reasoning_details": detail("Go in.", "signed"), "tool_calls": [call],
    });
    assert_eq!(body["messages"][1], replayed);
    assert_eq!(
        body["messages"][2],
        json!({ "role": "tool", "tool_call_id": "c1", "content": "Done." })
    );
}

#[tokio::test]
async fn a_template_without_tools_gets_them_as_text() {
    let server = Server::chatting([says(CALL), says("Fog")]).await;
    let client = server
        .on(PROPS, Reply::ok(capture("llama-props.json")))
        .client();
    let answer = chat(&client, &request_with_tool()).await.answer();
    assert_eq!(calls(&answer), [INN]);
    chat(&client, &follow_up(answer)).await.answer();

    let body = &server.bodies()[1];
    assert_eq!(body.get("tools"), None);
    let system = body["messages"][0]["content"].as_str().unwrap();
    assert!(
        system.contains("move_to: Moves the player") && system.contains(PLACE),
        "{system}"
    );
    assert_eq!(
        body["messages"][2],
        json!({ "role": "assistant", "content": CALL.replace(' ', "") })
    );
    let result = "<tool_response>\nmove_to: Done.\n</tool_response>";
    assert_eq!(
        body["messages"][3],
        json!({ "role": "user", "content": result })
    );
}

#[tokio::test]
async fn a_refusal_of_tools_is_remembered_for_that_model() {
    let refusal = Reply::status(400, capture("ollama-v1-tools-unsupported.json"));
    let server = Server::chatting([refusal, says(CALL), says("Fog"), says("Fog")]).await;
    let client = server.client();
    assert_eq!(
        calls(&chat(&client, &request_with_tool()).await.answer()),
        [INN]
    );
    chat(&client, &request_with_tool()).await.answer();
    futures::StreamExt::count(client.with("model=sprite").chat(&request_with_tool())).await;
    let native: Vec<_> = server
        .bodies()
        .iter()
        .map(|body| body.get("tools").is_some())
        .collect();
    assert_eq!(native, [true, false, false, true]);
}

#[tokio::test]
async fn a_chosen_mode_is_kept() {
    let refusal = Reply::status(400, capture("ollama-v1-tools-unsupported.json"));
    let server = Server::chatting([refusal, says("Fog")]).await;
    server.on(PROPS, Reply::ok(capture("llama-props.json")));
    let client = |mode| server.client_with(|setup| setup.profile.tools = mode);
    let error = chat(&client(ToolMode::Native), &request_with_tool())
        .await
        .error();
    assert!(
        error.to_string().contains("does not support tools"),
        "{error}"
    );
    chat(&client(ToolMode::Text), &request_with_tool())
        .await
        .answer();
    let native: Vec<_> = server
        .bodies()
        .iter()
        .map(|body| body.get("tools").is_some())
        .collect();
    assert_eq!(native, [true, false]);
}
