//! When automatic backups are made, and which give way.

use std::fs::{self, File};
use std::time::SystemTime;

use footlight_engine::Result;
use footlight_tests::{QUAY, Rig};

use super::{assert_refused, backups, played, spoil_table};

/// Whether a backup is made when the last was long ago.
async fn much_later(rig: &Rig) -> Result<bool> {
    let last = File::options()
        .write(true)
        .open(rig.home().join("backups/.last"));
    last.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    Ok(backups(rig).write_if_due().await?.is_some())
}

fn old(rig: &Rig, name: &str) -> std::path::PathBuf {
    rig.write(&format!("home/backups/2020-01-{name}.footlight-backup"), "")
}

#[tokio::test]
async fn one_is_made_only_when_due_and_changed_and_wanted() {
    let rig = played().await;
    let backups = backups(&rig);
    assert!(backups.write_if_due().await.unwrap().is_some());
    assert!(!much_later(&rig).await.unwrap());

    rig.create(QUAY, &[]).await.unwrap();
    backups.set_automatic(false).unwrap();
    assert!(!much_later(&rig).await.unwrap());
    backups.set_automatic(true).unwrap();
    assert!(much_later(&rig).await.unwrap());

    rig.write("home/packs/a.txt", "");
    assert!(backups.write_if_due().await.unwrap().is_none());
    assert!(much_later(&rig).await.unwrap());

    // Closing rewrites the file, though not what it holds.
    rig.library.close().await;
    much_later(&rig).await.unwrap();
    assert_eq!(backups.list().unwrap().len(), 3);
}

#[tokio::test]
async fn the_newest_three_stay_with_the_last_of_seven_days() {
    let rig = played().await;
    let day = |day| ["090000", "210000"].map(|time| old(&rig, &format!("{day}-{time}_automatic")));
    let days = Vec::from_iter((11..20).map(day));
    let others = ["01-000000_kept", "01-000000_before-update", "mine"].map(|it| old(&rig, it));
    backups(&rig).write_if_due().await.unwrap();
    let left = |time: usize| days.iter().filter(|day| day[time].exists()).count();
    assert_eq!((left(0), left(1)), (1, 6));
    assert!(days[8][0].exists() && !days[2][1].exists());
    assert!(others.iter().all(|file| file.exists()));
}

#[cfg(unix)]
#[tokio::test]
async fn large_ones_give_way_sooner_and_a_full_disk_loses_none() {
    let rig = played().await;
    // These are sparse, and take no room.
    let grow = |path, bytes| File::create(path).unwrap().set_len(bytes).unwrap();
    for day in 11..15 {
        grow(old(&rig, &format!("{day}-000000_automatic")), 3 << 30);
    }
    let huge = rig.write("home/plugin-files/probe/huge", "");
    grow(huge.clone(), 15 << 40);
    assert_refused(backups(&rig).write_if_due().await, "is too full");
    assert_eq!(backups(&rig).list().unwrap().len(), 4);
    fs::remove_file(huge).unwrap();
    backups(&rig).write_if_due().await.unwrap();
    assert_eq!(backups(&rig).list().unwrap().len(), 2);
}

#[tokio::test]
async fn a_damaged_library_pushes_out_no_backup() {
    let rig = played().await;
    backups(&rig).write_if_due().await.unwrap();
    rig.library.close().await;
    for time in 1..5 {
        old(&rig, &format!("11-00000{time}_automatic"));
    }
    let before = backups(&rig).list().unwrap();
    spoil_table(&rig, "entries").await;
    assert_refused(much_later(&rig).await, "is damaged");
    assert_eq!(backups(&rig).list().unwrap(), before);
}
