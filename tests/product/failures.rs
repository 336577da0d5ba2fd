//! A failing server gives a message to act on, keeps the typed action and commits nothing.

use footlight_engine::Command;
use footlight_engine::domain::limits;
use footlight_tests::{Answer, Player, QUAY, Rig};
use serde_json::json;

async fn message_from(player: &mut Player) -> String {
    let outcome = player.enter("I knock.").await;
    let failure = outcome.failure().unwrap();
    assert_eq!(failure.action.as_deref(), Some("I knock."));
    assert!(!outcome.committed() && !failure.stopped);
    assert_eq!(player.texts().await.len(), 1);
    failure.message.clone()
}

async fn message_for(answer: Answer) -> String {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.answer(answer);
    let message = message_from(&mut player).await;
    player.play("I knock.").await;
    assert_eq!(
        rig.server.last_request().text().matches("I knock.").count(),
        1
    );
    message
}

#[tokio::test]
async fn a_failed_action_comes_back_as_it_was_typed() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    for line in ["/say Hello.", "/think Odd.", "//shrug"] {
        let refusal = json!({"error": {"message": "No."}});
        rig.server.answer(Answer::status(422, refusal));
        let outcome = player.enter(line).await;
        assert_eq!(outcome.failure().unwrap().action.as_deref(), Some(line));
    }
}

#[tokio::test]
async fn a_server_that_is_down() {
    let mut rig = Rig::new().await;
    // Bound and not listening, so that no other test can be given the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = format!("http://{}/v1", socket.local_addr().unwrap());
    rig.environment.base_url = Some(address.clone());
    let mut player = Player::open(&rig.reopen().await, rig.create(QUAY, &[]).await.unwrap()).await;
    assert!(message_from(&mut player).await.contains(&address));
}

#[tokio::test]
async fn no_server_at_all() {
    let mut rig = Rig::new().await;
    rig.environment.base_url = None;
    let mut player = Player::open(&rig.reopen().await, rig.create(QUAY, &[]).await.unwrap()).await;
    assert!(
        message_from(&mut player)
            .await
            .starts_with("No model is set up.")
    );
}

#[tokio::test]
async fn a_refused_key() {
    let body = json!({ "error": { "message": "Invalid API Key" } });
    assert!(message_for(Answer::status(401, body)).await.contains("key"));
}

#[tokio::test]
async fn an_overflow() {
    let body = json!({ "error": { "code": "context_length_exceeded", "message": "Too long." } });
    assert!(
        message_for(Answer::status(400, body))
            .await
            .contains("context")
    );
}

#[tokio::test]
async fn an_answer_with_nothing_in_it() {
    for answer in [
        Answer::text(""),
        Answer::text(" \n"),
        Answer::reasoning("Hm."),
    ] {
        assert!(message_for(answer).await.contains("model"));
    }
}

#[tokio::test]
async fn a_stream_that_dies_leaves_a_draft_to_keep() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server
        .answer(Answer::text("[mood: grim]\nThe door opens on").die());
    message_from(&mut player).await;
    player.play("/keep").await;
    assert_eq!(player.texts().await[1..], ["I knock.", "The door opens on"]);
    assert_eq!(player.state().await.scene().mood.unwrap(), "grim");
}

#[tokio::test]
async fn a_draft_that_was_cleared_can_be_kept_if_its_rewrite_is_stopped() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    let gate = footlight_tests::Gate::default();
    rig.server.reply("The door opens. I shiver.");
    rig.server.answer(Answer::text("").wait(&gate));
    player.session.send(Command::Send("I knock.".into()));
    gate.reached().await;
    assert!(
        player
            .command(Command::Stop)
            .await
            .failure()
            .unwrap()
            .can_keep
    );
    player.play("/keep").await;
    assert_eq!(player.texts().await[2], "The door opens. I shiver.");
}

#[tokio::test]
async fn a_model_that_is_silent_after_a_tool_is_asked_again_without_tools() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.answer(Answer::tool("nonesuch", json!({})));
    rig.server.reply("");
    player.play("I knock.").await;
    assert!(rig.server.last_request().body["tools"].is_null());
}

#[tokio::test]
async fn an_action_that_is_too_long_is_refused_before_any_call() {
    let rig = Rig::with_context(2048).await;
    let mut player = rig.play(&[]).await;
    for (action, words) in [
        (
            "a".repeat(limits::ACTION + 1),
            "The action is longer than 64 KiB",
        ),
        ("word ".repeat(3000), "Shorten the action"),
    ] {
        let outcome = player.enter(&action).await;
        let failure = outcome.failure().unwrap();
        assert!(failure.message.contains(words), "{}", failure.message);
        assert_eq!(failure.action.as_deref(), Some(action.trim()));
    }
    assert!(rig.server.requests().is_empty());
}
