//! Follow-up work: durable, in order, and tied to the turn that caused it.

use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Player, Rig};

async fn with_job(rig: &Rig, follow_up: &str, script: &str) -> Player {
    let manifest =
        format!("permissions: {{story: public, models: [plugin]}}\nfollowUp: {follow_up}");
    rig.install_probe("probe", &manifest).await;
    let mut player = rig.play(&["/with probe", "/set probe.view=scan"]).await;
    // The opening is handled before the script is set, so that each test starts with nothing pending.
    player.enter("/wait").await;
    player.enter(&format!("/set probe.job={script}")).await;
    player
}

#[tokio::test]
async fn a_result_follows_its_turn_through_undo_and_retry() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "count runs").await;
    player.play("I knock.").await;
    player.enter("/wait").await;
    let first = ["runs=1", r#"seen/001="I knock.""#, r#"seen/002="Reply 1.""#];
    assert_eq!(player.probe_view("probe").await, first);

    player.play("/retry").await;
    player.enter("/wait").await;
    assert_eq!(
        player.probe_view("probe").await[2],
        r#"seen/002="Reply 2.""#
    );
    player.enter("/reply 1").await;
    assert_eq!(player.probe_view("probe").await, first);
    player.enter("/undo").await;
    assert!(player.probe_view("probe").await.is_empty());
}

#[tokio::test]
async fn unfinished_work_is_picked_up_after_a_restart() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "ask plugin; count runs").await;
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("Never.").wait(&gate));
    player.play("I knock.").await;
    gate.reached().await;
    let id = player.id;
    player.quit().await;

    let mut player = Player::open(&rig.reopen().await, id).await;
    player.enter("/wait").await;
    assert_eq!(player.probe_view("probe").await[0], "runs=1");
}

#[tokio::test]
async fn a_failed_job_keeps_the_turn_and_is_caught_up_in_one_call() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{batch: 4}", "count runs; ask plugin").await;
    rig.server.answer_aside(Answer::text("Half").die());
    player.play("One.").await;
    assert!(player.enter("/wait").await.notices()[0].starts_with("probe failed: "));
    assert!(player.probe_view("probe").await.is_empty());

    player.play("Two.").await;
    player.enter("/wait").await;
    let view = player.probe_view("probe").await;
    assert_eq!((view[0].as_str(), view.len()), ("runs=1", 5));

    // The result belonged to the newer turn, so the older one is pending again without it.
    player.enter("/undo").await;
    player.enter("/wait").await;
    assert_eq!(player.probe_view("probe").await.len(), 3);
}

#[tokio::test]
async fn a_plugin_that_skips_its_backlog_gets_only_the_newest_turn() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{backlog: skip}", "say").await;
    player.enter("/without probe").await;
    player.play("One.").await;
    player.play("Two.").await;
    player.enter("/with probe").await;
    player.enter("/wait").await;
    assert_eq!(
        player.probe_view("probe").await,
        [r#"seen/003="Two.""#, r#"seen/004="Reply 2.""#]
    );
}

#[tokio::test]
async fn send_cancels_a_job_that_holds_a_local_server_and_it_reruns_as_of_its_own_turn() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "ask plugin; count runs").await;
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("Never.").wait(&gate));
    player.play("One.").await;
    gate.reached().await;

    assert!(player.play("Two.").await.notices().is_empty());
    player.enter("/wait").await;
    assert_eq!(player.probe_view("probe").await[0], "runs=2");
    player.enter("/undo").await;
    assert_eq!(player.probe_view("probe").await[0], "runs=1");
}

#[tokio::test]
async fn nothing_is_spent_on_an_undone_turn() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "ask plugin; ask plugin").await;
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("Late.").wait(&gate));
    player.play("One.").await;
    gate.reached().await;
    player.enter("/undo").await;
    gate.open();

    let outcome = player.command(Command::Wait).await;
    assert!(outcome.notices().is_empty());
    assert!(
        outcome
            .0
            .iter()
            .any(|event| matches!(event, Event::Working(names) if names.is_empty()))
    );
    assert_eq!(rig.server.requests().len(), 2);
}

#[tokio::test]
async fn a_job_whose_turn_is_undone_under_it_is_not_reported_as_failing() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "ask plugin; scan").await;
    let (gate, other) = (Gate::default(), rig.reopen().await);
    rig.server.answer_aside(Answer::text("Late.").wait(&gate));
    player.play("One.").await;
    gate.reached().await;
    rig.server
        .answer_aside(Answer::text("Never.").wait(&Gate::default()));
    Player::open(&other, player.id).await.enter("/undo").await;
    gate.open();

    let ended = |event: &Event| matches!(event, Event::Working(names) if names.is_empty());
    assert_eq!(player.until(ended).await.notices(), [""; 0]);
}

#[tokio::test]
async fn a_late_result_does_not_overwrite_a_later_correction() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "ask plugin; set a job; set b job").await;
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("Late.").wait(&gate));
    player.play("One.").await;
    gate.reached().await;
    player.enter("/probe set a player").await;
    gate.open();
    player.enter("/wait").await;
    assert_eq!(
        player.probe_view("probe").await[..2],
        [r#"a="player""#, r#"b="job""#]
    );
}

#[tokio::test]
async fn a_json_answer_is_validated_and_asked_for_once_more() {
    let rig = Rig::new().await;
    let mut player = with_job(&rig, "{}", "json plugin").await;
    for answer in [r#"{"n": "three"}"#, "```json\n{\"n\": 3,}\n```", "{}", "{}"] {
        rig.server.answer_aside(Answer::text(answer));
    }
    player.play("One.").await;
    assert!(player.enter("/wait").await.notices().is_empty());
    assert_eq!(player.probe_view("probe").await[0], r#"json="{\"n\":3}""#);
    assert_eq!(
        rig.server.requests()[1].body["response_format"]["type"],
        "json_schema"
    );

    player.play("Two.").await;
    assert!(
        player.enter("/wait").await.notices()[0]
            .starts_with("probe failed: The model's answer was not usable")
    );

    rig.server
        .answer_aside(Answer::text(r#"{"n": 1"#).finish("length"));
    player.play("Three.").await;
    assert!(player.enter("/wait").await.notices()[0].contains("ran out of tokens"));
}
