//! A database that is damaged, newer or older.

use std::fs;

use footlight_engine::backup::{Occasion, Schema, Trust};
use footlight_tests::QUAY;

use super::{assert_refused, backups, database, execute, open, played, spoil_table, stories};

fn next_schema() -> Schema {
    Schema::current().followed_by("ALTER TABLE stories ADD COLUMN mood TEXT")
}

#[tokio::test]
async fn a_damaged_database_is_reported_and_kept_and_the_newest_sound_backup_offered() {
    let rig = played().await;
    let backups = backups(&rig);
    let sound = backups.write_kept().await.unwrap().path;
    fs::write(backups.write_kept().await.unwrap().path, "PK").unwrap();
    rig.library.close().await;
    let whole = fs::read(database(&rig)).unwrap();
    for damaged in [
        Some(whole[..whole.len() / 2].to_vec()),
        Some(whole[..whole.len() - 100].to_vec()),
        Some(Vec::new()),
        Some(vec![0; whole.len()]),
        Some(b"garbage!".repeat(1024)),
        None,
    ] {
        match &damaged {
            Some(bytes) => fs::write(database(&rig), bytes).unwrap(),
            None => fs::remove_file(database(&rig)).unwrap(),
        }
        let error = open(&rig, &Schema::current()).await.err().unwrap();
        let trouble = backups.trouble(&error).await.unwrap();
        assert!(
            trouble.account.contains("library.db, is damaged"),
            "{trouble}"
        );
        assert_eq!(trouble.backup.unwrap().path, sound);
        assert!(fs::read(database(&rig)).ok() == damaged);

        let kept = backups.restore(&sound, Trust::Own).await.unwrap().kept;
        assert!(kept.and_then(|it| fs::read(it.join("library.db")).ok()) == damaged);
        assert_eq!(stories(&rig).await, 1);
    }
}

#[tokio::test]
async fn the_log_of_a_damaged_database_is_neither_folded_in_nor_deleted() {
    let rig = played().await;
    let log = fs::read(rig.home().join("library.db-wal")).unwrap();
    let whole = fs::read(database(&rig)).unwrap();
    rig.library.close().await;
    let cut = |length| whole[..length].to_vec();
    let (half, most) = (cut(whole.len() / 2), cut(whole.len() - 3 * 4096));
    for damaged in [Vec::new(), b"garbage!".repeat(1024), half, most] {
        let path = rig.write("home/library.db-wal", &log);
        fs::write(database(&rig), &damaged).unwrap();
        assert_refused(open(&rig, &Schema::current()).await, "is damaged");
        assert!(fs::read(database(&rig)).unwrap() == damaged && fs::read(path).unwrap() == log);
    }
}

#[tokio::test]
async fn damage_that_only_a_later_read_finds_is_an_error_and_no_empty_library() {
    let rig = played().await;
    backups(&rig).write_kept().await.unwrap();
    rig.library.close().await;
    spoil_table(&rig, "stories").await;
    let damaged = fs::read(database(&rig)).unwrap();
    let library = rig.reopen().await;
    let error = library.stories().await.err().unwrap();
    library.close().await;
    assert!(
        backups(&rig)
            .trouble(&error)
            .await
            .unwrap()
            .backup
            .is_some()
    );
    assert!(fs::read(database(&rig)).unwrap() == damaged);
}

#[tokio::test]
async fn once_damage_is_met_nothing_is_written_until_a_restore() {
    let rig = played().await;
    let backup = backups(&rig).write_kept().await.unwrap().path;
    let story = rig.library.stories().await.unwrap()[0].id;
    rig.library.close().await;
    spoil_table(&rig, "entries").await;
    let damaged = fs::read(database(&rig)).unwrap();

    let library = rig.reopen().await;
    assert_refused(library.transcript(story).await, "is damaged");
    assert_refused(library.rename_story(story, "New").await, "Restore a backup");
    assert_eq!(library.stories().await.unwrap().len(), 1);
    library.close().await;
    let library = rig.reopen().await;
    assert_refused(library.rename_story(story, "New").await, "Restore a backup");
    library.close().await;
    assert!(fs::read(database(&rig)).unwrap() == damaged);

    backups(&rig).restore(&backup, Trust::Own).await.unwrap();
    let library = rig.reopen().await;
    library.rename_story(story, "New").await.unwrap();
    assert!(!rig.home().join("library.db-damaged").exists());
}

#[tokio::test]
async fn a_folder_that_cannot_be_written_is_refused_with_the_way_out() {
    let rig = played().await;
    rig.library.close().await;
    // Unlike a file's mode, this stops root too.
    let lock = rig.home().join("library.lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(lock).unwrap();
    assert_refused(open(&rig, &Schema::current()).await, "copy the folder");
}

#[tokio::test]
async fn starting_afresh_keeps_the_database_the_folders_and_the_newest_backup() {
    let rig = played().await;
    backups(&rig).write_if_due().await.unwrap();
    rig.library.close().await;
    let pack = rig.write("home/packs/a.txt", "");
    fs::write(database(&rig), "garbage").unwrap();
    let kept = backups(&rig).start_afresh().await.unwrap().kept.unwrap();
    assert_eq!(
        fs::read_to_string(kept.join("library.db")).unwrap(),
        "garbage"
    );
    assert!(stories(&rig).await == 0 && pack.exists());
    assert_eq!(backups(&rig).list().unwrap()[0].occasion, Occasion::Kept);
}

#[tokio::test]
async fn a_migration_comes_after_a_backup_which_the_older_version_can_restore() {
    let rig = played().await;
    rig.library.close().await;
    for _ in 0..2 {
        let migrated = open(&rig, &next_schema()).await.unwrap();
        assert_eq!(migrated.stories().await.unwrap().len(), 1);
        migrated.close().await;
    }
    let made = backups(&rig).list().unwrap();
    assert_eq!(
        Vec::from_iter(made.iter().map(|it| it.occasion)),
        [Occasion::Migration]
    );

    let error = open(&rig, &Schema::current()).await.err().unwrap();
    let trouble = backups(&rig).trouble(&error).await.unwrap();
    assert!(trouble.is_newer);
    let offered = trouble.backup.unwrap().path;
    backups(&rig).restore(&offered, Trust::Own).await.unwrap();
    assert_eq!(stories(&rig).await, 1);
}

#[tokio::test]
async fn nothing_is_migrated_if_the_backup_cannot_be_made() {
    let rig = played().await;
    rig.library.close().await;
    rig.write("home/backups", "A file is in the folder's way.");
    let before = fs::read(database(&rig)).unwrap();
    assert_refused(open(&rig, &next_schema()).await, "backs it up first");
    assert!(fs::read(database(&rig)).unwrap() == before);
}

#[tokio::test]
async fn a_newer_database_is_refused_untouched_whatever_its_journal() {
    let rig = played().await;
    rig.library.close().await;
    let newer = open(&rig, &next_schema()).await.unwrap();
    newer
        .create(&rig.new_story(QUAY, &[]).unwrap())
        .await
        .unwrap();
    let files = || ["library.db", "library.db-wal"].map(|it| fs::read(rig.home().join(it)).ok());
    let crashed = files();
    newer.close().await;
    let refuse = async || {
        let before = files();
        assert_refused(open(&rig, &Schema::current()).await, "a newer Footlight");
        assert!(files() == before);
    };
    refuse().await;
    execute(&database(&rig), "PRAGMA journal_mode = DELETE").await;
    refuse().await;
    rig.write("home/library.db", crashed[0].as_ref().unwrap());
    rig.write("home/library.db-wal", crashed[1].as_ref().unwrap());
    refuse().await;
}
