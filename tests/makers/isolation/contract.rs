//! Components built for another contract, and data that another version of a plugin wrote.

use std::fs;
use std::path::PathBuf;

use footlight_tests::Rig;

use super::{probe, run};

/// The probe, with a word in one of its files changed for another of the same length.
fn altered(rig: &Rig, file: &str, from: &str, to: &str) -> PathBuf {
    let folder = rig.probe_package("probe", "");
    let mut bytes = fs::read(folder.join(file)).unwrap();
    for start in 0..=bytes.len() - from.len() {
        if bytes[start..].starts_with(from.as_bytes()) {
            bytes[start..start + from.len()].copy_from_slice(to.as_bytes());
        }
    }
    fs::write(folder.join(file), bytes).unwrap();
    folder
}

async fn refusal(from: &str, to: &str) -> String {
    let rig = Rig::new().await;
    let folder = altered(&rig, "plugin.wasm", from, to);
    let refused = rig.library.inspect_plugin(&folder).await;
    refused.unwrap_err().to_string()
}

async fn install(rig: &Rig, folder: PathBuf) {
    let plugin = rig.library.inspect_plugin(&folder).await.unwrap();
    rig.library.install_plugin(&plugin).await.unwrap();
}

#[tokio::test]
async fn another_version_is_refused_with_both_versions_and_the_fix() {
    for (version, fix) in [
        ("0.2.0", "Update Footlight"),
        ("0.0.9", "Get a newer release of the plugin"),
    ] {
        assert_eq!(
            refusal("@0.1.0", &format!("@{version}")).await,
            format!(
                "plugin.wasm was built for version {version} of the plugin contract, and this \
                 Footlight has 0.1.0. {fix}, or rebuild it with this Footlight's \
                 `footlight plugin build`"
            )
        );
    }
}

#[tokio::test]
async fn another_patch_version_runs() {
    let rig = Rig::new().await;
    install(&rig, altered(&rig, "plugin.wasm", "@0.1.0", "@0.1.7")).await;
    let mut player = rig.play(&["/with probe"]).await;
    assert_eq!(run(&mut player, "count k; scan").await, "k=1");
}

#[tokio::test]
async fn an_import_that_is_missing_is_named() {
    let refused = refusal("plugin/random", "plugin/chance").await;
    assert_eq!(
        refused,
        "plugin.wasm does not fit the plugin contract: it imports `roll` from \
         `footlight:plugin/chance@0.1.0`, which this Footlight does not have. It was built for \
         version 0.1.0, and this Footlight has 0.1.0. Get a newer release of the plugin, or \
         rebuild it with this Footlight's `footlight plugin build`"
    );
    let refused = refusal("footlight:plugin/random", "elsewhere:plugin/random").await;
    assert!(
        refused.starts_with("plugin.wasm imports `roll` from `elsewhere:plugin/random@0.1.0`, "),
        "{refused}"
    );
}

#[tokio::test]
async fn types_that_differ_are_found_before_it_runs() {
    for (from, to, place) in [
        (
            "whole-word",
            "whole-line",
            "imports `find` from `footlight:plugin/search@0.1.0`",
        ),
        (
            "meets-request",
            "meets-demands",
            "exports `next-task` of `footlight:plugin/tasks@0.1.0`",
        ),
    ] {
        let refused = refusal(from, to).await;
        let named = [&format!("{place} with other types"), from, to, "rebuild it"];
        assert!(
            named.iter().all(|words| refused.contains(words)),
            "{refused}"
        );
    }
}

#[tokio::test]
async fn a_core_module_and_a_component_with_no_export_are_told_apart() {
    let rig = Rig::new().await;
    let folder = rig.probe_package("probe", "");
    for (empty, words) in [
        (
            b"\0asm\x01\0\0\0",
            "is a core WebAssembly module, not a component",
        ),
        (
            b"\0asm\x0d\0\x01\0",
            "exports nothing of footlight:plugin@0.1.0",
        ),
    ] {
        rig.write("probe/plugin.wasm", empty);
        let refused = rig.library.inspect_plugin(&folder).await.unwrap_err();
        assert!(refused.to_string().contains(words), "{refused}");
    }
}

#[tokio::test]
async fn an_update_converts_old_data_even_after_undo_brings_it_back() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "").await;
    player.enter("/set probe.prepare=count purse").await;
    player.play("I knock.").await;

    install(&rig, altered(&rig, "plugin.yaml", "1.2.3", "1.10 ")).await;
    player.enter("/set probe.prepare=list purse 7").await;
    player.enter("/set probe.view=convert purse 1.10.0").await;
    assert_eq!(player.probe_view("probe").await, ["Some([1])"]);
    player.play("I knock again.").await;
    assert_eq!(player.probe_view("probe").await, ["Some([7])"]);
    player.enter("/undo").await;
    assert_eq!(player.probe_view("probe").await, ["Some([1])"]);
}
