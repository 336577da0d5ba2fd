//! A plugin that misbehaves loses its own contribution, and nothing else is lost.

use footlight_tests::{Answer, Rig};
use serde_json::json;

const ITEMS: &str = "permissions: {stage: [items], models: [plugin]}";

/// Plays a turn with a sound plugin and one that stages, speaks and then does `misdeed`.
async fn notice_for(misdeed: &str) -> String {
    let rig = Rig::new().await;
    rig.install_probe("bad", ITEMS).await;
    rig.install_probe("good", ITEMS).await;
    let script = format!("/set bad.context=gain Curse 1; say BAD-BLOCK; {misdeed}");
    let setup = [
        "/with bad",
        "/with good",
        &script,
        "/set good.context=gain Charm 1; say GOOD-BLOCK",
    ];
    let mut player = rig.play(&setup).await;

    let outcome = player.play("I knock.").await;
    let request = rig.server.last_request().text();
    assert!(request.contains("GOOD-BLOCK") && !request.contains("BAD-BLOCK"));
    assert_eq!(
        (
            player.quantity("Charm").await,
            player.quantity("Curse").await
        ),
        (1, 0)
    );
    let [notice] = outcome.notices()[..] else {
        panic!("expected one notice, not {:?}", outcome.notices());
    };
    notice.to_owned()
}

#[tokio::test]
async fn an_endless_loop_is_stopped() {
    assert_eq!(
        notice_for("loop").await,
        "bad ran for more than 2 seconds and was stopped"
    );
}

#[tokio::test]
async fn an_endless_run_of_host_calls_is_stopped() {
    let notice = notice_for("times 4000000000 scan none").await;
    assert_eq!(notice, "bad ran for more than 2 seconds and was stopped");
}

#[tokio::test]
async fn a_memory_hog_is_stopped() {
    assert_eq!(
        notice_for("hog").await,
        "bad used more than 128 MiB of memory and was stopped"
    );
}

#[tokio::test]
async fn a_panic_is_reported_with_its_message_and_place() {
    let notice = notice_for("panic").await;
    assert!(
        notice.starts_with("bad crashed: the probe was told to ("),
        "{notice}"
    );
    assert!(notice.contains("script.rs:"), "{notice}");
}

#[tokio::test]
async fn endless_recursion_is_a_crash_of_the_plugin_alone() {
    assert!(notice_for("recurse").await.starts_with("bad crashed: "));
}

#[tokio::test]
async fn a_call_without_permission_names_the_permission() {
    assert_eq!(
        notice_for("length").await,
        "bad failed: it needs `story: public` under `permissions` in its plugin.yaml"
    );
}

#[tokio::test]
async fn staging_is_limited_by_count_and_by_size() {
    for misdeed in ["times 1000 gain Pebble 1", "fill big 4200000"] {
        assert_eq!(
            notice_for(misdeed).await,
            "bad failed: one turn can stage at most 1000 operations and 4 MiB"
        );
    }
}

#[tokio::test]
async fn one_plugin_may_make_sixteen_model_calls_in_a_turn() {
    assert_eq!(
        notice_for("times 17 ask plugin").await,
        "bad failed: a plugin may make at most 16 model calls in one turn"
    );
}

#[tokio::test]
async fn all_plugins_together_may_make_thirty_two_and_the_narrators_is_one_of_them() {
    let rig = Rig::new().await;
    let mut setup = Vec::new();
    for id in ["a", "b", "c"] {
        rig.install_probe(id, ITEMS).await;
        setup.extend([
            format!("/with {id}"),
            format!("/set {id}.prepare=times 16 ask plugin"),
        ]);
    }
    let mut player = rig
        .play(&setup.iter().map(String::as_str).collect::<Vec<_>>())
        .await;
    let outcome = player.play("I knock.").await;
    assert_eq!(rig.server.requests().len(), 32);
    let over = "failed: all plugins together may make at most 32 model calls in one turn";
    assert_eq!(
        outcome.notices(),
        [format!("b {over}"), format!("c {over}")]
    );
}

#[tokio::test]
async fn a_tool_that_misbehaves_costs_neither_the_narrator_nor_the_turn() {
    for misdeed in ["loop", "hog", "panic", "length"] {
        let rig = Rig::new().await;
        rig.install_probe("bad", ITEMS).await;
        let mut player = rig
            .play(&[
                "/with bad",
                &format!("/set bad.tool=gain Curse 1; {misdeed}"),
            ])
            .await;
        rig.server.answer(Answer::tool("probe", json!({})));
        let outcome = player.play("I knock.").await;
        assert!(matches!(outcome.notices()[..], [notice] if notice.starts_with("bad ")));
        assert!(
            rig.server
                .last_request()
                .last()
                .contains("the tool is not working")
        );
        assert_eq!(player.quantity("Curse").await, 0);
    }
}

#[tokio::test]
async fn three_faults_in_a_row_pause_a_plugin_until_it_is_turned_on_again() {
    let rig = Rig::new().await;
    rig.install_probe("bad", "permissions: {story: public}")
        .await;
    let mut player = rig.play(&["/with bad", "/set bad.context=$action"]).await;
    for (action, notices) in [
        ("fail", 1),
        ("fail", 1),
        ("say ok", 0),
        ("fail", 1),
        ("fail", 1),
    ] {
        assert_eq!(player.play(action).await.notices().len(), notices);
    }
    assert!(
        player.play("fail").await.notices()[1]
            .starts_with("bad is paused after 3 faults in a row.")
    );
    assert!(player.play("fail").await.notices().is_empty());
    player.enter("/with bad").await;
    assert_eq!(player.play("fail").await.notices().len(), 1);
}

#[tokio::test]
async fn a_model_error_is_not_held_against_the_plugin() {
    let rig = Rig::new().await;
    rig.install_probe("asker", ITEMS).await;
    let mut player = rig
        .play(&["/with asker", "/set asker.prepare=ask plugin"])
        .await;
    for _ in 0..4 {
        rig.server.answer_aside(Answer::text("Half").die());
        assert_eq!(player.play("I wait.").await.notices().len(), 1);
    }
}

#[tokio::test]
async fn a_narrator_that_crashes_fails_the_turn_and_gives_the_action_back() {
    let rig = Rig::new().await;
    rig.install_probe("bard", "provides: [narration]").await;
    let mut player = rig
        .play(&["/with bard", "/set bard.narrate=write Once; panic"])
        .await;
    let outcome = player.enter("I knock.").await;
    let failure = outcome.failure().unwrap();
    assert!(failure.message.starts_with("bard crashed: "));
    assert_eq!(failure.action.as_deref(), Some("I knock."));
    assert_eq!(player.texts().await.len(), 1);
}

#[tokio::test]
async fn a_retry_does_not_reroll_and_the_next_turn_does() {
    let rig = Rig::new().await;
    rig.install_probe("dice", "").await;
    let mut player = rig.play(&["/with dice", "/set dice.context=roll"]).await;
    let mut rolls = Vec::new();
    for line in ["I jump.", "/retry", "I jump."] {
        player.play(line).await;
        let request = rig.server.last_request();
        rolls.push(
            request
                .last()
                .lines()
                .find(|line| line.starts_with("roll="))
                .unwrap()
                .to_owned(),
        );
    }
    assert!(rolls[0] == rolls[1] && rolls[1] != rolls[2], "{rolls:?}");
}
