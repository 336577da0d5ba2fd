//! `plugin dev` beside a story in another process, and managing plugins.

use std::fs;

use footlight_tests::Rig;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout};

use crate::{footlight, run};

/// A command that goes on running, and prints JSON lines.
struct Running(Child, Lines<BufReader<ChildStdout>>);

impl Running {
    fn start(rig: &Rig, arguments: &[&str]) -> Self {
        let mut child = footlight(rig, arguments).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    async fn until(&mut self, part: &str) -> Value {
        loop {
            let line = footlight_tests::eventually(self.1.next_line())
                .await
                .unwrap();
            let line = line.unwrap_or_else(|| panic!("it ended before {part}"));
            if line.contains(part) {
                return serde_json::from_str(&line).unwrap();
            }
        }
    }

    async fn enter(&mut self, line: &str) {
        let input = self.0.stdin.as_mut().unwrap();
        input
            .write_all(format!("{line}\n").as_bytes())
            .await
            .unwrap();
    }
}

#[tokio::test]
async fn each_save_reaches_a_running_story_unless_it_is_broken_or_asks_for_more() {
    let rig = Rig::new().await;
    let folder = rig.probe_package("probe", "");
    let manifest = fs::read_to_string(folder.join("plugin.yaml")).unwrap();
    let folder = folder.to_str().unwrap();
    let refused = run(&rig, &["plugin", "dev", folder], "").await;
    assert!(
        refused.status == 1 && refused.error.contains("add --yes"),
        "{}",
        refused.error
    );

    let mut dev = Running::start(&rig, &["plugin", "dev", folder, "--yes", "--json"]);
    dev.until("loaded").await;
    let story = rig
        .create(footlight_tests::QUAY, &[])
        .await
        .unwrap()
        .to_string();
    let mut play = Running::start(&rig, &["play", &story, "--with", "probe", "--json"]);
    play.enter("/probe count turns; panic").await;
    assert_eq!(dev.until("the probe was told to").await["level"], "error");

    rig.write("probe/plugin.yaml", manifest.replace("1.2.3", "2.0.0"));
    play.until("probe 2.0.0 was reloaded").await;
    for (addition, error) in [
        ("nmae: x", "plugin.yaml"),
        ("permissions: {story: secrets}", "not approved"),
    ] {
        rig.write("probe/plugin.yaml", manifest.clone() + addition);
        let notice = play.until(error).await;
        assert!(
            notice["message"]
                .as_str()
                .unwrap()
                .contains("last good build keeps running")
        );
    }
    let shown = run(&rig, &["plugin", "show", "probe", "--json"], "")
        .await
        .json();
    assert_eq!(
        (&shown["version"], &shown["permissions"]["story"]),
        (&"2.0.0".into(), &"none".into())
    );
}

#[tokio::test]
async fn a_plugin_is_disabled_shown_and_removed() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {files: true}")
        .await;
    let story = rig
        .create(footlight_tests::QUAY, &["/with probe"])
        .await
        .unwrap()
        .to_string();
    run(&rig, &["play", &story], "/probe log hello\n").await;
    assert!(
        run(&rig, &["plugin", "log", "probe"], "")
            .await
            .out
            .ends_with("info    hello\n")
    );

    assert_eq!(
        run(&rig, &["plugin", "disable", "probe"], "").await.status,
        0
    );
    assert!(
        run(&rig, &["list", "plugins"], "")
            .await
            .out
            .contains("probe (disabled)")
    );
    let shown = run(&rig, &["plugin", "show", "probe"], "").await.out;
    assert!(
        shown.contains("It is disabled in every story") && shown.contains("probe.context"),
        "{shown}"
    );

    let file = rig.write("home/plugin-files/probe/notes.txt", "Mine.");
    let removed = run(&rig, &["plugin", "remove", "probe", "--delete-files"], "").await;
    assert!(removed.status == 0 && !file.exists(), "{}", removed.error);
    let missing = run(&rig, &["plugin", "enable", "probe"], "").await;
    assert!(missing.status == 1 && missing.error.contains("no plugin called probe"));
}

#[tokio::test]
async fn a_worlds_plugin_is_on_only_with_yes() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let carried = std::path::Path::new(&world).join("plugins/probe");
    footlight_toolchain::copy_folder(
        &rig.probe_package("probe", "permissions: {story: public}"),
        &carried,
    )
    .unwrap();
    for (flags, is_on) in [(&[][..], false), (&["--yes"][..], true)] {
        let created = run(&rig, &[&["new", &world, "--json"], flags].concat(), "").await;
        assert!(
            created
                .error
                .contains("Read the story, without its secrets")
        );
        assert_eq!(
            created.json()["plugins"]
                .as_array()
                .unwrap()
                .contains(&"probe".into()),
            is_on
        );
    }
}

#[tokio::test]
async fn build_and_dev_warn_of_a_command_that_nothing_carries_out() {
    let (rig, warning) = (Rig::new().await, "plugin.wasm does not export actions");
    let folder = rig.probe_package("probe", "").display().to_string();
    let views_only = footlight_bundled::BUNDLE.get_file("plugins/scene-stage/plugin.wasm");
    rig.write("probe/plugin.wasm", views_only.unwrap().contents());
    let built = run(&rig, &["plugin", "build", &folder], "").await;
    assert!(
        built.status == 0 && built.error.contains(warning),
        "{}",
        built.error
    );

    let mut dev = Running::start(&rig, &["plugin", "dev", &folder, "--yes"]);
    let mut errors = BufReader::new(dev.0.stderr.take().unwrap()).lines();
    let mut next = async || footlight_tests::eventually(errors.next_line()).await;
    while !next().await.unwrap().unwrap().contains(warning) {}
}
