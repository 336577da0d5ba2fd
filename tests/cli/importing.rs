//! `import`.

use footlight_tests::Rig;
use serde_json::{Value, json};

use crate::{run, show, texts};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/imports");
/// Those that `expected.json` and `--json` share.
const FIELDS: [&str; 7] = [
    "kind",
    "name",
    "version",
    "greetings",
    "lore_entries",
    "messages",
    "alternatives",
];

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
            "outcome": "new", "warnings": [],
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
            "kind": "lorebook", "name": "20_risu", "story": story, "lore_entries": 2,
            "outcome": "joined", "warnings": [],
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
async fn every_sample_gives_its_expected_result() {
    let rig = Rig::new().await;
    let expected = std::fs::read(format!("{SAMPLES}/expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for (name, expected) in expected["files"].as_object().unwrap() {
        let path = format!("{SAMPLES}/{name}");
        let finished = run(&rig, &["import", &path, "--json"], "").await;
        let cause = match expected["cause"].as_str() {
            None => {
                let report = finished.json();
                for field in FIELDS.iter().filter(|field| !expected[field].is_null()) {
                    assert_eq!(report[field], expected[field], "{name}: {field}");
                }
                let has_warned = report["warnings"] != json!([]);
                assert!(has_warned || expected["warning"].is_null(), "{name}");
                continue;
            }
            Some("unrecognised_json") => {
                assert_eq!(finished.json()["kind"], "preset");
                continue;
            }
            Some("truncated") => "cut short",
            Some("webp_without_card") => "WebP",
            Some(_) => "no character card",
        };
        assert_eq!((finished.status, &*finished.out), (1, ""));
        let error = finished.error;
        assert!(error.contains(&path) && error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn of_several_files_a_bad_one_stops_no_other() {
    let rig = Rig::new().await;
    let (card, absent) = (
        format!("{SAMPLES}/01_v1_flat.json"),
        format!("{SAMPLES}/absent"),
    );
    let finished = run(&rig, &["import", &absent, &card, &card, "--json"], "").await;
    let error = &finished.error;
    assert_eq!(finished.status, 1);
    assert!(
        error.contains(&absent) && error.contains("--again"),
        "{error}"
    );
    let [first, second] = &finished.events()[..] else {
        panic!("{}", finished.out)
    };
    assert_eq!(
        (&first["id"], &second["outcome"]),
        (&second["id"], &json!("same"))
    );

    let copy = run(&rig, &["import", &card, "--again", "--json"], "").await;
    assert_ne!(copy.json()["id"], first["id"]);
}

#[tokio::test]
async fn a_folder_is_reported_file_by_file() {
    let rig = Rig::new().await;
    rig.write("box/empty.png", "");
    let book = rig.write("box/Customs.json", r#"{"entries": {}}"#);
    let folder = book.parent().unwrap().to_str().unwrap();
    let report = run(&rig, &["import", folder, "--json"], "").await.json();
    assert_eq!(report["kind"], "folder");
    assert_eq!(report["imported"][0]["name"], "Customs");
    assert_eq!(report["failed"][0]["file"], "empty.png");
}

#[tokio::test]
async fn a_backup_is_named_with_the_command_that_restores_it() {
    let rig = Rig::new().await;
    let backup = rig.home().with_file_name("all.zip");
    let backup = backup.to_str().unwrap();
    assert_eq!(run(&rig, &["backup", backup], "").await.status, 0);
    let finished = run(&rig, &["import", backup], "").await;
    assert_eq!(finished.status, 1);
    assert!(
        finished.error.contains("footlight restore"),
        "{}",
        finished.error
    );
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_still_ends_an_import_after_a_folder() {
    use tokio::io::{AsyncBufReadExt, BufReader};

    let rig = Rig::new().await;
    let card = r#"{"name": "Ada", "description": "A pilot.", "first_mes": "Hello."}"#;
    let card = rig.write("cards/ada.json", card);
    let missing = "x".repeat(200);
    let mut arguments = vec!["import", card.parent().unwrap().to_str().unwrap()];
    // Nobody reads the errors, so the process waits once they have filled the pipe.
    arguments.extend([missing.as_str(); 1000]);
    let mut process = crate::footlight(&rig, &arguments).spawn().unwrap();
    let mut printed = BufReader::new(process.stdout.take().unwrap()).lines();
    printed.next_line().await.unwrap().unwrap();

    let line = format!("kill -INT {}", process.id().unwrap());
    let sent = std::process::Command::new("sh")
        .args(["-c", &line])
        .status();
    assert!(sent.unwrap().success());
    let status = footlight_tests::eventually(process.wait()).await.unwrap();
    assert!(matches!(status.code(), None | Some(130)), "{status}");
}
