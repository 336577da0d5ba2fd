//! `new`, `list`, `show` and `plugin`.

use footlight_tests::{QUAY, Rig};
use serde_json::json;

use crate::{run, show};

#[tokio::test]
async fn new_creates_a_story_without_a_model_and_show_finds_it_three_ways() {
    let rig = Rig::new().await;
    let created = run(&rig, &["new", QUAY, "--json"], "").await.json();
    let id = created["story"].as_str().unwrap();
    let core = [
        "narrator",
        "history-compaction",
        "lorebook",
        "memory",
        "steering",
    ];
    assert_eq!(created["plugins"], json!(core));
    assert!(rig.server.requests().is_empty());

    let shown = show(&rig, id).await;
    assert_eq!(
        (
            &shown["entries"][0]["position"],
            &shown["entries"][0]["kind"]
        ),
        (&json!(0), &json!("reply"))
    );
    assert_eq!(shown["state"]["scene"]["place"], "The Quay");
    assert_eq!(shown["state"]["items"][0]["quantity"], 10);
    assert!(
        !shown.to_string().contains("forged"),
        "secrets are not the player's to see"
    );
    assert_eq!(show(&rig, &id[..6]).await, shown);
    assert_eq!(show(&rig, "the quay").await, shown);

    run(
        &rig,
        &[
            "new",
            QUAY,
            "--character",
            "Juniper",
            "--description",
            "A spy.",
        ],
        "",
    )
    .await;
    assert_eq!(
        show(&rig, "The Quay 2").await["state"]["characters"][0]["description"],
        "A spy."
    );
    let listed = run(&rig, &["list", "stories", "--json"], "").await.json();
    assert_eq!(
        (&listed[1]["id"], &listed[1]["name"]),
        (&json!(id), &json!("The Quay"))
    );
}

#[tokio::test]
async fn list_gives_ids_and_names() {
    let rig = Rig::new().await;
    for (what, id, name) in [
        ("worlds", "salt-ledger", "The Salt Ledger"),
        ("packs", "low-cost", "Low Cost"),
        ("plugins", "narrator", "Narrator"),
    ] {
        let listed = run(&rig, &["list", what, "--json"], "").await.json();
        assert!(
            listed
                .as_array()
                .unwrap()
                .iter()
                .any(|row| row["id"] == id && row["name"] == name)
        );
    }
}

#[tokio::test]
async fn a_failure_is_one_and_wrong_usage_is_two_and_neither_leaves_a_story() {
    let rig = Rig::new().await;
    let broken = rig.copy_quay();
    rig.write("world/world.yaml", "name: Broken\nsumary: A slip.\n");
    for (arguments, status, words) in [
        (&["new", "salt-leger"][..], 1, "salt-ledger"),
        (&["new", &broken], 1, "world.yaml:2"),
        (&["new", QUAY, "--pack", "nonesuch"], 1, "nonesuch"),
        (&["new", QUAY, "--with", "nonesuch"], 1, "nonesuch"),
        (&["new", QUAY, "--without", "narrator"], 1, "narrat"),
        (&["new", QUAY, "--set", "narrator.tense=future"], 1, "past"),
        (&["new", QUAY, "--opening", "2"], 1, "openings"),
        (&["show", "nonesuch"], 1, "No story"),
        (&["open", "nonesuch"], 1, "No story"),
        (&["new", QUAY, "--set", "tense"], 2, "PLUGIN.KEY=VALUE"),
        (&["play"], 2, "Usage"),
        (&["list", "things"], 2, "stories"),
    ] {
        let finished = run(&rig, arguments, "").await;
        assert_eq!(
            (finished.status, finished.out.as_str()),
            (status, ""),
            "{arguments:?}"
        );
        assert!(
            finished.error.contains(words),
            "{arguments:?}: {}",
            finished.error
        );
    }
    assert!(rig.library.stories().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_plugin_is_installed_only_with_approval_and_a_broken_manifest_names_its_line() {
    let rig = Rig::new().await;
    let folder = rig.probe_package("probe", "permissions: {story: secrets}");
    let install = ["plugin", "install", folder.to_str().unwrap()];
    let refused = run(&rig, &install, "y\n").await;
    assert!(
        refused.status == 1 && refused.error.contains("secrets included"),
        "{}",
        refused.error
    );
    assert_eq!(
        run(&rig, &["new", QUAY, "--with", "probe"], "")
            .await
            .status,
        1
    );

    assert_eq!(
        run(&rig, &[&install[..], &["--yes"]].concat(), "")
            .await
            .status,
        0
    );
    let created = run(&rig, &["new", QUAY, "--with", "probe", "--json"], "")
        .await
        .json();
    assert!(
        created["plugins"]
            .as_array()
            .unwrap()
            .contains(&json!("probe"))
    );

    rig.write(
        "probe/plugin.yaml",
        "name: Probe\nversion: 1.0.0\nsummary: S\npermisions: {}\n",
    );
    let error = run(&rig, &install, "").await.error;
    assert!(
        error.contains("plugin.yaml:4") && error.contains("permissions"),
        "{error}"
    );
}
