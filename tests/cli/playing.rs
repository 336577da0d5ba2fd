//! `play`, with lines piped in.

use footlight_tests::{Answer, QUAY, Rig};
use serde_json::{Value, json};

use crate::{run, show, texts};

const GUIDE_ANSWER: &str =
    r#"{"recap": "Fog.", "choice": "Stay?", "actions": ["I stay.", "I leave.", "I call."]}"#;

/// The kinds of event, with runs of `text` as one.
fn kinds(events: &[Value]) -> String {
    let mut kinds: Vec<&str> = events
        .iter()
        .map(|event| event["event"].as_str().unwrap())
        .collect();
    kinds.dedup_by(|a, b| a == b && *a == "text");
    kinds.join(" ")
}

#[tokio::test]
async fn json_events_follow_the_contract() {
    let rig = Rig::new().await;
    rig.server.reply("I am the wrong person.");
    rig.server
        .answer(Answer::reasoning("Hm.").then("[mood: tense]\nThe door opens.\n\nOdo: “Well?”"));
    rig.server.answer(Answer::text("Half").die());
    let input = "\u{feff}I knock.\r\n\n/nonesuch\nI fail.\n/help\n/wait\nI wait.\n/undo\n/quit\nNever read.\n";
    let arguments = ["play", "--world", QUAY, "--without", "memory", "--json"];
    let finished = run(&rig, &arguments, input).await;
    let events = finished.events();

    assert_eq!(
        kinds(&events),
        "ready text reset text committed ready ready notice ready text failed ready \
         notice ready ready text committed ready ready"
    );
    let after_reset = events
        .iter()
        .skip_while(|event| event["event"] != "reset")
        .skip(1);
    let streamed: String = after_reset
        .map_while(|event| event["text"].as_str())
        .collect();
    assert_eq!(
        texts(&show(&rig, "The Quay").await)[1..],
        ["I knock.", &streamed]
    );
    assert!(
        events
            .iter()
            .any(|event| event["event"] == "failed" && event["action"] == "I fail.")
    );
    assert_eq!(finished.status, 0);
}

#[tokio::test]
async fn a_last_turn_that_failed_fails_the_command() {
    let rig = Rig::new().await;
    rig.server
        .answer(Answer::status(401, json!({ "error": "No." })));
    let finished = run(&rig, &["play", "--world", QUAY], "I knock.\n").await;
    assert!(
        finished.status == 1 && finished.error.contains("Not played: I knock."),
        "{}",
        finished.error
    );
}

#[tokio::test]
async fn composition_flags_are_saved_and_background_work_ends_before_exit() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {stage: [items]}")
        .await;
    run(&rig, &["new", QUAY], "").await;
    let flags = [
        "--with",
        "probe",
        "--set",
        "probe.job=gain Coin 1",
        "--set",
        "narrator.tense=past",
    ];
    run(&rig, &[&["play", "The Quay"][..], &flags].concat(), "").await;
    run(&rig, &["play", "The Quay"], "I knock.").await;
    assert!(rig.server.last_request().system().contains("past tense"));
    assert_eq!(
        show(&rig, "The Quay").await["state"]["items"][0]["quantity"],
        12
    );
}

#[tokio::test]
async fn a_panel_is_shown_and_its_form_submitted() {
    let rig = Rig::new().await;
    let finished = run(
        &rig,
        &["play", "--world", QUAY],
        "/panel\n/press 1 place=The Roof | mood=grim\n",
    )
    .await;
    assert!(
        finished.out.contains("Odo Farrow") && finished.out.contains("[1] "),
        "{}",
        finished.out
    );
    let scene = &show(&rig, "The Quay").await["state"]["scene"];
    assert_eq!(
        [&scene["place"], &scene["mood"], &scene["time"]],
        ["The Roof", "grim", "Dawn"]
    );
}

#[tokio::test]
async fn a_suggestion_picked_by_number_fills_the_composer_and_is_not_sent() {
    let rig = Rig::new().await;
    rig.server.answer_aside(Answer::text(GUIDE_ANSWER));
    let play = [
        "play",
        "--world",
        QUAY,
        "--with",
        "guide",
        "--without",
        "memory",
        "--json",
    ];
    let events = run(&rig, &play, "I knock.\n/wait\n/2\n/9\n").await.events();
    assert_eq!(
        kinds(&events),
        "ready text committed ready choices ready composer ready notice ready"
    );
    assert!(
        events
            .iter()
            .any(|event| event["event"] == "composer" && event["action"] == "I leave.")
    );
    assert_eq!(texts(&show(&rig, "The Quay").await).len(), 3);

    // A pick is from the story as it stands, straight after a restart or an undo.
    let events = run(&rig, &["play", "The Quay", "--json"], "/1\n/undo\n/1\n")
        .await
        .events();
    let picked: Vec<_> = events
        .iter()
        .filter(|event| event["event"] == "composer")
        .collect();
    assert_eq!(
        picked,
        [&json!({ "event": "composer", "action": "I stay." })]
    );
}

#[tokio::test]
async fn a_models_text_cannot_command_the_terminal() {
    let rig = Rig::new().await;
    rig.server
        .reply("The lamp \u{1b}]0;title\u{7}\u{9b}2J dies.");
    let played = run(&rig, &["play", "--world", QUAY], "I wait.\n").await.out;
    let shown = run(&rig, &["show", "The Quay"], "").await.out;
    for out in [played, shown] {
        assert!(
            out.contains("dies.") && !out.contains(|c: char| c.is_control() && c != '\n'),
            "{out:?}"
        );
    }
}

#[tokio::test]
async fn two_processes_lose_none_of_each_others_turns() {
    let rig = Rig::new().await;
    run(&rig, &["new", QUAY], "").await;
    let lines = |name: &str| (0..15).map(|n| format!("{name}{n}\n")).collect::<String>();
    let (a, b, play) = (lines("A"), lines("B"), ["play", "The Quay", "--json"]);
    let (first, second) = tokio::join!(run(&rig, &play, &a), run(&rig, &play, &b));

    let shown = show(&rig, "The Quay").await;
    let mut committed = 0;
    for (input, finished) in [(a, first), (b, second)] {
        let mut events = finished.events();
        events.retain(|event| event["event"] == "committed" || event["event"] == "failed");
        assert_eq!(events.len(), 15);
        for (action, event) in input.lines().zip(events) {
            if let Some(position) = event["position"].as_u64() {
                assert_eq!(texts(&shown)[position as usize - 1], action);
                committed += 1;
            }
        }
    }
    assert!(committed >= 15);
    assert_eq!(texts(&shown).len(), 1 + 2 * committed);
}
