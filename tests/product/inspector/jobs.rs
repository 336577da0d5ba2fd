//! Failed background work: its list, its rests, and Retry.

use footlight_engine::trace::{Ending, Work};
use footlight_engine::{Event, FailedJob, NextTry};
use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

use super::inspect;

async fn play(rig: &Rig, setting: &str) -> Player {
    rig.install_probe("probe", "permissions: {story: public, models: [fast]}")
        .await;
    let mut player = rig.play(&["/with probe", setting]).await;
    player.enter("/wait").await;
    player.play("I arrive.").await;
    player.enter("/wait").await;
    player
}

async fn failed(player: &mut Player) -> Vec<FailedJob> {
    player.enter("/wait").await;
    let mut events = player.enter("/jobs").await.0.into_iter();
    let listed = events.find_map(|event| match event {
        Event::FailedJobs { jobs, is_asked } if is_asked => Some(jobs),
        _ => None,
    });
    listed.unwrap()
}

/// Plays some turns, and gives the count of failures after each.
async fn failures(player: &mut Player, turns: usize) -> Vec<u32> {
    let mut counts = Vec::new();
    for _ in 0..turns {
        player.play("I wait.").await;
        counts.push(failed(player).await[0].failures);
    }
    counts
}

#[tokio::test]
async fn a_task_that_keeps_costing_rests_ever_longer_until_it_is_retried() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "/set probe.task=json fast").await;
    assert_eq!(
        failures(&mut player, 10).await,
        [2, 3, 4, 5, 5, 6, 6, 6, 6, 7]
    );
    assert_eq!(
        failed(&mut player).await[0].next_try,
        NextTry::AfterTurns(8)
    );
    let job = inspect(&mut player, None).await.jobs.pop().unwrap();
    assert_eq!(
        (job.work, job.ending, job.model_calls.len()),
        (Work::Task, Ending::Failed, 2)
    );

    rig.server
        .answer_asides_with(|_| Some(Answer::text(r#"{"n": 1}"#)));
    assert!(player.enter("/jobs retry other").await.notices()[0].contains("\"other\""));
    player.enter("/jobs retry probe").await;
    assert_eq!(failed(&mut player).await, []);
}

#[tokio::test]
async fn work_catches_up_in_the_first_turn_after_an_outage() {
    let rig = Rig::new().await;
    rig.server.answer_asides_with(|_| {
        Some(Answer::status(
            403,
            json!({"error": {"message": "Closed."}}),
        ))
    });
    let mut player = play(&rig, "/set probe.task=ask fast").await;
    assert_eq!(failures(&mut player, 7).await, [2, 3, 4, 5, 6, 7, 8]);
    rig.server
        .answer_asides_with(|_| Some(Answer::text("Done.")));
    player.play("I wait.").await;
    assert_eq!(failed(&mut player).await, []);
}

#[tokio::test]
async fn retry_resumes_a_paused_plugin_and_turning_it_off_clears_the_list() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "/set probe.job=fail").await;
    assert_eq!(failures(&mut player, 2).await, [3, 3]);
    let listed = failed(&mut player).await;
    assert!(listed[0].next_try == NextTry::OnRetry && listed[0].cause.contains("was told to"));
    player.enter("/jobs retry").await;
    assert_eq!(failed(&mut player).await[0].failures, 4);
    player.enter("/without probe").await;
    assert_eq!(failed(&mut player).await, []);
}

#[tokio::test]
async fn another_model_is_tried_at_once() {
    let mut rig = Rig::new().await;
    rig.environment = footlight_engine::Environment::default();
    rig.library = rig.reopen().await;
    let choose = async |model: &str| {
        let mut profile = footlight_engine::models::Profile::default();
        profile.set("model", model).unwrap();
        rig.save_model(&rig.server.url, profile, None).await;
    };
    choose("first").await;
    let mut player = play(&rig, "/set probe.task=json fast").await;
    assert_eq!(failed(&mut player).await[0].failures, 1);
    choose("second").await;
    assert_eq!(failed(&mut player).await[0].failures, 2);
}

#[tokio::test]
async fn a_failed_request_is_still_listed_after_reopening_and_retry_repeats_it() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with history-compaction"]).await;
    let story = player.id;
    player.play("I arrive.").await;
    rig.server
        .answer_asides_with(|_| Some(Answer::status(400, json!({"error": "Shut"}))));
    player.enter("/chapters close").await;
    let listed = failed(&mut player).await;
    assert_eq!(listed[0].next_try, NextTry::IfAskedAgain);
    player.quit().await;

    let mut player = Player::open(&rig.library, story).await;
    assert_eq!(failed(&mut player).await, listed);
    let chapter = r#"{"title": "Low Water", "summary": "Fog.", "characters": [], "places": [],
        "threads": [], "keywords": []}"#;
    rig.server
        .answer_asides_with(move |_| Some(Answer::text(chapter)));
    let calls = rig.server.requests().len();
    player.enter("/jobs retry").await;
    assert_eq!(failed(&mut player).await, []);
    assert_eq!(rig.server.requests().len(), calls + 1);
    player.quit().await;
    assert_eq!(
        failed(&mut Player::open(&rig.library, story).await).await,
        []
    );
}
