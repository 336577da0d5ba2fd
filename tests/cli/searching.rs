//! `search`, `recall`, and finding one's way about in `play`.

use footlight_tests::{QUAY, Rig};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::{footlight, run};

const MESSAGES: [&str; 4] = [
    "I bury the astrolabe under the pear tree.",
    "The Miller’s cart rolls by.\n\n\u{1b}[2JIt is late.",
    "I wave at the miller's dog.",
    "Millers never wave back.",
];

/// A story called Orla, with those messages.
async fn rig() -> Rig {
    let rig = Rig::new().await;
    let lines = MESSAGES
        .iter()
        .zip([("Sam", true), ("Orla", false)].iter().cycle())
        .map(|(text, (name, is_user))| {
            format!(
                "{}\n",
                json!({ "name": name, "is_user": is_user, "mes": text })
            )
        });
    let file = rig.write("chat.jsonl", lines.collect::<String>());
    rig.library.import(&file, None).await.unwrap();
    rig
}

fn positions(found: &Value) -> Value {
    let passages = found["passages"].as_array().unwrap();
    passages
        .iter()
        .map(|passage| passage["position"].clone())
        .collect()
}

#[tokio::test]
async fn search_counts_every_entry_and_prints_the_first() {
    let rig = rig().await;
    for (arguments, expected) in [
        (&["MILLER'S"][..], json!([2, [1, 2]])),
        (&["miller", "--limit", "1"], json!([3, [1]])),
        (&["miller", "--limit", "0"], json!([3, [1, 2, 3]])),
        (&["mill", "--whole-word"], json!([0, []])),
    ] {
        let arguments = [&["search", "Orla", "--json"], arguments].concat();
        let found = run(&rig, &arguments, "").await.json();
        assert_eq!(
            json!([found["total"], positions(&found)]),
            expected,
            "{arguments:?}"
        );
    }
    let finished = run(&rig, &["search", "Orla", "miller's"], "").await;
    assert_eq!(
        finished.out,
        "[1] The Miller’s cart rolls by.  [2JIt is late.\n[2] > I wave at the miller's dog.\n"
    );
    let mut coloured = footlight(&rig, &["search", "Orla", "cart"]);
    let out = coloured
        .env("CLICOLOR_FORCE", "1")
        .output()
        .await
        .unwrap()
        .stdout;
    let out = String::from_utf8(out).unwrap();
    assert!(
        out.contains("\u{1b}[7mcart\u{1b}[0m") && !out.contains("\u{1b}[2J"),
        "{out:?}"
    );
}

#[tokio::test]
async fn find_answers_in_play() {
    let rig = rig().await;
    let events = run(&rig, &["play", "Orla", "--json"], "/find pear\n")
        .await
        .events();
    let passages = [json!({ "position": 0, "kind": "action", "text": MESSAGES[0] })];
    let found = json!({ "event": "found", "total": 1, "passages": passages });
    assert!(events.contains(&found), "{events:?}");
}

#[tokio::test]
async fn recall_answers_each_line_before_the_next_is_written() {
    let rig = rig().await;
    let mut child = footlight(&rig, &["recall", "Orla", "--words", "8", "--json"])
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let buried = json!({ "position": 0, "kind": "action", "time": null, "text": MESSAGES[0] });
    for (line, passages) in [
        ("Where is the astrolabe?\r\n", json!([buried])),
        ("\n", json!([])),
    ] {
        input.write_all(line.as_bytes()).await.unwrap();
        let answer = lines.next_line().await.unwrap().unwrap();
        assert_eq!(
            answer.parse::<Value>().unwrap(),
            json!({ "passages": passages })
        );
    }
    drop(input);
    assert!(child.wait().await.unwrap().success());

    let finished = run(&rig, &["recall", "Orla", "--words", "8"], "\nastrolabe").await;
    assert_eq!(finished.out, format!("\n[0] > {}\n", MESSAGES[0]));
}

#[tokio::test]
async fn one_panel_is_shown_with_the_numbers_that_it_has_among_all() {
    let rig = Rig::new().await;
    let input = "/panel\n/PANEL lore\n/panel nonesuch\n";
    let events = run(&rig, &["play", "--world", QUAY, "--json"], input)
        .await
        .events();
    let notices: Vec<&str> = events
        .iter()
        .filter_map(|event| event["message"].as_str())
        .collect();
    let [all, one, refusal] = notices[..] else {
        panic!("{notices:?}")
    };
    assert!(
        all.contains(one) && all != one && one.starts_with("── Lore"),
        "{one}"
    );
    assert!(
        refusal.contains("No panel is called") && refusal.contains("Lore"),
        "{refusal}"
    );
}
