//! What a backup holds, what a restore refuses, and what it keeps.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;

use footlight_engine::backup::Trust;
use footlight_engine::models::Profile;
use footlight_tests::{QUAY, Rig};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{assert_refused, back_up, backups, database, execute, played, stories};

#[tokio::test]
async fn a_restore_brings_back_that_moment_and_keeps_what_it_replaces() {
    let rig = played().await;
    rig.write("home/plugin-files/probe/notes/灯.txt", "then");
    let file = back_up(&rig).await;
    rig.create(QUAY, &[]).await.unwrap();
    let note = rig.write("home/plugin-files/probe/notes/灯.txt", "now");
    let later = rig.write("home/prompts/later/note.txt", "later");
    let left_alone =
        ["keys.json", "models/model.gguf"].map(|it| rig.write(&format!("home/{it}"), "{}"));
    assert_refused(
        backups(&rig).restore(&file, Trust::Own).await,
        "open in another window",
    );
    rig.library.close().await;

    let restored = backups(&rig).restore(&file, Trust::Own).await.unwrap();
    assert_eq!((restored.stories, stories(&rig).await), (1, 1));
    assert_eq!(fs::read_to_string(&note).unwrap(), "then");
    assert!(!later.exists() && left_alone.iter().all(|file| file.exists()));

    let kept = restored.kept.unwrap();
    backups(&rig).restore(&kept, Trust::Own).await.unwrap();
    assert_eq!(stories(&rig).await, 2);
    assert_eq!(fs::read_to_string(&note).unwrap(), "now");
    assert!(later.exists());
}

#[tokio::test]
async fn a_backup_is_private_and_holds_no_key_model_cache_or_backup() {
    let rig = played().await;
    rig.save_model(&rig.server.url, profile(), Some("sk-secret"))
        .await;
    backups(&rig).write_kept().await.unwrap();
    for file in [
        "models/a.gguf",
        "cache/a",
        "packs/a.txt",
        "plugins/a/target/CACHEDIR.TAG",
    ] {
        rig.write(&format!("home/{file}"), "");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../keys.json", rig.home().join("packs/link")).unwrap();
    let file = File::open(back_up(&rig).await).unwrap();
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    }
    let zip = ZipArchive::new(file).unwrap();
    assert_eq!(
        Vec::from_iter(zip.file_names().map(Result::unwrap)),
        [
            "footlight-backup.json",
            "library.db",
            "packs/a.txt",
            "checksum.json"
        ]
    );
}

#[tokio::test]
async fn a_backup_takes_the_place_of_nothing_but_a_backup() {
    let rig = played().await;
    assert_eq!(back_up(&rig).await, back_up(&rig).await);
    let letter = rig.write("letter.txt", "Dear Odo");
    assert_refused(backups(&rig).write(&letter).await, "is not a backup");
    let inside = rig.write("home/worlds/a/empty", "");
    for path in [database(&rig), inside] {
        assert_refused(backups(&rig).write(&path).await, "is part of the library");
    }
    assert_eq!(fs::read_to_string(letter).unwrap(), "Dear Odo");
}

#[tokio::test]
async fn a_file_that_is_no_sound_backup_is_named_for_what_it_is_and_changes_nothing() {
    let rig = played().await;
    let file = back_up(&rig).await;
    rig.library.close().await;
    let (sound, before) = (fs::read(&file).unwrap(), fs::read(database(&rig)).unwrap());
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 0xff;
    let newer = br#"{"format": 1, "schema": 999, "made": "2030-01-01T00:00:00Z"}"#;
    for (bytes, words) in [
        (Vec::new(), "an empty file"),
        (b"Dear Odo".to_vec(), "a text file"),
        (br#"{"entries": {}}"#.to_vec(), "JSON"),
        (b"\x89PNG\r\n\x1a\n".to_vec(), "a picture"),
        (before.clone(), "a bare SQLite database"),
        (sound[..sound.len() / 2].to_vec(), "cut short"),
        (flipped, "library.db in it is damaged"),
        (
            with(&file, "footlight-backup.json", newer),
            "a newer Footlight",
        ),
        (
            with(&file, "packs/added.yaml", b""),
            "do not match its checksum",
        ),
        (
            with(&file, "keys.json", b"{}"),
            "outside a library's folders",
        ),
        (
            with(&file, "worlds/../../../out", b""),
            "outside a library's folders",
        ),
    ] {
        let wrong = rig.write("wrong", bytes);
        assert_refused(backups(&rig).restore(&wrong, Trust::Given).await, words);
    }
    assert!(fs::read(database(&rig)).unwrap() == before);
    assert!(!rig.home().join("replaced").exists());
}

#[tokio::test]
async fn only_a_librarys_own_backup_brings_approvals_and_remote_models_unasked() {
    let (theirs, mine) = (played().await, Rig::new().await);
    theirs.install_probe("probe", "").await;
    theirs
        .save_model("https://models.invalid/v1", profile(), None)
        .await;
    let file = back_up(&theirs).await;
    theirs.library.close().await;
    mine.library.close().await;
    for (rig, trust, is_kept) in [
        (&theirs, Trust::Own, true),
        (&mine, Trust::Own, false),
        (&mine, Trust::Given, true),
    ] {
        let restored = backups(rig).restore(&file, trust).await.unwrap();
        assert_eq!(restored.warnings.len(), if is_kept { 0 } else { 2 });
        let library = rig.reopen().await;
        let (catalog, models) = (library.catalog(), library.models().settings());
        assert_eq!(
            catalog.plugins.keys().any(|id| id.as_str() == "probe"),
            is_kept
        );
        assert_eq!(models.roles.contains_key("story"), is_kept);
        assert_eq!(models.profiles.len(), 1);
        library.close().await;
    }

    let folder = backups(&mine).restore(&theirs.home(), Trust::Own).await;
    assert_eq!(folder.unwrap().warnings.len(), 2);
    let trigger = "CREATE TRIGGER again AFTER INSERT ON settings BEGIN SELECT 1; END";
    execute(&database(&theirs), trigger).await;
    let file = back_up(&theirs).await;
    assert_refused(
        backups(&mine).restore(&file, Trust::Own).await,
        "triggers or views",
    );
}

#[tokio::test]
async fn a_restore_that_was_killed_between_any_two_renames_is_finished_on_opening() {
    let other = Rig::new().await;
    other.library.close().await;
    let renames = [
        ("packs", ".restoring/old/packs"),
        (".restoring/new/packs", "packs"),
        ("library.db-wal", ".restoring/old/library.db-wal"),
        ("library.db", ".restoring/old/library.db"),
        (".restoring/new/library.db", "library.db"),
    ];
    for done in 0..=renames.len() {
        let rig = played().await;
        let log = fs::read(rig.home().join("library.db-wal")).unwrap();
        rig.library.close().await;
        rig.write("home/library.db-wal", &log);
        let pack = rig.write("home/packs/a.txt", "old");
        rig.write("home/.restoring/new/packs/a.txt", "new");
        rig.write(
            "home/.restoring/new/library.db",
            fs::read(database(&other)).unwrap(),
        );
        fs::create_dir(rig.home().join(".restoring/old")).unwrap();
        for (from, to) in &renames[..done] {
            fs::rename(rig.home().join(from), rig.home().join(to)).unwrap();
        }

        assert_eq!(stories(&rig).await, 0);
        assert_eq!(fs::read_to_string(pack).unwrap(), "new");
        let mut replaced = fs::read_dir(rig.home().join("replaced")).unwrap();
        let kept = replaced.next().unwrap().unwrap().path();
        assert!(fs::read(kept.join("library.db-wal")).unwrap() == log);
        assert_eq!(fs::read_to_string(kept.join("packs/a.txt")).unwrap(), "old");
        assert!(!rig.home().join(".restoring").exists());
    }
}

#[tokio::test]
async fn what_a_kill_left_is_swept_once_nobody_else_has_the_library_open() {
    let rig = Rig::new().await;
    let spooled = rig.write(&format!("home/import-a1B2c3/{}", "0".repeat(64)), "");
    let unpacked = rig.write("home/.unfinished-a1B2c3/new/library.db", "");
    let own = rig.write("home/import-people/odo.png", "");
    stories(&rig).await;
    assert!(spooled.exists() && unpacked.exists());
    rig.library.close().await;
    stories(&rig).await;
    assert!(!spooled.exists() && !unpacked.exists() && own.exists());
}

fn profile() -> Profile {
    Profile {
        model: Some("scripted".to_owned()),
        ..Profile::default()
    }
}

/// A backup with one entry replaced or added.
fn with(backup: &Path, name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut from = ZipArchive::new(File::open(backup).unwrap()).unwrap();
    let mut names = Vec::from_iter(from.file_names().map(|it| it.unwrap().into_owned()));
    if !names.iter().any(|it| it == name) {
        names.push(name.to_owned());
    }
    let mut to = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in names {
        if entry == name {
            to.start_file(name, SimpleFileOptions::default()).unwrap();
            to.write_all(bytes).unwrap();
        } else {
            to.raw_copy_file(from.by_name(&entry).unwrap()).unwrap();
        }
    }
    to.finish().unwrap().into_inner()
}
