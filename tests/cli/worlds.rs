//! `world new`, `check`, `world pack`, and `import` of what they make.

use footlight_engine::content::{Contents, Source};
use footlight_tests::Rig;
use serde_json::json;

use crate::run;

#[tokio::test(flavor = "multi_thread")]
async fn a_world_goes_from_nothing_to_a_story_in_another_library() {
    let (rig, player) = (Rig::new().await, Rig::new().await);
    let [folder, zip] = ["night-ferry", "out.zip"].map(|name| rig.home().with_file_name(name));
    let (folder, zip) = (folder.to_str().unwrap(), zip.to_str().unwrap());
    let made = run(&rig, &["world", "new", folder, "--json"], "").await;
    assert_eq!(made.json()["name"], "Night Ferry");
    assert_eq!(run(&rig, &["world", "new", folder], "").await.status, 1);

    let checked = run(&rig, &["check", folder], "").await;
    assert!(
        checked
            .out
            .starts_with("The world Night Ferry has no problems and no warnings.")
    );
    let packed = run(&rig, &["world", "pack", folder, "-o", zip], "").await;
    assert_eq!((packed.status, packed.out.trim()), (0, zip));

    let imported = run(&player, &["import", zip, "--json"], "").await.json();
    let expected = json!({"kind": "world", "id": "night-ferry", "name": "Night Ferry", "replaced": null, "warnings": []});
    assert_eq!(imported, expected);
    assert_eq!(run(&player, &["new", "night-ferry"], "").await.status, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_warning_passes_and_a_problem_fails() {
    let rig = Rig::new().await;
    let folder = rig.copy_quay();
    let stray = rig.write("world/quests.yaml", "- name: Lost");
    let warned = run(&rig, &["check", &folder], "").await;
    assert_eq!(warned.status, 0);
    let line = format!("{}:1: warning: nothing reads this file", stray.display());
    assert!(warned.out.contains(&line), "{}", warned.out);

    let file = rig.write("world/data/quests.yaml", "- name: Found\n  staus: active");
    let failed = run(&rig, &["check", &folder, "--json"], "").await;
    assert_eq!(failed.status, 1);
    let problem = json!({"file": file, "line": 2, "cause": "unknown key \"staus\"", "fix": "Did you mean \"status\"?"});
    assert_eq!(failed.events()[0]["problems"], json!([problem]));
    assert_eq!(failed.events()[0]["kind"], "world");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_imported_plugin_needs_approval() {
    let rig = Rig::new().await;
    let zip = rig.home().with_file_name("tide-0.1.0.zip");
    let contents = Contents::of(&Source::open(&rig.probe_package("tide", "")).unwrap());
    contents.unwrap().write_zip("tide", &zip).unwrap();
    let zip = zip.to_str().unwrap();

    let refused = run(&rig, &["import", zip], "").await;
    assert!(refused.status == 1 && refused.error.contains("--yes"));
    assert!(!rig.home().join("plugins/tide").exists());
    let imported = run(&rig, &["import", zip, "--yes", "--json"], "")
        .await
        .json();
    assert_eq!(
        (&imported["kind"], &imported["id"]),
        (&json!("plugin"), &json!("tide"))
    );
    assert!(rig.home().join("plugins/tide/plugin.wasm").is_file());
}
