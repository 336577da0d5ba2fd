//! Plugins stage, and the host commits all or nothing.

use footlight_engine::{Command, DraftChange, Event};
use footlight_tests::{Answer, Gate, Player, Rig};
use serde_json::json;

const SHOP: &str = "permissions: {story: public, stage: [items], models: [plugin]}";

/// Every export that can stage in a turn does so.
async fn busy_turn(rig: &Rig) -> Player {
    rig.install_probe("shop", SHOP).await;
    rig.server.answer(Answer::tool("probe", json!({})));
    rig.play(&[
        "/with shop",
        "/set shop.prepare=count prepared",
        "/set shop.context=gain Coin -1",
        "/set shop.tool=gain Coin -2 Rope 1; items",
        "/set shop.view=items; scan",
    ])
    .await
}

#[tokio::test]
async fn what_was_staged_is_seen_within_the_turn_and_committed_with_it() {
    let rig = Rig::new().await;
    let mut player = busy_turn(&rig).await;
    player.play("I buy rope.").await;
    assert!(rig.server.last_request().last().contains("Coin=7\nRope=1"));
    assert_eq!(
        player.probe_view("shop").await,
        ["Coin=7", "Rope=1", "prepared=1"]
    );

    player.enter("/undo").await;
    assert_eq!(player.probe_view("shop").await, ["Coin=10"]);
}

#[tokio::test]
async fn staged_operations_vanish_when_narration_fails() {
    let rig = Rig::new().await;
    let mut player = busy_turn(&rig).await;
    rig.server
        .answer(Answer::text("[mood: grim]\nThe rope is").die());
    assert!(player.enter("I buy rope.").await.failure().is_some());
    assert_eq!(player.probe_view("shop").await, ["Coin=10"]);
    assert_eq!(player.state().await.scene().mood.unwrap(), "calm");
    assert_eq!(player.texts().await.len(), 1);
}

#[tokio::test]
async fn staged_operations_vanish_on_stop_even_if_the_draft_is_kept() {
    let rig = Rig::new().await;
    let mut player = busy_turn(&rig).await;
    rig.server
        .answer(Answer::text("fresh rope lies ").wait(&Gate::default()));
    player.session.send(Command::Send("I buy rope.".into()));
    player.until(|event| matches!(event, Event::Draft(DraftChange::Text(text)) if text.contains("rope") || text.contains("lie"))).await;
    player.session.send(Command::Stop);

    let outcome = player.until_ready().await;
    let failure = outcome.failure().unwrap();
    assert!(failure.stopped && failure.can_keep);
    assert_eq!(failure.action.as_deref(), Some("I buy rope."));
    assert_eq!(player.probe_view("shop").await, ["Coin=10"]);
    assert_eq!(player.texts().await.len(), 1);

    player.play("/keep").await;
    let texts = player.texts().await;
    assert!(
        texts[1] == "I buy rope." && texts[2].starts_with("fresh rope"),
        "{texts:?}"
    );
    assert_eq!(player.probe_view("shop").await, ["Coin=10"]);
    assert_eq!(
        player.enter("/keep").await.notices(),
        ["There is no draft to keep."]
    );
}

#[tokio::test]
async fn a_refused_batch_changes_nothing_and_the_model_is_told_why() {
    let rig = Rig::new().await;
    rig.install_probe("shop", SHOP).await;
    let mut player = rig
        .play(&["/with shop", "/set shop.tool=gain Boat 1 Coin -11"])
        .await;
    rig.server.answer(Answer::tool("probe", json!({})));
    assert!(player.play("I buy a boat.").await.notices().is_empty());
    let told = "Refused: 11 × Coin needed, but only 10 carried. Nothing changed.";
    assert_eq!(rig.server.last_request().last(), told);
    assert_eq!(
        (player.quantity("Boat").await, player.quantity("Coin").await),
        (0, 10)
    );
}

#[tokio::test]
async fn a_batch_that_no_longer_holds_at_commit_is_shown_to_the_player() {
    let rig = Rig::new().await;
    rig.install_probe("shop", SHOP).await;
    let setup = [
        "/with shop",
        "/set shop.prepare=gain Coin -10 Boat 1",
        "/set shop.job=ask plugin; gain Coin -1",
    ];
    let (job, reply) = (Gate::default(), Gate::default());
    rig.server.answer_aside(Answer::text("Done.").wait(&job));
    let id = rig.create(footlight_tests::QUAY, &setup).await.unwrap();
    // Another process holds the job, so that this one's turn does not cancel it.
    let mut other = Player::open(&rig.reopen().await, id).await;
    job.reached().await;

    rig.server
        .answer_aside(Answer::text("Never.").wait(&Gate::default()));
    rig.server.answer(Answer::text("Sold.").wait(&reply));
    let mut player = Player::open(&rig.library, id).await;
    player.session.send(Command::Send("I buy a boat.".into()));
    reply.reached().await;
    job.open();
    other.enter("/wait").await;
    reply.open();

    let outcome = player.until_ready().await;
    assert!(outcome.committed());
    assert_eq!(
        outcome.notices(),
        [
            "A change from shop no longer held and was left out: 10 × Coin needed, but only 9 carried."
        ]
    );
    assert_eq!(player.quantity("Boat").await, 0);
}

#[tokio::test]
async fn bad_tool_calls_are_answered_and_endless_ones_end() {
    let rig = Rig::new().await;
    rig.install_probe("shop", SHOP).await;
    let mut player = rig.play(&["/with shop", "/set shop.tool=say fine"]).await;
    rig.server.answer(Answer::tool("nonesuch", json!({})));
    rig.server
        .answer(Answer::tool("probe", json!({ "n": "many" })));
    for _ in 0..4 {
        rig.server.answer(Answer::tool("probe", json!({})));
    }
    player.play("I dither.").await;

    let requests = rig.server.requests();
    assert!(
        requests[1]
            .last()
            .starts_with("Error: there is no such tool.")
    );
    assert!(requests[2].last().starts_with("Error: "));
    assert!(requests[5].body["tools"].is_array() && requests[6].body["tools"].is_null());
}

#[tokio::test]
async fn own_data_is_paged_in_key_order_with_staged_changes_on_top() {
    let rig = Rig::new().await;
    rig.install_probe("probe", SHOP).await;
    let mut player = rig
        .play(&["/with probe", "/set probe.context=$action"])
        .await;
    player
        .play("set a/1 x; set a/2 x; set a/3 x; set a/灯 x; set b x")
        .await;
    player
        .play("remove a/1; remove a/2; set a/0 y; set a/3 y; scan a/")
        .await;
    assert!(
        rig.server
            .last_request()
            .last()
            .contains("a/0=\"y\"\na/3=\"y\"\na/灯=\"x\"\n\n")
    );
}

#[tokio::test]
async fn a_plugins_action_is_a_correction_that_can_be_undone_and_outlives_a_retry() {
    let rig = Rig::new().await;
    rig.install_probe("probe", SHOP).await;
    let mut player = rig
        .play(&["/with probe", "/set probe.view=items; scan"])
        .await;
    player.play("I knock.").await;
    player.enter("/probe gain Coin 5; set k v").await;
    player.enter("/undo").await;
    assert_eq!(player.probe_view("probe").await, ["Coin=10"]);
    player.enter("/redo").await;
    player.play("/retry").await;
    assert_eq!(player.probe_view("probe").await, ["Coin=15", r#"k="v""#]);
}
