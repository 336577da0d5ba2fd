//! Long work in the background, a step at a time.

use footlight_engine::Event;
use footlight_tests::{Answer, Gate, Player, Rig};

async fn play(rig: &Rig, task: &str) -> Player {
    rig.install_probe("probe", "permissions: {story: public, models: [fast]}")
        .await;
    let task = format!("/set probe.task={task}");
    rig.play(&["/with probe", &task, "/set probe.view=scan length/"])
        .await
}

fn asides(rig: &Rig) -> usize {
    rig.server
        .requests()
        .iter()
        .filter(|request| request.is_aside())
        .count()
}

#[tokio::test]
async fn a_result_belongs_to_the_turn_that_it_is_about_so_a_retry_keeps_it() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "ask fast").await;
    for line in ["One.", "/wait", "Two.", "/wait"] {
        player.enter(line).await;
    }
    // Each task saw the story only up to the turn with its entry.
    let done = ["length/0=1", "length/1=3", "length/2=3"];
    assert_eq!(player.probe_view("probe").await, done);
    for line in ["/retry", "/wait", "/undo", "/wait"] {
        player.enter(line).await;
    }
    assert_eq!(player.probe_view("probe").await, done);
    assert_eq!(asides(&rig), 3);
    player.enter("/undo").await;
    assert_eq!(player.probe_view("probe").await, done[..1]);
}

#[tokio::test]
async fn unasked_work_is_rationed_and_asked_work_goes_on_until_it_is_cancelled() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {story: public, models: [fast]}")
        .await;
    let setup = ["/with probe", "/set probe.task=ask fast"];
    let id = rig.import_chat(&[(false, "Waves."); 40], &setup).await;
    let mut player = Player::open(&rig.library, id).await;
    player.enter("/wait").await;
    assert_eq!(asides(&rig), 8);

    let gate = Gate::default();
    (0..12).for_each(|_| rig.server.answer_aside(Answer::text("Done.")));
    rig.server.answer_aside(Answer::text("Held.").wait(&gate));
    player.act("probe", "request all").await;
    player
        .until(|event| matches!(event, Event::Progress(step) if step == "probe: Entry 20"))
        .await;
    gate.reached().await;
    player.act("probe", "cancel").await;
    player.enter("/wait").await;
    assert_eq!(asides(&rig), 8 + 13 + 8);
}

#[tokio::test]
async fn a_request_ends_with_the_task_that_meets_it() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "ask fast").await;
    player.act("probe", "request once").await;
    player.enter("/wait").await;
    assert_eq!(player.probe_view("probe").await, ["length/0=1"]);
}

#[tokio::test]
async fn a_failed_task_waits_for_the_next_turn_and_three_in_a_row_are_reported_once() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "json fast").await;
    let mut said = Vec::new();
    for _ in 0..5 {
        player.play("I wait.").await;
        let outcome = player.enter("/wait").await;
        said.push((
            outcome.notices().len(),
            outcome.notices().concat().contains("three times"),
        ));
    }
    assert_eq!(
        said,
        [(1, false), (1, false), (2, true), (0, false), (0, false)]
    );
    assert_eq!(asides(&rig), 10, "each is asked for twice");
    assert!(player.probe_view("probe").await.is_empty());
}
