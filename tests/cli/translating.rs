//! Translations in `play` and `show`.

use footlight_tests::{QUAY, Rig};

use crate::run;

async fn translating() -> Rig {
    let rig = Rig::new().await;
    rig.server.translate();
    let on = ["--with", "translator", "--set", "translator.language=fr"];
    let new = ["new", QUAY, "--without", "memory"];
    run(&rig, &[&new[..], &on].concat(), "").await;
    rig
}

#[tokio::test]
async fn a_translation_follows_its_reply_and_the_original_is_a_command_away() {
    let rig = translating().await;
    rig.server.reply("The door opens.");
    let input = "/wait\nJe frappe.\n/wait\n/original\n/original 1\n/panel world\n/original world\n";
    let out = run(&rig, &["play", "The Quay"], input).await.out;
    let mut rest = out.as_str();
    for part in [
        "The door opens.\n\n── Translation of entry 2 ──\n«The door opens.»\n",
        "[2]\nThe door opens.\n",
        "[1]\n> «Je frappe.»\n",
        "\n«PRESENT»\n",
        "\nPRESENT\n",
    ] {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("{part:?} in {out}"))
            .1;
    }

    let calls = rig.server.requests().len();
    let out = run(&rig, &["play", "The Quay"], "").await.out;
    assert!(
        out.ends_with("> Je frappe.\n\n«The door opens.»\n\n"),
        "{out}"
    );
    let out = run(&rig, &["show", "The Quay"], "").await.out;
    assert!(
        out.contains("> «Je frappe.»\nTyped: Je frappe.\n\n[2]\nThe door opens."),
        "{out}"
    );
    let out = run(&rig, &["show", "The Quay", "--translated"], "")
        .await
        .out;
    assert!(
        out.contains("> Je frappe.\n\n[2]\n«The door opens.»"),
        "{out}"
    );
    assert_eq!(rig.server.requests().len(), calls);
}

#[tokio::test]
async fn json_has_the_original_as_text_and_the_translation_as_an_event() {
    let rig = translating().await;
    rig.server.reply("Rain.");
    rig.server.reply("Rain.");
    let input = "/wait\nJe frappe.\n/wait\nJ'attends.\n";
    let events = run(&rig, &["play", "The Quay", "--json"], input)
        .await
        .events();
    let named = |name: &'static str| events.iter().filter(move |event| event["event"] == name);
    let text = String::from_iter(named("text").map(|event| event["text"].as_str().unwrap()));
    assert_eq!(text, "Rain.Rain.");
    let landed = named("translation").map(|it| format!("{} {}", it["position"], it["text"]));
    assert_eq!(
        Vec::from_iter(landed),
        [
            r#"0 "«Fog lies on the quay.»""#,
            r#"2 "«Rain.»""#,
            r#"4 "«Rain.»""#
        ]
    );
}
