//! `search`, `recall`, and finding one's way about in `play`.

use footlight_tests::{Answer, QUAY, Rig};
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

/// The number that `/panel` gives the control whose line goes on with `label`.
fn number_of<'a>(panel: &'a str, label: &str) -> &'a str {
    let line = panel
        .lines()
        .find(|line| line.contains(&format!("] {label}")));
    let (number, _) = line.expect(panel).split_once(']').unwrap();
    number.trim_start_matches('[')
}

#[tokio::test]
async fn a_cards_form_takes_only_its_choices() {
    let rig = rig().await;
    let book = json!({ "entries": [{ "key": ["pear"], "comment": "Tree", "content": "Old." }] });
    let story = rig.library.find_story("Orla").await.unwrap();
    rig.library
        .import(&rig.write("book", book.to_string()), Some(story))
        .await
        .unwrap();
    let panel = run(&rig, &["play", "Orla"], "/panel lore\n").await.out;
    let edit = number_of(&panel, "Edit");
    let input = format!(
        "/press {edit} type=fruit\n/press {edit} type=PLACE | content=Tall.\\nBare.\n/panel lore\n"
    );
    let finished = run(&rig, &["play", "Orla"], &input).await;
    assert!(
        finished.error.contains("type must be one of: other, "),
        "{}",
        finished.error
    );
    assert!(
        finished.out.contains("type=place")
            && finished.out.contains("  Tall.\n  Bare.\n")
            && !finished.out.contains("Old."),
        "{}",
        finished.out
    );
}

#[tokio::test]
async fn requested_work_shows_progress_and_a_plugin_can_point_to_an_entry() {
    let rig = rig().await;
    let chapter = json!({
        "title": "The Pear Tree", "summary": "Sam buries an astrolabe and waves at a dog.",
        "characters": [], "places": [], "threads": [], "keywords": [],
    });
    rig.server.answer_aside(Answer::text(&chapter.to_string()));
    let input = "/chapters backlog\n/chapters start\n/wait\n/chapters go 1\n";
    let events = run(&rig, &["play", "Orla", "--json"], input).await.events();
    let first = |kind: &str| events.iter().find(|event| event["event"] == kind);
    assert!(
        first("progress").is_some_and(|step| step["message"] != ""),
        "{events:?}"
    );
    let entry = first("entry").map(|entry| json!([entry["position"], entry["text"]]));
    assert_eq!(entry, Some(json!([0, MESSAGES[0]])), "{events:?}");

    let finished = run(&rig, &["play", "Orla"], "/chapters go 1\n").await;
    assert!(
        finished
            .out
            .ends_with(&format!("[0]\n> {}\n\n", MESSAGES[0])),
        "{}",
        finished.out
    );
}
