//! Plugins that are really compiled.

use std::fs;
use std::path::Path;

use footlight_tests::{QUAY, Rig};

use super::{ROOT, desk, plugin, zipped};
use crate::run;

fn replace(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{old}");
    fs::write(file, text.replacen(old, new, 1)).unwrap();
}

fn line_of(file: &Path, words: &str) -> usize {
    let text = fs::read_to_string(file).unwrap();
    text.lines().position(|line| line.contains(words)).unwrap() + 1
}

/// One test, because each new plugin compiles its own copy of the SDK.
#[tokio::test]
async fn a_new_plugin_builds_anywhere_passes_its_test_and_shows_its_mistakes() {
    let rig = Rig::new().await;
    rig.write("desk/Cargo.toml", "[workspace]");
    plugin(&rig, &desk(&rig), &["new", "tides"])
        .await
        .succeeds();
    let folder = desk(&rig).join("tides");

    // As an older Footlight would have left it.
    let contract = folder.join(".footlight/wit/types.wit");
    replace(&contract, "footlight:plugin@", "footlight:older@");
    let gone = rig.write("desk/tides/.footlight/wit/gone.wit", "no longer WIT");
    let other = rig.write("desk/tides/.footlight/notes.txt", "mine");
    let built = plugin(&rig, &folder, &["build", "--json"]).await;
    assert!(!built.error.contains("warning"), "{}", built.error);
    assert!(!gone.exists() && other.exists());
    let built = built.json();
    assert_eq!(
        zipped(&built),
        ["plugin.wasm", "plugin.yaml", "prompts/sky.liquid"]
    );
    plugin(&rig, &folder, &["test"]).await.succeeds();

    let zip = built["zip"].as_str().unwrap();
    let installed = plugin(&rig, &folder, &["install", zip, "--yes"]).await;
    installed.succeeds();
    let play = ["play", "--world", QUAY, "--with", "tides"];
    let played = run(&rig, &play, "/sky hail\n").await;
    assert!(played.out.contains("The weather: hail."), "{}", played.out);

    let (source, component) = (folder.join("src/lib.rs"), folder.join("plugin.wasm"));
    let good = fs::read(&component).unwrap();
    let place = format!("src/lib.rs:{}:", line_of(&source, "data::set"));
    replace(&source, "data::set(", "data::sett(");
    let failed = plugin(&rig, &folder, &["build"]).await;
    failed.fails_with(&["error[E0425]", &place, "similarly named", "did not compile"]);
    assert!(fs::read(&component).unwrap() == good);

    // The tutorial's last two edits, and the panic that it says they lead to.
    let tutorial = fs::read_to_string(Path::new(ROOT).join("docs/tutorial.md")).unwrap();
    let blocks: Vec<_> = tutorial.split("```").skip(1).step_by(2).collect();
    let last = |language: &'static str| {
        let blocks = blocks.iter().rev();
        blocks.filter_map(move |block| block.strip_prefix(language))
    };
    let edits: Vec<_> = last("rust\n").collect();
    let text = fs::read_to_string(&source).unwrap();
    let (start, _) = text.split_once("impl actions::Guest").unwrap();
    fs::write(&source, format!("{start}{}\nfn spare() {{}}", edits[1])).unwrap();
    let answer = "        player::answer";
    replace(&source, answer, &format!("{}{answer}", edits[0]));
    let failed = plugin(&rig, &folder, &["test"]).await;
    let panic = last("text\n").next().unwrap().trim();
    failed.fails_with(&["warning: function `spare` is never used", panic]);
}

#[tokio::test]
#[ignore = "needs componentize-py, which scripts/setup installs"]
async fn a_new_python_plugin_passes_its_test_and_shows_its_mistakes() {
    let rig = Rig::new().await;
    let made = plugin(&rig, &desk(&rig), &["new", "tides", "--python"]).await;
    made.succeeds();
    let folder = desk(&rig).join("tides");
    plugin(&rig, &folder, &["test"]).await.succeeds();

    let (source, helper) = (folder.join("app.py"), folder.join("helper.py"));
    fs::write(&helper, "").unwrap();
    let code = fs::read_to_string(&source).unwrap();
    fs::write(&source, code + "\nimport helper\n").unwrap();
    plugin(&rig, &folder, &["build"]).await.succeeds();
    fs::remove_file(&helper).unwrap();
    let failed = plugin(&rig, &folder, &["build"]).await;
    failed.fails_with(&["helper"]);

    replace(&source, "def sky():", "def sky(:");
    let line = format!("line {}", line_of(&source, "def sky"));
    let failed = plugin(&rig, &folder, &["build"]).await;
    failed.fails_with(&["app.py", &line, "SyntaxError"]);
}

#[tokio::test]
async fn the_rust_example_is_short_and_passes_its_test() {
    let rig = Rig::new().await;
    let folder = Path::new(ROOT).join("examples/countdown");
    let source = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
    assert!(source.lines().count() < 40);
    plugin(&rig, &folder, &["test"]).await.succeeds();
}

#[tokio::test]
async fn a_bundled_plugin_is_packed_with_its_shared_prompts_outside_the_tree() {
    let rig = Rig::new().await;
    let folder = Path::new(ROOT).join("plugins/narrator");
    let held = || fs::read_dir(&folder).unwrap().count();
    let before = held();
    let files = zipped(&plugin(&rig, &folder, &["build", "--json"]).await.json());
    for file in ["prompts/instructions.liquid", "prompts/cast.liquid"] {
        assert!(files.contains(&file.to_owned()), "{files:?}");
    }
    assert_eq!(held(), before);
}
