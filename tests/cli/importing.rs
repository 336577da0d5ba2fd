//! `import`.

use footlight_tests::Rig;
use serde_json::json;

use crate::{run, show, texts};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/imports");

#[tokio::test]
async fn a_chat_and_its_lorebook_report_what_they_held() {
    let rig = Rig::new().await;
    let chat = format!("{SAMPLES}/21_chat_swipes.jsonl");
    let report = run(&rig, &["import", &chat, "--json"], "").await.json();
    let story = report["story"].as_str().unwrap();
    assert_eq!(
        report,
        json!({
            "kind": "chat", "name": "Orla Quillfen", "story": story, "messages": 6, "alternatives": 4,
            "warnings": [],
        })
    );
    let entries = &show(&rig, story).await["entries"];
    assert_eq!(entries[3]["hidden"], true);
    assert!(entries[2]["hidden"].is_null() && entries[2]["author"] == "Orla Quillfen");

    let book = format!("{SAMPLES}/20_risu.json");
    let finished = run(
        &rig,
        &["import", &book, "--into", "orla quillfen", "--json"],
        "",
    )
    .await;
    assert_eq!(
        finished.json(),
        json!({
            "kind": "lorebook", "name": "20_risu", "story": story, "lore_entries": 2, "warnings": [],
        })
    );
}

#[tokio::test]
async fn the_id_is_the_result_and_warnings_go_beside_it() {
    let rig = Rig::new().await;
    let finished = run(
        &rig,
        &["import", &format!("{SAMPLES}/25_chat_cut_last_line.jsonl")],
        "",
    )
    .await;
    assert!(
        finished.error.contains("Line 4 is incomplete"),
        "{}",
        finished.error
    );
    assert_eq!(
        texts(&show(&rig, finished.out.trim()).await),
        ["Cast off.", "Done."]
    );
}

#[tokio::test]
async fn a_refused_file_is_named_and_leaves_no_story() {
    let rig = Rig::new().await;
    for (name, cause) in [
        ("05_v3_book.json", "character card"),
        ("lighthouse.avt", "Aventuras"),
        ("", "folder"),
        ("absent", "os error 2"),
    ] {
        let path = format!("{SAMPLES}/{name}");
        let finished = run(&rig, &["import", &path, "--json"], "").await;
        assert_eq!((finished.status, &*finished.out), (1, ""));
        assert!(
            finished.error.contains(&path) && finished.error.contains(cause),
            "{}",
            finished.error
        );
    }
    assert!(rig.library.stories().await.unwrap().is_empty());
}
