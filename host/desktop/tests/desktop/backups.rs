use std::cell::RefCell;
use std::fs;
use std::time::Duration;

use footlight_desktop::{Need, Restore};
use footlight_engine::backup::Trust;
use footlight_engine::{Config, Library};
use footlight_screens::RecoveryWindow;
use footlight_tests::{QUAY, Rig};
use i_slint_backend_testing::ElementHandle;
use slint::ComponentHandle;

use crate::window::{PATIENCE, Window, on_event_loop};

thread_local! {
    static RECOVERIES: RefCell<Vec<RecoveryWindow>> = RefCell::default();
}

struct Recovery(usize);

impl Recovery {
    fn open(rig: &Rig, need: Need) -> Self {
        let (backups, runtime) = (
            rig.library.home().backups(),
            tokio::runtime::Handle::current(),
        );
        Self(on_event_loop(move || {
            let window = footlight_desktop::open_recovery(backups, runtime, need).unwrap();
            window.show().unwrap();
            RECOVERIES.with_borrow_mut(|windows| {
                windows.push(window);
                windows.len() - 1
            })
        }))
    }

    async fn press(&self, label: &'static str) {
        let index = self.0;
        let press = move || {
            RECOVERIES.with_borrow(|windows| {
                let found = ElementHandle::find_by_accessible_label(&windows[index], label).next();
                found.map(|button| button.invoke_accessible_default_action())
            })
        };
        let trying = async {
            while on_event_loop(press).is_none() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(PATIENCE, trying).await.expect(label);
    }
}

async fn stories(rig: &Rig) -> usize {
    let library = rig.reopen().await;
    let stories = library.stories().await.unwrap();
    library.close().await;
    stories.len()
}

#[tokio::test(flavor = "multi_thread")]
async fn settings_makes_backups_and_closes_the_window_to_restore_one() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, None);
    window.press("Settings").await;
    window.press("Backups").await;
    window.press("Back up automatically").await;
    assert!(!rig.library.home().backups().are_automatic());
    window.press("Back up now").await;
    window.sees("Restore the backup of").await;

    let file = rig.write("mine.footlight-backup", "");
    window.fill("Restore from", file.to_str().unwrap()).await;
    window.press("Restore this file").await;
    window.sees("It is an empty file").await;
    window.fill("Back up to", file.to_str().unwrap()).await;
    window.press("Back up now").await;
    window.sees("Backed up").await;

    rig.create(QUAY, &[]).await.unwrap();
    window.press("Restore this file").await;
    assert_eq!(window.with(Restore::asked_in), None);
    window.press("Close and restore").await;
    let asked = window.with(Restore::asked_in).unwrap();
    assert_eq!((&asked.from, asked.trust), (&file, Trust::Own));
    rig.library.close().await;
    Recovery::open(&rig, Need::Restore(asked))
        .press("Open the library")
        .await;
    assert_eq!(stories(&rig).await, 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_damaged_library_can_be_restored_or_started_afresh() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    let backups = rig.library.home().backups();
    backups.write_kept().await.unwrap();
    rig.library.close().await;
    for (choice, left) in [("Start afresh", 0), ("Restore the backup", 1)] {
        fs::write(rig.home().join("library.db"), "").unwrap();
        let config = Config {
            home: rig.library.home().clone(),
            bundled: footlight_engine::content::Source::Disk(rig.home()),
            environment: rig.environment.clone(),
        };
        let error = Library::open(config).await.err().unwrap();
        let recovery = Recovery::open(&rig, Need::Mend(backups.trouble(&error).await.unwrap()));
        recovery.press(choice).await;
        recovery.press("Open the library").await;
        assert_eq!(stories(&rig).await, left);
    }
}
