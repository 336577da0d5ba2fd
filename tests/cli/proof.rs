//! `proof`, and `/proof` in `play`.

use footlight_tests::{QUAY, Rig};
use serde_json::json;

use crate::{run, show, texts};

#[tokio::test]
async fn a_file_is_checked_with_the_names_of_a_story_and_the_dictionary() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    run(&rig, &["proof", "add", "zorble"], "").await;
    let file = rig.write(
        "draft.txt",
        "Odo feeds the zorbles.\n🙂 I wave at the harbor.\n",
    );
    let options = ["--story", "The Quay", "--dialect", "british", "--json"];
    let arguments = [&["proof", file.to_str().unwrap()], &options[..]].concat();
    let mut report = run(&rig, &arguments, "").await.json();
    report["findings"][0]["suggestions"]
        .as_array_mut()
        .unwrap()
        .truncate(1);
    let finding = json!({
        "line": 2, "column": 17, "start": 42, "end": 48, "text": "harbor", "kind": "spelling",
        "message": "This is not the British spelling.", "suggestions": ["harbour"],
    });
    assert_eq!(report, json!({ "findings": [finding] }));
}

#[tokio::test]
async fn the_slash_command_checks_a_line_and_sends_nothing() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    let lines = "/proof\n/proof --add zorble\n/proof I hand Odo teh zorble.\n/proof /say I take a apple.\n/help\n";
    let played = run(&rig, &["play", "The Quay"], lines).await;
    let said = played.out + &played.error;
    for part in [
        "Write it as /proof TEXT",
        "zorble is in your dictionary.",
        "teh: This word is not in the dictionary. Try: the",
        "Try: an",
        "/proof --add WORD  ",
    ] {
        assert!(said.contains(part), "{part} is not in {said}");
    }
    assert_eq!(said.matches("not in the dictionary").count(), 1, "{said}");
    assert_eq!(
        texts(&show(&rig, "The Quay").await),
        ["Fog lies on the quay."]
    );
}

#[tokio::test]
async fn the_dictionary_and_the_dialect_come_back_with_a_backup() {
    let rig = Rig::new().await;
    for arguments in [
        &["add", "Zorble", "fen-wight", "qauy"][..],
        &["remove", "QAUY"],
        &["dialect", "Canadian"],
        &["on"],
    ] {
        let done = run(&rig, &[&["proof"], arguments].concat(), "").await;
        assert_eq!(done.status, 0, "{}", done.error);
    }
    assert_eq!(
        run(&rig, &["proof", "words"], "").await.out,
        "fen-wight\nZorble\n"
    );
    let backup = rig
        .write("kept/note", "")
        .with_file_name("all.footlight-backup");
    let backup = backup.to_str().unwrap();
    run(&rig, &["backup", backup], "").await;
    let other = Rig::new().await;
    other.library.close().await;
    let restored = run(&other, &["restore", backup, "--yes"], "").await;
    assert_eq!(restored.status, 0, "{}", restored.error);
    assert_eq!(
        run(&other, &["proof", "words", "--json"], "").await.json(),
        json!({
            "on": true, "dialect": "canadian", "follows_system": false,
            "words": ["fen-wight", "Zorble"],
        })
    );
    let followed = run(&other, &["proof", "dialect", "system"], "").await;
    assert!(followed.out.contains("from the system"), "{}", followed.out);
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let rig = Rig::new().await;
    let binary = rig.write("binary", [0xff, 0xfe, 0]);
    let large = rig.write("large", vec![b' '; (4 << 20) + 1]);
    for (arguments, cause) in [
        (&[binary.to_str().unwrap()][..], "is not UTF-8"),
        (&[large.to_str().unwrap()], "larger than 4 MiB"),
        (&["missing.txt"], "missing.txt cannot be read"),
        (&["--story", "Nowhere"], "No story has"),
        (&["--dialect", "french"], "write american"),
        (&["dialect", "french"], "is not a dialect"),
        (&["add", "two words"], "one word at a time"),
        (&["remove", "zorble"], "not in your dictionary"),
    ] {
        let refused = run(&rig, &[&["proof"], arguments].concat(), "").await;
        assert_ne!(refused.status, 0, "{arguments:?}");
        assert!(refused.error.contains(cause), "{}", refused.error);
    }
    assert_eq!(
        run(&rig, &["proof", "--json"], "\n").await.json(),
        json!({ "findings": [] })
    );
}
