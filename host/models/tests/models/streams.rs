//! The ways in which servers bend the stream format.

use std::time::Duration;

use footlight_models::{Finish, ModelError, Usage};
use futures::{StreamExt, stream};
use serde_json::json;

use crate::{server::*, support::*};

#[tokio::test]
async fn events_and_characters_survive_being_split() {
    let reply = Reply::byte_by_byte(content("Fog 🏮") + &finish("stop"));
    assert_eq!(seen(reply).await.answer().text, "Fog 🏮");
}

#[tokio::test]
async fn odd_framing_is_read() {
    let plain = content("Fog") + &finish("stop");
    let bodies = [
        format!("\u{feff}{plain}"),
        format!("\n\n: OPENROUTER PROCESSING\n\nevent: ping\ndata: alive\n\ndata:\n\n{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace("data: ", "data:"),
        plain.replace("\"choices\":", "\"choices\":\ndata: "),
        plain.replace("\n\ndata: [DONE]\n\n", ""),
        plain.replace(
            "{\"choices\"",
            "{\"error\":null,\"usage\":null,\"obfuscation\":7,\"choices\"",
        ),
        plain.replace("stop", "eos_token"),
    ];
    for body in bodies {
        let answer = seen(Reply::byte_by_byte(body.clone())).await.answer();
        assert_eq!(
            (answer.text.as_str(), answer.finish),
            ("Fog", Finish::Stop),
            "{body}"
        );
    }
}

#[tokio::test]
async fn a_whole_completion_serves_as_a_stream() {
    let call =
        |place| json!({ "function": { "name": "move_to", "arguments": { "place": place } } });
    let message =
        json!({ "content": "<think>Hm.</think>Fog", "tool_calls": [call("quay"), call("inn")] });
    let reply = Reply::ok(format!(
        "\n \n{}",
        json!({ "choices": [{ "message": message }] })
    ));
    let answer = seen(reply.header("content-type", "text/event-stream"))
        .await
        .answer();
    assert_eq!(
        (answer.text.as_str(), answer.reasoning.as_str()),
        ("Fog", "Hm.")
    );
    let arguments: Vec<_> = answer
        .tool_calls
        .iter()
        .map(|call| &call.arguments)
        .collect();
    assert_eq!(arguments, [r#"{"place":"quay"}"#, r#"{"place":"inn"}"#]);
}

#[tokio::test]
async fn usage_is_found_under_other_names() {
    let usage = json!({ "prompt_tokens": 9, "completion_tokens": 2, "prompt_cache_hit_tokens": 4 });
    let last =
        frame(json!({ "choices": [{ "finish_reason": "stop" }], "x_groq": { "usage": usage } }));
    let answer = seen(Reply::ok(content("Fog") + &last)).await.answer();
    assert_eq!(
        answer.usage,
        Some(Usage {
            prompt: 9,
            cached: 4,
            output: 2,
            ..Usage::default()
        })
    );
}

#[tokio::test]
async fn an_end_without_a_finish_reason_is_an_interruption() {
    let half_a_character = [content("Fog").as_bytes(), b"data: {\"a\":\"\xF0\x9F"].concat();
    let replies = [
        Reply::ok(content("Fog")),
        Reply::ok(content("Fog")).then_die(),
        Reply::ok(content("Fog") + "data: [DONE]\n\n"),
        Reply::ok(content("Fog") + "data: {\"choices\":[{\"del"),
        Reply::byte_by_byte(half_a_character),
    ];
    for reply in replies {
        let seen = seen(reply).await;
        assert_eq!(
            (seen.text.as_str(), seen.end),
            ("Fog", Err(ModelError::Interrupted))
        );
    }
}

#[tokio::test]
async fn a_finished_answer_outlives_its_connection() {
    let body = content("Fog") + &finish("stop").replace("data: [DONE]\n\n", "");
    assert_eq!(seen(Reply::ok(body).then_die()).await.answer().text, "Fog");
}

#[tokio::test]
async fn keep_alives_do_not_hide_a_stall() {
    let keep_alives =
        stream::repeat(b": keep-alive\n\ndata: {}\n\n".to_vec()).then(|bytes| async {
            tokio::time::sleep(Duration::from_millis(1)).await;
            bytes
        });
    let (_silent_sender, silent) = Reply::open();
    for reply in [Reply::streaming(keep_alives), silent] {
        let server = Server::chatting([reply]).await;
        let waited = Duration::from_millis(50);
        let mut model = server.client();
        model.client = model.client.with_idle_timeout(waited);
        let error = chat(&model, &request()).await.error();
        assert_eq!(error, ModelError::Stalled { waited });
    }
}

#[tokio::test]
async fn a_runaway_server_is_cut_off() {
    let filler = "a".repeat(1 << 16);
    let call = delta(json!({ "tool_calls": [{ "function": { "name": "move_to" } }] }));
    for (start, again) in [
        ("", content(&filler)),
        ("data: ", filler.clone()),
        ("{\"a\":\"", filler),
        ("", call),
    ] {
        let body = stream::iter([start.into()]).chain(stream::repeat(again.into_bytes()));
        assert_eq!(
            seen(Reply::streaming(body)).await.error(),
            ModelError::TooLarge
        );
    }
}
