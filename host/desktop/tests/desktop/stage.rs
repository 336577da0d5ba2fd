use footlight_screens::Stage;
use footlight_tests::{Answer, Gate, Rig};
use serde_json::json;
use slint::platform::Key;
use slint::{ComponentHandle, LogicalSize};

use crate::play::{played, playing};

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_is_played_a_segment_at_a_time_and_waits_for_the_reader() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with scene-stage"]).await;
    window.sees("The Quay · Dawn · calm").await;
    window.sees("Odo Farrow, on stage").await;
    window.sees("Show the panel").await;

    let gate = Gate::default();
    rig.server.answer(
        Answer::text("A gull lands.\n\nOdo: “Mind the ink.”\n\n")
            .wait(&gate)
            .then("The gull leaves."),
    );
    window.send("I look up.").await;
    window.sees("1 of 2").await;
    window.sees("A gull lands.").await;
    window.press("Next").await;
    window.sees("Speaking").await;
    window.sees("Odo Farrow, in the light").await;

    gate.open();
    window.sees("Retry").await;
    window.sees("2 of 3").await;
    window.key(Key::RightArrow);
    window.sees("The gull leaves.").await;
    window.no_longer_sees("Speaking").await;

    window.press("Show the transcript").await;
    window.sees("I look up.").await;
    window.press("Show the stage").await;
    window.sees("3 of 3").await;
    // Twice before anything is drawn, as when a failure follows at once.
    window.with(|window| (0..2).for_each(|_| window.global::<Stage>().invoke_step(-1)));
    window.sees("A gull lands.").await;
    window.press("Retry").await;
    window.sees("1 of 1").await;
    window.press("Undo").await;
    window.sees("Fog lies on the quay.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_draft_that_was_stopped_can_be_kept_from_the_stage() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with scene-stage"]).await;
    window.sees("Text box").await;
    rig.server
        .answer(Answer::text("The tide turns.\n\n").wait(&Gate::default()));
    window.send("I watch.").await;
    window.sees("The tide turns.").await;
    window.press("Stop").await;
    window.sees("Unfinished, and not saved").await;
    window.press("Keep").await;
    window.sees("Retry").await;
    assert_eq!(played(&rig, story).await, ["I watch.", "The tide turns."]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_choice_fills_the_composer_in_place_of_the_last_and_is_not_sent() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with guide", "/with scene-stage"]).await;
    let suggestions = json!({
        "recap": "Odo is *stalling*.",
        "choice": "Do you press him?",
        "actions": ["I press him.", "I wait.", "I leave."],
    });
    rig.server
        .answer_aside(Answer::text(&suggestions.to_string()));
    window.send("I knock.").await;
    window.press("I press him.").await;
    window.holds("Your action", "I press him.").await;
    window.chord(Key::Alt, "2");
    window.holds("Your action", "I wait.").await;

    window.press("Show the transcript").await;
    window.sees("Odo is *stalling*. Do you press him?").await;
    window.fill("Your action", "I sigh.").await;
    window.press("I press him.").await;
    window.press("I leave.").await;
    window.holds("Your action", "I sigh.\nI leave.").await;
    assert_eq!(played(&rig, story).await.len(), 2);

    rig.server.answer(Answer::text("").wait(&Gate::default()));
    window.press("Send").await;
    window.no_longer_sees("I press him.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_opening_has_suggestions_on_request() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with guide"]).await;
    window.with(|window| window.window().set_size(LogicalSize::new(1400.0, 900.0)));
    let actions = ["I hail him.", "I wait.", "I leave."];
    let suggestions = json!({"recap": "Fog.", "choice": "Well?", "actions": actions});
    rig.server
        .answer_aside(Answer::text(&suggestions.to_string()));
    window.press("Suggest what to do").await;
    window.press("I hail him.").await;
    window.holds("Your action", "I hail him.").await;
    window.no_longer_sees("Suggest what to do").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_later_round_follows_on_and_stopping_it_keeps_the_first() {
    let rig = Rig::new().await;
    let setup = [
        "/pack ensemble",
        "/without guide",
        "/without reply-variants",
        "/without world-tracker",
        "/set turn-policy.strategy=list",
    ];
    let (window, story) = playing(&rig, &setup).await;
    window.sees("Text box").await;
    window.send("/seat host").await;
    window.sees("Advance").await;
    let says = json!({"lines": [{"kind": "says", "text": "Who rang?"}]}).to_string();
    // Enough for every actor in both rounds.
    (0..4).for_each(|_| rig.server.answer_aside(Answer::text(&says)));
    rig.server.reply("A bell rings.");
    let gate = Gate::default();
    rig.server.answer(Answer::text("").wait(&gate));

    window.send("Ring a bell.").await;
    gate.reached().await;
    window.sees("A bell rings.").await;
    window.press("Stop").await;
    window.sees("Stopped").await;
    window.sees("A bell rings.").await;
    window.holds("Your action", "").await;
    assert_eq!(played(&rig, story).await.len(), 2);
}
