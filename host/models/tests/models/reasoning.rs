//! Reasoning is kept apart from the text, however it arrives.

use footlight_models::ModelError;
use serde_json::json;

use crate::{server::*, support::*};

#[tokio::test]
async fn reasoning_fields_are_read_once() {
    let thinking = json!([{ "type": "thinking", "thinking": [{ "type": "text", "text": "d" }] }]);
    let body = delta(json!({ "reasoning": "a" }))
        + &delta(json!({ "reasoning_content": "b", "content": null }))
        + &delta(json!({ "reasoning": "c", "reasoning_content": "c" }))
        + &delta(json!({ "content": thinking }))
        + &delta(json!({ "content": [{ "type": "text", "text": "Fog" }] }))
        + &finish("stop");
    let answer = seen(Reply::ok(body)).await.answer();
    assert_eq!(
        (answer.reasoning.as_str(), answer.text.as_str()),
        ("abcd", "Fog")
    );
}

#[tokio::test]
async fn think_tags_are_split_out() {
    let cases = [
        (
            "\n<think>\nIs 1 < 2?</think>\n\nFog é.",
            "Is 1 < 2?",
            "Fog é.",
            0,
        ),
        ("<thinking>Plan it.</thinking>Fog.", "Plan it.", "Fog.", 0),
        (
            "<reasoning>a</reasoning>\n<thought>b</thought> Fog.",
            "ab",
            "Fog.",
            0,
        ),
        (
            "<think><thought>a</thought>b</think>Fog.",
            "<thought>a</thought>b",
            "Fog.",
            0,
        ),
        ("Fog.</thought>", "", "Fog.</thought>", 0),
        ("<think></think> Fog.", "", "Fog.", 0),
        ("Plan it.</think>\nFog.", "Plan it.", "Fog.", 1),
        ("<think>a</think>Fog.</think> Rain.", "a", "Fog. Rain.", 0),
        ("Fog.<think>never closed", "never closed", "Fog.", 0),
        (
            " and <b>fog</b> <<thin> <thi",
            "",
            " and <b>fog</b> <<thin> <thi",
            0,
        ),
    ];
    for (written, reasoning, text, withdrawals) in cases {
        let seen = however_split(written, "stop", &request()).await;
        assert_eq!(seen.withdrawals, withdrawals, "{written}");
        let answer = seen.answer();
        assert_eq!(
            (answer.reasoning.as_str(), answer.text.as_str()),
            (reasoning, text)
        );
    }
}

#[tokio::test]
async fn reasoning_that_eats_the_limit_is_named() {
    let error = however_split("<think>On and on", "length", &request())
        .await
        .error();
    assert_eq!(error, ModelError::EmptyAtLimit { reasoning: true });
    assert!(error.to_string().contains("still reasoning"));
}

#[tokio::test]
async fn a_blank_answer_is_an_error_and_shows_nothing() {
    for written in [" \n\n", "<think>Hm.</think>\n"] {
        let seen = however_split(written, "stop", &request()).await;
        assert_eq!((seen.text.as_str(), seen.end), ("", Err(ModelError::Empty)));
    }
}
