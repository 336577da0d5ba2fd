//! `settings`, and themes in `list`, `check` and `import`.

use footlight_tests::{QUAY, Rig};
use serde_json::{Value, json};

use crate::run;

/// A setting's value, and where that comes from.
async fn listed(rig: &Rig, options: &[&str], key: &str) -> Value {
    let arguments = [&["settings", "--json"], options].concat();
    let rows = run(rig, &arguments, "").await.json();
    let mut rows = rows.as_array().unwrap().iter();
    let row = rows.find(|row| row["key"] == key).unwrap();
    json!([row["value"], row["from"]])
}

#[tokio::test]
async fn a_setting_is_changed_refused_and_reset() {
    let rig = Rig::new().await;
    run(&rig, &["settings", "set", "Text-Size", "20"], "").await;
    let refused = run(&rig, &["settings", "set", "text-size", "99"], "").await;
    assert_eq!(refused.status, 1);
    assert!(refused.error.contains("from 13 to 26"), "{}", refused.error);
    let unknown = run(&rig, &["settings", "reset", "textsize"], "").await;
    assert!(unknown.error.contains("Did you mean \"text-size\""));
    assert_eq!(listed(&rig, &[], "text-size").await, json!([20, "player"]));

    run(&rig, &["settings", "reset", "text-size"], "").await;
    assert_eq!(listed(&rig, &[], "text-size").await, json!([17, "default"]));
}

#[tokio::test]
async fn a_storys_settings_say_where_they_come_from() {
    let rig = Rig::new().await;
    let pack = "name: Far\nsummary: Looks far back.\npluginSettings:\n  lorebook: {scanDepth: 7}\n";
    rig.write("home/packs/far.yaml", pack);
    let story = run(&rig, &["new", QUAY, "--pack", "far", "--json"], "").await;
    let story = story.json();
    let (story, key) = (
        ["--story", story["story"].as_str().unwrap()],
        "lorebook.scanDepth",
    );

    let set = [&["settings", "set", key, "3"], &story[..]].concat();
    run(&rig, &set, "").await;
    assert_eq!(listed(&rig, &story, key).await, json!([3, "player"]));
    run(
        &rig,
        &[&["settings", "reset", key], &story[..]].concat(),
        "",
    )
    .await;
    assert_eq!(listed(&rig, &story, key).await, json!([7, "pack"]));
}

#[tokio::test]
async fn a_setting_without_effect_says_which_other_is_the_cause() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &["/with archivist"]).await.unwrap();
    let story = story.to_string();
    let idle = async || {
        let listed = run(&rig, &["settings", "--story", &story], "").await.out;
        let lines = listed.lines().filter(|line| line.contains("no effect"));
        Vec::from_iter(lines.map(str::to_owned))
    };
    let [only] = &idle().await[..] else { panic!() };
    assert!(only.starts_with("archivist.questions"), "{only}");
    assert!(only.ends_with("while archivist.mode=agentic)"), "{only}");

    let set = [
        "settings",
        "--story",
        &story,
        "set",
        "archivist.mode",
        "static",
    ];
    run(&rig, &set, "").await;
    let now = idle().await;
    assert!(
        now.len() == 2 && now[0].starts_with("archivist.steps"),
        "{now:?}"
    );
}

#[tokio::test]
async fn a_theme_is_imported_listed_checked_and_chosen() {
    let rig = Rig::new().await;
    let sepia = include_str!("../../themes/sepia.yaml");
    let file = rig.write("Old Map.yml", sepia.replace("Sepia", "Old Map"));
    let imported = run(&rig, &["import", file.to_str().unwrap(), "--json"], "").await;
    assert_eq!(imported.json()["kind"], "theme");

    let themes = run(&rig, &["list", "themes", "--json"], "").await.json();
    let row = json!({"id": "old-map", "name": "Old Map", "summary": "light"});
    assert!(themes.as_array().unwrap().contains(&row));
    let checked = run(&rig, &["check", "old-map"], "").await;
    assert_eq!(
        checked.out.trim(),
        "The theme Old Map has no problems and no warnings."
    );
    run(&rig, &["settings", "set", "light-theme", "Old Map"], "").await;
    let chosen = listed(&rig, &[], "light-theme").await;
    assert_eq!(chosen, json!(["old-map", "player"]));
}
