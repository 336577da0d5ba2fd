//! Reading JSON out of what a model wrote.

use footlight_models::{InvalidAnswer, Schema};
use serde_json::json;

use crate::{server::Server, support::PLACE};

#[test]
fn wrapped_and_lightly_broken_json_is_read() {
    let schema = Schema::new(PLACE).unwrap();
    for text in [
        r#"{"place": "inn 🏮"}"#,
        "```json\n{\"place\": \"inn 🏮\"}\n```\nAnything {else}?",
        "Voilà [1] — the café: {place: 'inn 🏮',} I hope that helps.",
        r#"{"place": "inn 🏮""#,
    ] {
        assert_eq!(
            schema.read(text),
            Ok(json!({ "place": "inn 🏮" })),
            "{text}"
        );
    }
}

#[test]
fn a_broken_list_keeps_all_its_items() {
    let schema = Schema::new(r#"{"type": "array"}"#).unwrap();
    assert_eq!(
        schema.read("Here: [{a: 1}, {a: 2},] Enjoy!"),
        Ok(json!([{ "a": 1 }, { "a": 2 }]))
    );
}

#[test]
fn blank_arguments_are_an_empty_object() {
    assert_eq!(
        Schema::new(r#"{"type": "object"}"#).unwrap().read(" "),
        Ok(json!({}))
    );
}

#[test]
fn a_wrong_answer_is_told_what_to_change() {
    let schema = Schema::new(PLACE).unwrap();
    for (text, advice) in [
        ("I would rather not.", "Write only the JSON"),
        ("", "\"place\" is a required property"),
        (
            r#"{"place": 3}"#,
            "at /place, the value is not of type \"string\"",
        ),
    ] {
        let message = schema.read(text).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn endless_nesting_or_space_is_refused() {
    let schema = Schema::new("{}").unwrap();
    for text in [
        "[".repeat(1000),
        "{a:".repeat(500_000),
        format!("{{a: b{}c", " ".repeat(1 << 20)),
    ] {
        assert!(matches!(schema.read(&text), Err(InvalidAnswer::NotJson(_))));
    }
}

#[test]
fn a_schema_may_refer_to_itself() {
    let source = r##"{"type": "array", "items": {"$ref": "#"}}"##;
    let schema = Schema::new(source).unwrap();
    assert_eq!(schema.source(), source);
    assert!(schema.read("[[[]]]").is_ok() && schema.read("[[1]]").is_err());
    assert_eq!(
        Schema::new(r##"{"$ref": "#"}"##).unwrap().read("1"),
        Ok(json!(1))
    );
}

#[tokio::test]
async fn bad_schemas_and_outside_references_are_refused() {
    let server = Server::start().await;
    let remote = json!({ "$ref": format!("{}/schema", server.origin) }).to_string();
    let file = format!(
        "file://{}/tests/captures/llama-models.json",
        env!("CARGO_MANIFEST_DIR")
    );
    for source in [
        "{",
        "true",
        r#"{"type": "place"}"#,
        &remote,
        &json!({ "$ref": file }).to_string(),
    ] {
        assert!(Schema::new(source).is_err(), "{source}");
    }
    assert!(server.received("/schema").is_empty());
}
