//! A plugin's files are its own, and it has no others.

use std::fs::{self, File};

use footlight_tests::Rig;

use super::{in_narrowed_exports, log_of, probe, run, run_as};

const FOLDER: &str = "home/plugin-files/probe";

#[tokio::test]
async fn files_are_shared_by_stories_and_outlast_undo_failure_and_an_update() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "files: true").await;
    player
        .enter("/set probe.prepare=file write Été.txt one")
        .await;
    player.play("I knock.").await;
    player.enter("/undo").await;
    player.act("probe", "file write b two; fail").await;

    let mut another = probe(&rig, "files: true, story: public").await;
    let script = "file all; file read Été.txt; file write b three; file remove Été.txt; \
                  file remove gone; file read Été.txt; file all";
    assert_eq!(
        run(&mut another, script).await,
        "[b=3 Été.txt=3]\nSome(\"one\")\nNone\n[b=5]"
    );
    let written = fs::read(rig.home().join("plugin-files/probe/b"));
    assert_eq!(written.unwrap(), b"three");
}

#[tokio::test]
async fn they_need_their_permission() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "").await;
    let script = "try file write a b; try file read a; try file remove a; try file all";
    assert_eq!(run(&mut player, script).await.matches("Denied").count(), 4);
    assert_eq!(
        log_of(&rig, "probe").await,
        ["A call was denied: it needs `files: true` under `permissions` in its plugin.yaml"]
    );
    assert!(!rig.home().join("plugin-files").exists());
}

#[tokio::test]
async fn another_plugins_files_and_data_are_out_of_reach() {
    let rig = Rig::new().await;
    for id in ["a", "a-b"] {
        rig.install_probe(id, "permissions: {files: true}").await;
    }
    let mut player = rig.play(&["/with a", "/with a-b"]).await;
    player.act("a-b", "file write note MINE; note k MINE").await;
    let script = "file all; file read note; scan; scan -b; try file read ../a-b/note; \
                  file write note other; file remove note; remove k";
    let output = run_as(&mut player, "a", script).await;
    assert!(output.starts_with("[]\nNone\nError::Denied"), "{output}");
    assert_eq!(
        run_as(&mut player, "a-b", "file read note; scan").await,
        "Some(\"MINE\")\nk=true"
    );
}

#[tokio::test]
async fn no_path_leads_out_of_the_folder() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "files: true").await;
    let outside = rig.write("home/outside.txt", "PRIVATE");
    for name in [
        "../../outside.txt",
        "..\\..\\outside.txt",
        outside.to_str().unwrap(),
        "../../plugins/probe/plugin.yaml",
        "..",
        ".",
        ".lock",
        "inner/../../../outside.txt",
        "note:stream",
        &"n".repeat(201),
    ] {
        let script =
            format!("try file read {name}; try file write {name} x; try file remove {name}");
        let output = run(&mut player, &script).await;
        let denials = output.matches("is not a file of its own folder").count();
        assert_eq!(denials, 3, "{output}");
    }
    assert_eq!(fs::read(outside).unwrap(), b"PRIVATE");
}

#[cfg(unix)]
#[tokio::test]
async fn no_link_leads_out_of_the_folder() {
    use std::os::unix::fs::symlink;

    let rig = Rig::new().await;
    let mut player = probe(&rig, "files: true").await;
    let outside = rig.write("home/outside.txt", "PRIVATE");
    let own = rig.write(&format!("{FOLDER}/own"), "1");
    symlink(&outside, own.with_file_name("absolute")).unwrap();
    symlink("../../outside.txt", own.with_file_name("relative")).unwrap();
    symlink(rig.home(), own.with_file_name("folder")).unwrap();

    let script = "file all; file read absolute; file read relative; file write absolute x; \
                  file remove relative; try file read folder/outside.txt";
    let output = run(&mut player, script).await;
    assert!(
        output.starts_with("[own=1]\nNone\nNone\nError::Denied"),
        "{output}"
    );

    // Nor does one in the place of the file that a write starts with.
    symlink(&outside, own.with_file_name(".draft")).unwrap();
    let output = run(&mut player, "try file write own x; file read own").await;
    assert!(output.ends_with("Some(\"1\")"), "{output}");
    assert_eq!(fs::read(outside).unwrap(), b"PRIVATE");
}

#[tokio::test]
async fn size_and_number_are_limited_and_a_refused_write_changes_nothing() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "files: true").await;
    let kept = rig.write(&format!("{FOLDER}/kept"), "old");
    let output = run(&mut player, "try file fill kept 16777217").await;
    assert!(
        output.contains("a file can hold at most 16 MiB"),
        "{output}"
    );

    let full = "its folder can hold at most 1000 files and 256 MiB";
    let sparse = File::create(kept.with_file_name("sparse")).unwrap();
    sparse.set_len((256 << 20) - 3).unwrap();
    let output = run(
        &mut player,
        "try file write kept four; try file read sparse",
    )
    .await;
    assert!(
        output.contains(full) && output.contains("16 MiB"),
        "{output}"
    );
    assert_eq!(fs::read(&kept).unwrap(), b"old");

    for number in 2..1000 {
        File::create(kept.with_file_name(number.to_string())).unwrap();
    }
    let output = run(&mut player, "file write kept 1; try file write more 1").await;
    assert!(output.contains(full), "{output}");
    assert_eq!(fs::read(&kept).unwrap(), b"1");
}

#[tokio::test]
async fn a_view_only_reads_them_and_a_rewrite_and_an_actor_not_even_that() {
    let rig = Rig::new().await;
    let note = rig.write(&format!("{FOLDER}/note"), "UNWITNESSED");
    let script = "try file read note; try file all; try file write note x; try file remove note";
    let [view, rewrite, actor] = in_narrowed_exports(&rig, "files: true", script).await;
    assert!(
        view.starts_with("Some(\"UNWITNESSED\")\n[note=11]"),
        "{view}"
    );
    assert_eq!(view.matches("cannot change files").count(), 2, "{view}");
    assert_eq!(rewrite.matches("a rewrite cannot use files").count(), 4);
    assert_eq!(actor.matches("an actor cannot use files").count(), 4);
    assert_eq!(fs::read(note).unwrap(), b"UNWITNESSED");
}
