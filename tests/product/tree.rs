//! Undo, redo, retry, edits and continuations.

use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Player, Rig};

const OPENING: &str = "Fog lies on the quay.";

#[tokio::test]
async fn a_played_story_comes_back_after_a_restart() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server
        .reply("[mood: tense]\nThe door sticks.\n\nOdo: “Push.”");
    player.play("I knock.").await;
    let id = player.id;
    player.quit().await;

    let player = Player::open(&rig.reopen().await, id).await;
    assert_eq!(
        player.texts().await,
        [
            OPENING,
            "I knock.",
            "The door sticks.\n\nOdo Farrow: “Push.”"
        ]
    );
    assert_eq!(player.story.entries, player.entries().await);
    assert_eq!(player.story.head.words, 13);
    assert_eq!(player.state().await.scene().mood.unwrap(), "tense");
}

#[tokio::test]
async fn undo_and_redo_move_entries_and_state_together_and_survive_a_restart() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.reply("[scene: The Loft]\nDust.");
    player.play("I climb.").await;
    let played = player.state().await;

    player.enter("/undo").await;
    assert_eq!(player.texts().await, [OPENING]);
    assert_eq!(player.state().await.scene().place.unwrap(), "The Quay");
    assert_eq!(
        player.enter("/undo").await.notices(),
        ["There is nothing to undo."]
    );

    let mut player = Player::open(&rig.reopen().await, player.id).await;
    assert!(player.story.navigation.can_redo);
    player.enter("/redo").await;
    assert_eq!(player.texts().await, [OPENING, "I climb.", "Dust."]);
    assert_eq!(player.state().await, played);
    assert_eq!(
        player.enter("/redo").await.notices(),
        ["There is nothing to redo."]
    );
}

#[tokio::test]
async fn a_retry_asks_the_same_again_and_keeps_every_reply_with_its_own_state() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server
        .answer(Answer::reasoning("tide").then("[mood: grim]\nFirst."));
    rig.server.answer(Answer::reasoning("wind").then("Second."));
    player.play("I wait.").await;
    player.play("/retry").await;
    player.play("/retry").await;

    let requests = rig.server.requests();
    assert!(
        requests
            .iter()
            .all(|request| request.messages() == requests[0].messages())
    );
    assert_eq!(
        (
            player.story.navigation.attempt,
            player.story.navigation.attempts
        ),
        (3, 3)
    );
    for (attempt, text, mood, reasoning) in [
        (1, "First.", "grim", "tide"),
        (2, "Second.", "calm", "wind"),
    ] {
        player.command(Command::ShowAttempt(attempt)).await;
        assert_eq!(player.story.navigation.attempt, attempt);
        assert_eq!(player.texts().await, [OPENING, "I wait.", text]);
        assert_eq!(player.state().await.scene().mood.unwrap(), mood);
        assert_eq!(
            player.story.entries[2].reply().unwrap().reasoning,
            reasoning
        );
    }

    assert_eq!(
        player.enter("/reply 4").await.notices(),
        ["The last reply has no such attempt."]
    );
    player.play("I go on.").await;
    let request = rig.server.last_request().text();
    assert!(
        request.contains("Second.") && !request.contains("First.") && !request.contains("wind")
    );
}

#[tokio::test]
async fn a_failed_retry_leaves_the_reply_in_place() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I wait.").await;
    rig.server.answer(Answer::text("Half a").die());
    assert!(player.enter("/retry").await.failure().is_some());
    assert_eq!(player.texts().await, [OPENING, "I wait.", "Reply 1."]);
    assert_eq!(player.story.navigation.attempts, 1);
}

#[tokio::test]
async fn any_entry_can_be_edited_and_the_edit_undone() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    player.play("I wait.").await;
    player.enter("/edit 0 Rain.\\n\\nIlse: “Late again.”").await;
    player.enter("/edit 1 I shout.").await;

    let edited = "Rain.\n\nIlse Marrin: “Late again.”";
    assert_eq!(
        player.texts().await,
        [edited, "I shout.", "Reply 1.", "I wait.", "Reply 2."]
    );
    player.play("I listen.").await;
    let request = rig.server.last_request().text();
    assert!(
        request.contains("I shout.") && !request.contains("I knock.") && !request.contains(OPENING)
    );

    for _ in 0..3 {
        player.enter("/undo").await;
    }
    assert_eq!(
        player.texts().await,
        [OPENING, "I knock.", "Reply 1.", "I wait.", "Reply 2."]
    );
    assert_eq!(
        player.enter("/edit 5 No.").await.notices(),
        ["There is no entry at position 5."]
    );
    assert_eq!(
        player.enter("/edit 1").await.notices(),
        ["An entry cannot be empty. Undo takes a turn back."]
    );
}

#[tokio::test]
async fn editing_the_last_replys_cues_moves_the_scene() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.reply("[scene: The Loft]\nDust.");
    player.play("I climb.").await;
    player
        .enter("/edit last [mood: grim]\\nThe ladder breaks.")
        .await;
    let scene = player.state().await.scene();
    assert_eq!(
        (scene.place.unwrap(), scene.mood.unwrap()),
        ("The Quay".into(), "grim".into())
    );
}

#[tokio::test]
async fn retries_carry_the_players_edits_and_corrections_but_not_the_reply() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    player.enter("/edit 0 Rain.").await;
    player.enter("/edit 1 I shout.").await;
    player.enter("/edit 2 An edited reply.").await;
    player.enter("/scene The Roof").await;

    for reply in ["Reply 2.", "Reply 3."] {
        player.play("/retry").await;
        assert_eq!(player.texts().await, ["Rain.", "I shout.", reply]);
        assert_eq!(player.state().await.scene().place.unwrap(), "The Roof");
        let request = rig.server.last_request();
        assert!(request.text().contains("Rain.") && !request.text().contains("An edited reply."));
        assert!(request.last().contains("The Roof") && request.last().ends_with("I shout."));
    }
    player.enter("/reply 1").await;
    assert_eq!(
        player.texts().await,
        ["Rain.", "I shout.", "An edited reply."]
    );
}

#[tokio::test]
async fn continuing_extends_the_reply_in_place_and_sends_it_once() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server
        .answer(Answer::text("The rope frays").finish("length"));
    player.play("I pull.").await;

    rig.server.answer(Answer::text(" and").die());
    assert!(player.enter("/continue").await.failure().is_some());
    rig.server.reply(" and parts.");
    let outcome = player.play("/continue").await;
    assert!(
        outcome
            .0
            .iter()
            .any(|event| matches!(event, Event::Committed { position: 2 }))
    );
    assert_eq!(
        player.texts().await,
        [OPENING, "I pull.", "The rope frays and parts."]
    );
    assert_eq!(
        rig.server
            .last_request()
            .text()
            .matches("The rope frays")
            .count(),
        1
    );

    player.enter("/undo").await;
    assert_eq!(player.texts().await[2], "The rope frays");
    player.enter("/redo").await;
    player.play("/retry").await;
    assert_eq!(player.texts().await, [OPENING, "I pull.", "Reply 4."]);
    player.enter("/reply 1").await;
    assert_eq!(player.texts().await[2], "The rope frays and parts.");
}

#[tokio::test]
async fn a_world_without_an_opening_begins_with_continue() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write("world/world.yaml", "name: Bare\nsummary: No opening.");
    let mut player = rig.play_in(&world, &["/pack low-cost"]).await;
    assert_eq!(
        player.enter("/retry").await.failure().unwrap().message,
        "There is no reply to retry yet. The opening can only be edited."
    );
    player.play("/continue").await;
    player.play("/retry").await;
    assert_eq!(player.texts().await, ["Reply 2."]);
}

#[tokio::test]
async fn the_character_and_the_note_survive_undo_and_reach_the_prompt() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    player.enter("/character name Juniper Ash").await;
    player
        .enter("/character description Has a wooden leg.")
        .await;
    player.enter("/note Let it snow.").await;
    player.enter("/undo").await;
    assert_eq!(
        player.enter("/character name odo").await.notices(),
        ["Someone else in this story answers to \"odo\". Choose another name."]
    );

    player.play("I limp.").await;
    let request = rig.server.last_request();
    assert!(
        request.system().contains("Juniper Ash") && request.system().contains("Has a wooden leg.")
    );
    assert!(request.last().contains("Let it snow.") && !request.system().contains("Let it snow."));
}
