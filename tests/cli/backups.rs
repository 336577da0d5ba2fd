//! `footlight backup` and `footlight restore`, and starting on a damaged library.

use std::fs;

use footlight_tests::{QUAY, Rig};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::{footlight, run, show, texts};

#[tokio::test]
async fn a_backup_made_during_play_restores_into_an_empty_home() {
    let (rig, other) = (Rig::new().await, Rig::new().await);
    let story = rig.create(QUAY, &[]).await.unwrap().to_string();
    rig.library.close().await;
    other.library.close().await;
    fs::remove_dir_all(other.home()).unwrap();
    let file = rig.home().with_file_name("all.footlight-backup");
    let file = file.to_str().unwrap();

    let mut player = footlight(&rig, &["play", &story, "--json"])
        .spawn()
        .unwrap();
    let mut input = player.stdin.take().unwrap();
    input
        .write_all("Knock.\n".repeat(30).as_bytes())
        .await
        .unwrap();
    let mut events = BufReader::new(player.stdout.take().unwrap()).lines();
    while !events
        .next_line()
        .await
        .unwrap()
        .unwrap()
        .contains("committed")
    {}
    let written = run(&rig, &["backup", file, "--json"], "").await.json();
    assert_eq!(written["bytes"], fs::metadata(file).unwrap().len());
    let refused = run(&rig, &["restore", file], "").await;
    assert!(refused.status == 1 && refused.error.contains("open in another"));
    player.kill().await.unwrap();

    let restored = run(&other, &["restore", file, "--json"], "").await.json();
    assert!(restored["stories"] == 1 && restored["kept"].is_null());
    let (whole, copy) = (show(&rig, &story).await, show(&other, &story).await);
    let copied = texts(&copy);
    assert!(copied.len() >= 3 && copied.len() % 2 == 1 && texts(&whole).starts_with(&copied));

    // The killed player's log does not reach the restored database.
    run(&rig, &["restore", file, "--json"], "").await.json();
    assert_eq!(texts(&show(&rig, &story).await), copied);
}

#[tokio::test]
async fn a_database_cut_in_half_is_reported_with_the_command_that_mends_it() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap().to_string();
    rig.library.close().await;
    let list = async || run(&rig, &["backup", "--list", "--json"], "").await.json();
    show(&rig, &story).await;
    assert!(list().await["backups"][0].is_null());
    run(&rig, &["play", &story], "Knock.\n").await;

    let database = rig.home().join("library.db");
    let mut half = fs::read(&database).unwrap();
    half.truncate(half.len() / 2);
    fs::write(&database, &half).unwrap();
    let listed = list().await;
    let backup = listed["backups"][0]["file"].as_str().unwrap();
    // With no command and no display, the window's report is printed too.
    for command in [&["list", "stories"][..], &["doctor"], &[]] {
        let done = run(&rig, command, "").await;
        let said = done.out + &done.error;
        let offers = said.contains("footlight restore") && said.contains(backup);
        assert!(
            done.status == 1 && said.contains("is damaged") && offers,
            "{said}"
        );
    }

    let restored = run(&rig, &["restore", "--newest", "--json"], "")
        .await
        .json();
    let kept = format!("{}/library.db", restored["kept"].as_str().unwrap());
    assert!(fs::read(kept).unwrap() == half);
    assert_eq!(texts(&show(&rig, &story).await)[1], "Knock.");
}

#[tokio::test]
async fn automatic_backups_can_be_turned_off() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap().to_string();
    run(&rig, &["backup", "--automatic", "off"], "").await;
    run(&rig, &["play", &story], "").await;
    let listed = run(&rig, &["backup", "--list", "--json"], "").await.json();
    assert!(listed["automatic"] == false && listed["backups"][0].is_null());
    assert_eq!(run(&rig, &["restore", "--newest"], "").await.status, 1);
    assert_eq!(run(&rig, &["restore"], "").await.status, 2);
}
