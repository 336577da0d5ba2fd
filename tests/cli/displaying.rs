//! What `play` and `show` print besides the story's text.

use footlight_tests::{Answer, QUAY, Rig};
use serde_json::{Value, json};

use crate::{run, show};

fn named(events: &[Value], name: &str) -> Vec<Value> {
    let named = events.iter().filter(|event| event["event"] == name);
    named.cloned().collect()
}

#[tokio::test]
async fn badges_are_printed_once_whenever_they_arrive() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {story: public}")
        .await;
    let setup = [
        "--with",
        "probe",
        "--without",
        "memory",
        "--set",
        "probe.prepare=badge Early",
    ];
    run(&rig, &[&["new", QUAY][..], &setup].concat(), "").await;

    rig.server.reply("The door opens.");
    let input = "I knock.\n/probe badge Late\n/note Be brief.\n";
    let out = run(&rig, &["play", "The Quay"], input).await.out;
    assert!(
        out.ends_with("The door opens.\n\n[Early]\n\n[Late]\n\n"),
        "{out}"
    );
    assert!(
        run(&rig, &["show", "The Quay"], "")
            .await
            .out
            .contains("opens.\n[Early] [Late]\n")
    );

    let input = "/wait\n/set probe.job=badge Later\nI wait.\n/wait\n/undo\n";
    let events = run(&rig, &["play", "The Quay", "--json"], input)
        .await
        .events();
    let badge = |text| json!({ "text": text, "tone": "plain" });
    let last: Vec<_> = named(&events, "badges")
        .into_iter()
        .filter(|event| event["position"] == 4)
        .collect();
    let event = |text| json!({ "event": "badges", "position": 4, "badges": [badge(text)] });
    assert_eq!(last, [event("Early"), event("Later")]);
    assert_eq!(
        show(&rig, "The Quay").await["entries"][2]["badges"][1],
        badge("Late")
    );
}

#[tokio::test]
async fn show_gives_each_holders_stats() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let stats = "- {name: Wits, of: players, max: 5, default: 2}\n- {name: Tide, of: story, options: [low, high]}";
    rig.write("world/data/stats.yaml", stats);
    run(&rig, &["new", &world], "").await;
    let stats = show(&rig, "The Quay").await["state"]["stats"].clone();
    assert_eq!(
        stats[0],
        json!({ "holder": null, "name": "Tide", "value": "low" })
    );
    assert_eq!(
        stats[1],
        json!({ "holder": "Wren Calloway", "name": "Wits", "value": 2 })
    );
}

#[tokio::test]
async fn the_pack_seats_an_author_whose_passage_prints_as_prose() {
    let rig = Rig::new().await;
    rig.server.reply("It rang twice.");
    rig.server.reply("It rang once.");
    let play = ["play", "--world", QUAY, "--pack", "creative-writing"];
    run(&rig, &play, "/write The bell rang.\n/retry Only once.\n").await;
    for command in ["play", "show"] {
        let out = run(&rig, &[command, "The Quay"], "").await.out;
        assert!(
            out.contains("\nThe bell rang.\n") && out.contains("It rang once."),
            "{out}"
        );
    }
    assert_eq!(show(&rig, "The Quay").await["entries"][1]["input"], "write");
}

#[tokio::test]
async fn sections_are_one_panel_and_an_answer_stands_apart() {
    let rig = Rig::new().await;
    let play = ["play", "--world", QUAY, "--with", "text-rules"];
    let out = run(&rig, &play, "/panel\n").await.out;
    assert_eq!(out.matches("── World ──").count(), 1, "{out}");

    let add = out
        .lines()
        .find(|line| line.contains("Add a rule"))
        .unwrap();
    let number: usize = add[1..add.find(']').unwrap()].parse().unwrap();
    let trial = format!("/press {} text=a cat\n", number + 1);
    let input = format!("/press {number} find=/cat|dog/ | replace=pet | for=screen\n{trial}");
    let out = run(&rig, &["play", "The Quay"], &input).await.out;
    assert!(
        out.contains("── Outside the story ──\nYou see: a pet\n"),
        "{out}"
    );
    let events = run(&rig, &["play", "The Quay", "--json"], &trial)
        .await
        .events();
    assert_eq!(
        named(&events, "answer")[0]["text"],
        "You see: a pet\n\nModels read: a cat"
    );
}

#[tokio::test]
async fn numbered_cards_are_printed_with_the_numbers_that_press_takes() {
    let rig = Rig::new().await;
    rig.server.reply("The door opens.");
    let variants = "Version 1:\nThe door swings wide.\n\nVersion 2:\nThe door gives.";
    rig.server.answer_aside(Answer::text(variants));
    let play = [
        "play",
        "--world",
        QUAY,
        "--with",
        "reply-variants",
        "--without",
        "memory",
    ];
    let cards = run(&rig, &play, "I knock.\n/wait\n").await.error;
    let second = cards
        .split_once("\n2. ")
        .unwrap_or_else(|| panic!("{cards}"))
        .1;
    assert!(second.contains("swings wide"), "{cards}");

    let number = second
        .split_once("\n[")
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0;
    let events = run(
        &rig,
        &["play", "The Quay", "--json"],
        &format!("/press {number}\n"),
    )
    .await
    .events();
    assert_eq!(named(&events, "cards")[0]["cards"][1]["number"], 2);
    assert_eq!(
        show(&rig, "The Quay").await["entries"][2]["text"],
        "The door swings wide."
    );
}
