//! Streaming, stopping, failing, and what the model is sent.

use footlight_engine::Environment;
use footlight_engine::assistant::{Command, Event, LineKind};
use footlight_engine::models::Profile;
use footlight_engine::trace::Ending;
use footlight_engine::vault::VaultKind;
use footlight_tests::{Answer, Gate, Rig, eventually};
use serde_json::json;

use super::{Client, add, has};

#[tokio::test]
async fn stop_keeps_what_was_said_and_proposed_and_counts_what_was_spent() {
    let rig = Rig::new().await;
    let mut client = Client::start(&rig).await;
    let create = json!({ "kind": "persona", "name": "Wren" });
    let first = Answer::tool("create_item", create).usage(900, 0, 20);
    rig.server.answer_aside(first);
    rig.server
        .answer_aside(Answer::whole("I was going").wait(&Gate::default()));
    client.begin("Write me.");
    let mut streamed = String::new();
    while streamed != "I was going" {
        if let Event::Text(text) = eventually(client.events.recv()).await.unwrap() {
            streamed += &text;
        }
    }
    client.assistant.send(Command::Stop);
    client.ready().await.unwrap();
    client.noticed("Stopped.");
    assert_eq!(client.lines(LineKind::Assistant), ["I was going"]);
    assert_eq!(client.numbers(), [1]);
    let spent = rig.library.models().spending_this_month().await.unwrap();
    assert_eq!((spent.calls, spent.estimated), (2, 1));
}

#[tokio::test]
async fn a_failure_is_reported_and_sending_again_does_not_repeat_the_message() {
    let mut rig = Rig::new().await;
    let mut client = Client::start(&rig).await;
    let refusal = json!({ "error": { "message": "No such lodger" } });
    rig.server.answer_aside(Answer::status(400, refusal));
    has(
        &client.send("Go ahead.").await.unwrap_err(),
        "No such lodger",
    );
    client.calls([]).await;
    assert_eq!(client.lines(LineKind::Player), ["Go ahead."]);
    has(
        &client.send(&"a ".repeat(40_000)).await.unwrap_err(),
        "longer than",
    );
    client.send("/clear").await.unwrap();
    assert!(client.shown.lines.is_empty());

    rig.environment = Environment::default();
    let mut client = Client::of(&rig.reopen().await, &rig).await;
    assert!(!client.shown.has_model);
    has(
        &client.send("Hello").await.unwrap_err(),
        "No model is set up",
    );
    assert!(client.shown.lines.is_empty());
}

#[tokio::test]
async fn the_last_messages_calls_can_be_inspected_without_the_key() {
    const KEY: &str = "sk-a-key-of-some-length";
    let mut rig = Rig::new().await;
    rig.environment.key = Some(footlight_models::ApiKey::new(KEY).unwrap());
    let mut client = Client::of(&rig.reopen().await, &rig).await;
    let inspect = async |client: &mut Client| {
        client.send("/inspect").await?;
        match client.seen.pop() {
            Some(Event::Inspected(inspection)) => Ok::<_, String>(inspection.turn.clone().unwrap()),
            other => panic!("{other:?}"),
        }
    };
    has(
        &inspect(&mut client).await.unwrap_err(),
        "nothing to inspect",
    );

    client.calls([("search_vault", json!({}))]).await;
    client.send("/pending").await.unwrap();
    let record = inspect(&mut client).await.unwrap();
    assert_eq!(record.ending, Ending::Answered);
    let [first, second] = &record.model_calls[..] else {
        panic!("{record:?}")
    };
    assert_eq!(first.tool_calls[0].name, "search_vault");
    has(&first.attempts[0].body.to_string(), "Go ahead.");
    assert_eq!(second.answer, "Done.");

    let refusal = json!({ "error": { "message": format!("No lodger has {KEY}") } });
    rig.server.answer_aside(Answer::status(400, refusal));
    client.send(&format!("Is it {KEY}?")).await.unwrap_err();
    let record = inspect(&mut client).await.unwrap();
    assert_eq!(
        (record.ending, record.model_calls.len()),
        (Ending::Failed, 1)
    );
    let json = json!(record).to_string();
    assert!(
        json.contains("No lodger has") && !json.contains(KEY),
        "{json}"
    );

    client.send("/clear").await.unwrap();
    inspect(&mut client).await.unwrap_err();
}

#[tokio::test]
async fn a_model_that_never_finishes_is_stopped_and_every_request_fits() {
    let rig = Rig::with_context(4096).await;
    let long = "The reeds whisper all night.\n".repeat(2000);
    add(
        &rig,
        VaultKind::Character,
        "Orla",
        &[("description", &long)],
    )
    .await;
    let mut client = Client::start(&rig).await;
    for number in 1..=6 {
        rig.server
            .answer_aside(Answer::whole(&"Rain. ".repeat(200)));
        client.send(&format!("Message {number}.")).await.unwrap();
    }
    let sixth = rig.server.requests().pop().unwrap().text();
    assert!(!sixth.contains("Message 1.") && sixth.contains("Message 5."));

    let read = json!({ "item": "Orla", "part": 2 });
    rig.server
        .answer_asides_with(move |_| Some(Answer::tool("read_item", read.clone())));
    client.send("Read on.").await.unwrap();
    client.noticed("stopped after 12 steps");
    let requests = rig.server.requests();
    assert_eq!(requests.len(), 18);
    has(requests[17].last(), "Call again with part 3");
    has(&requests[17].text(), "Read on.");
    has(&requests[17].text(), "Left out to make room");
    for request in requests {
        let size = footlight_models::count_tokens(&request.text());
        assert!(u64::from(size) + request.body["max_tokens"].as_u64().unwrap() < 4096);
    }
}

#[tokio::test]
async fn the_role_falls_back_to_the_storys_model_and_tools_can_be_text() {
    let mut rig = Rig::new().await;
    let mut profile = Profile::default();
    for (key, value) in [
        ("model", "scripted"),
        ("context", "8192"),
        ("tools", "text"),
    ] {
        profile.set(key, value).unwrap();
    }
    rig.save_model(&rig.server.url, profile, None).await;
    rig.environment = Environment::default();
    let mut client = Client::of(&rig.reopen().await, &rig).await;
    rig.server.reply(
        r#"One moment.<tool_call>{"name": "create_item", "arguments": {"kind": "persona", "name": "Wren"}}</tool_call>"#,
    );
    client.send("Write me.").await.unwrap();
    let request = rig.server.last_request();
    assert!(request.body.get("tools").is_none());
    has(request.system(), "- create_item:");
    has(request.last(), "Proposed #1 New persona: Wren");
    assert_eq!(client.lines(LineKind::Assistant)[0], "One moment.");
    assert!(rig.library.models().roles().contains(&"assistant".into()));
}

#[tokio::test]
async fn a_prompt_set_overrides_its_templates_unless_the_edit_fails() {
    let rig = Rig::new().await;
    let (prompts, key) = (rig.library.prompts(), "host/assistant");
    prompts.create("Terse", None).await.unwrap();
    prompts
        .save("Terse", key, "Know {{ kinds.size }} kinds.")
        .await
        .unwrap();
    let mut client = Client::start(&rig).await;
    has(
        &client.send("/prompts Wordy").await.unwrap_err(),
        "no prompt set",
    );
    client.send("/prompts terse").await.unwrap();
    rig.server
        .answer_asides_with(|_| Some(Answer::text("Yes.")));
    client.send("Is {{ wiki }} text?").await.unwrap();
    let request = rig.server.requests().pop().unwrap();
    assert_eq!(request.system(), "Know 5 kinds.");
    assert_eq!(request.last(), "Is {{ wiki }} text?");

    prompts.save("Terse", key, "{{ nothing }}").await.unwrap();
    client.send("Again.").await.unwrap();
    client.noticed("“Terse” failed");
    let request = rig.server.requests().pop().unwrap();
    has(request.system(), "greeting.1, greeting.2");
}
