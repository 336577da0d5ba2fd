//! Where a prompt is marked for caching, and what the provider says that it cost.

use footlight_models::{Format, Message::*, Request, Usage};
use serde_json::{Value, json};

use crate::{server::*, speaker::*, support::*};

fn story(stable_messages: usize) -> Request {
    let messages = vec![
        System("Rules".into()),
        User("Look.".into()),
        Assistant("Fog".into()),
        User("Wait.".into()),
        User("It is noon.".into()),
    ];
    Request {
        messages,
        stable_messages,
        ..request()
    }
}

/// The texts of the blocks that are marked.
fn marked(value: &Value) -> Vec<&str> {
    match value {
        Value::Object(block) if block.contains_key("cache_control") => {
            vec![block["text"].as_str().unwrap()]
        }
        Value::Object(fields) => fields.values().flat_map(marked).collect(),
        Value::Array(items) => items.iter().flat_map(marked).collect(),
        _ => Vec::new(),
    }
}

#[tokio::test]
async fn the_system_prompt_and_the_last_stable_message_are_marked() {
    let format = Format::Anthropic;
    for (stable, expected) in [
        (0, &[][..]),
        (1, &["Rules"]),
        (3, &["Rules", "Fog"]),
        (4, &["Rules", "Wait."]),
    ] {
        let (server, model) = serve(format, [fog(format)]).await;
        chat(&model, &story(stable)).await.answer();
        let body = &server.bodies_at(chat_path(format))[0];
        assert_eq!(marked(body), expected);
        // The blocks are the same wherever the marks are, or the cache would be missed.
        assert_eq!(body["messages"][2]["content"][1]["text"], "\n\nIt is noon.");
    }
}

#[tokio::test]
async fn openrouter_is_asked_to_cache_only_where_that_is_opt_in() {
    let details = json!({ "cached_tokens": 5, "cache_write_tokens": 3 });
    let usage = json!({ "prompt_tokens": 9, "completion_tokens": 2, "cost": 0.25, "prompt_tokens_details": details });
    let priced = Reply::ok(content("Fog") + &frame(json!({ "usage": usage })) + &finish("stop"));
    let server = Server::chatting([priced, says("Fog")]).await;
    let model = server.client_with(|setup| setup.connection.provider = Some("openrouter".into()));
    let answer = chat(&model.with("model=anthropic/claude-sonnet-5"), &story(3))
        .await
        .answer();
    chat(&model, &story(3)).await.answer();

    let expected = Usage {
        prompt: 9,
        cached: 5,
        cache_written: 3,
        output: 2,
        cost: Some(0.25),
    };
    assert_eq!(answer.usage, Some(expected));
    let bodies = server.bodies();
    assert_eq!(marked(&bodies[0]), ["Rules", "Fog"]);
    assert_eq!(bodies[1]["messages"][0]["content"], "Rules");
    assert!(server.received(PROPS).is_empty());
}
