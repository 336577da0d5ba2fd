//! `footlight doctor`.

use footlight_tests::{Answer, Rig, Server};
use serde_json::{Value, json};

use super::{KEY, model, run, set_up};

/// The exit status, and each finding as "level subject: message".
async fn doctor(rig: &Rig) -> (i32, Vec<String>) {
    let done = run(rig, "doctor --json", "").await;
    assert!(!done.out.contains(KEY));
    let report: Value = serde_json::from_str(&done.out).unwrap();
    let line = |finding: &Value| {
        let [level, subject, message] =
            ["level", "subject", "message"].map(|field| finding[field].as_str().unwrap());
        format!("{level} {subject}: {message}")
    };
    let findings = report["findings"].as_array().unwrap();
    (done.status, findings.iter().map(line).collect())
}

#[track_caller]
fn assert_found(findings: &[String], start: &str, words: &str) {
    let matches = |line: &String| line.starts_with(start) && line.contains(words);
    assert!(findings.iter().any(matches), "{findings:#?}");
}

#[tokio::test]
async fn a_working_set_up_has_no_faults_and_only_models_in_use_are_called() {
    let (rig, unused) = (set_up(KEY).await, Server::start().await);
    model(&rig, &format!("add {} --name unused", unused.url)).await;
    model(&rig, "profile spare connection=unused").await;
    model(&rig, "pause").await;
    let (status, found) = doctor(&rig).await;
    assert_eq!(status, 0, "{found:#?}");
    assert_found(&found, "ok Model for story", "scripted");
    assert_found(&found, "warning Model for story", "are assumed");
    assert_found(&found, "ok Keys", "keys.json");
    assert_found(&found, "note Background calls", "footlight model resume");
    assert_eq!(
        (rig.server.requests().len(), unused.requests().len()),
        (2, 0)
    );
}

#[tokio::test]
async fn each_fault_is_named_with_its_fix() {
    let rig = set_up(KEY).await;
    model(
        &rig,
        "profile small connection=main model=aside context=1024",
    )
    .await;
    model(&rig, "use small --plugin guide").await;
    model(&rig, "cap 0").await;
    let refusal = json!({ "error": { "message": format!("Bad key {KEY}") } });
    rig.server.answer(Answer::status(401, refusal));
    rig.write("home/worlds/torn/world.yaml", "name: [");
    let (status, found) = doctor(&rig).await;
    assert_eq!(status, 1);
    assert_found(&found, "fault Model for story", "refused the API key");
    assert_found(&found, "warning Model for guide", "1,024 tokens");
    assert_found(&found, "fault Spending cap", "footlight model cap");
    assert_found(&found, "fault The world torn", "world.yaml");
}

#[cfg(unix)]
#[tokio::test]
async fn a_key_file_that_others_can_read_is_a_fault() {
    use std::os::unix::fs::PermissionsExt;
    let rig = set_up(KEY).await;
    let open = PermissionsExt::from_mode(0o644);
    std::fs::set_permissions(rig.home().join("keys.json"), open).unwrap();
    assert_found(&doctor(&rig).await.1, "fault Keys", "chmod 600");
}

#[tokio::test]
async fn no_model_a_key_in_the_clear_and_a_library_that_does_not_open_are_explained() {
    let rig = Rig::new().await;
    // No profile uses it, so it is never contacted.
    run(&rig, "model add http://models.invalid/v1 --json", KEY)
        .await
        .json();
    let (status, found) = doctor(&rig).await;
    assert_eq!(status, 1);
    assert_found(&found, "fault Model for story", "footlight model setup");
    assert_found(&found, "warning Keys", "unencrypted");

    rig.library.close().await;
    rig.write("home/library.db", "This is no database. ".repeat(100));
    assert_found(&doctor(&rig).await.1, "fault Starting", "library.db");
}

#[tokio::test]
async fn variables_above_the_settings_are_named() {
    let rig = Rig::new().await;
    let done = crate::run(&rig, &["doctor"], "").await;
    assert_eq!(done.status, 0, "{}", done.out);
    assert!(done.out.contains("FOOTLIGHT_BASE_URL, FOOTLIGHT_MODEL"));
}
