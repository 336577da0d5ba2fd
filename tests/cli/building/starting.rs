//! What `plugin new` and `plugin build` do without compiling.

use std::fs;

use footlight_tests::Rig;

use super::{desk, developer, finish, plugin, zipped};

#[tokio::test]
async fn a_bad_name_is_refused_and_nothing_is_written() {
    let rig = Rig::new().await;
    let desk = desk(&rig);
    for name in [
        "9lives",
        "my plugin",
        "my_plugin",
        "café",
        " a",
        &"a".repeat(65),
    ] {
        let refused = plugin(&rig, &desk, &["new", name]).await;
        refused.fails_with(&["letters, digits and hyphens"]);
    }
    let refused = plugin(&rig, &desk, &["new", "host"]).await;
    refused.fails_with(&["Choose another name"]);
    assert_eq!(fs::read_dir(desk).unwrap().count(), 1);
}

#[tokio::test]
async fn a_folder_can_be_filled_but_no_file_is_overwritten() {
    let rig = Rig::new().await;
    let notes = rig.write("desk/tides/notes.txt", "mine");
    let folder = notes.with_file_name("");
    let made = plugin(&rig, &folder, &["new", ".", "--json"]).await.json();
    assert_eq!(made["plugin"], "tides");
    assert!(folder.join(".footlight/schemas/plugin.json").exists());
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");

    let source = rig.write("desk/moon/src/lib.rs", "mine");
    let refused = plugin(&rig, &desk(&rig), &["new", "moon"]).await;
    refused.fails_with(&["moon already has a src/lib.rs"]);
    assert_eq!(fs::read_to_string(source).unwrap(), "mine");
    assert_eq!(fs::read_dir(desk(&rig).join("moon")).unwrap().count(), 1);
}

#[tokio::test]
async fn a_workspace_that_would_claim_the_plugin_is_pointed_out() {
    let rig = Rig::new().await;
    rig.write("desk/Cargo.toml", "[workspace]\nmembers = ['crates/*']");
    let claimed = plugin(&rig, &desk(&rig), &["new", "crates/tides"]).await;
    assert!(claimed.error.contains("`exclude`"), "{}", claimed.error);

    let excluding = "[workspace]\nmembers = ['crates/*']\nexclude = ['crates']";
    rig.write("desk/Cargo.toml", excluding);
    let apart = plugin(&rig, &desk(&rig), &["new", "crates/moon"]).await;
    assert_eq!((apart.status, &*apart.error), (0, ""));
}

#[tokio::test]
async fn a_missing_compiler_gets_the_command_to_run() {
    let rig = Rig::new().await;
    let desk = desk(&rig);
    for (new, fix) in [
        (&["new", "tides"][..], "https://rustup.rs"),
        (&["new", "moon", "--python"], "pip install componentize-py"),
    ] {
        plugin(&rig, &desk, new).await.succeeds();
        let mut build = developer(&rig, &desk, &["plugin", "build", new[1]]);
        build.env_remove("CARGO").env_remove("RUSTC");
        build.env("PATH", &desk).env("XDG_CACHE_HOME", &desk);
        finish(&mut build).await.fails_with(&[fix]);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_rust_without_the_target_gets_the_command_to_add_it() {
    use std::os::unix::fs::symlink;

    let rig = Rig::new().await;
    let desk = desk(&rig);
    plugin(&rig, &desk, &["new", "tides"]).await.succeeds();
    // Asked where the target's library is, it names a folder that does not exist.
    symlink("/bin/echo", desk.join("rustc")).unwrap();
    let mut build = developer(&rig, &desk, &["plugin", "build", "tides"]);
    build.env("RUSTC", desk.join("rustc"));
    let failed = finish(build.env("XDG_CACHE_HOME", &desk)).await;
    failed.fails_with(&["rustup target add wasm32-unknown-unknown"]);
}

#[tokio::test]
async fn a_ready_component_is_checked_and_packed_with_only_what_players_need() {
    let rig = Rig::new().await;
    let desk = desk(&rig);
    let empty = plugin(&rig, &desk, &["build"]).await;
    empty.fails_with(&["has no plugin.yaml", "footlight plugin new"]);

    let folder = rig.probe_package("ready", "");
    for file in ["README.md", "LICENSE", "notes.txt", ".env"] {
        fs::write(folder.join(file), "text").unwrap();
    }
    let catalogue = "translations/zh-CN.po";
    let phrase = "msgid \"Probe\"\nmsgstr \"探针\"\n";
    rig.write(&format!("ready/{catalogue}"), phrase);
    let built = plugin(&rig, &folder, &["build", "--json"]).await.json();
    assert_eq!(
        zipped(&built),
        [
            "LICENSE",
            "README.md",
            "plugin.wasm",
            "plugin.yaml",
            catalogue
        ]
    );

    if cfg!(unix) {
        let unportable = rig.write("ready/prompts/why?.liquid", "text");
        let refused = plugin(&rig, &folder, &["build"]).await;
        refused.fails_with(&["why?.liquid", "Rename it"]);
        fs::remove_file(unportable).unwrap();
    }

    fs::write(folder.join("plugin.wasm"), "not a component").unwrap();
    let broken = plugin(&rig, &folder, &["build"]).await;
    broken.fails_with(&["component"]);
    fs::remove_file(folder.join("plugin.wasm")).unwrap();
    let bare = plugin(&rig, &folder, &["build"]).await;
    bare.fails_with(&["nothing to build"]);
}
