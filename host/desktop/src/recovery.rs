//! The window that stands in while the library is damaged, too new, or being restored.

use std::rc::Rc;

use footlight_engine::backup::{Backups, Restored, Trouble};
use footlight_screens::{self as screens, Recovery, RecoveryStep, RecoveryWindow};
use slint::{CloseRequestResponse, ComponentHandle, PlatformError, Weak};
use tokio::runtime::Handle;

use crate::app::spawn;
use crate::backups::{Restore, row, take_picked};
use crate::language;
use crate::rows::strings;

/// Why the library is closed.
pub enum Need {
    Mend(Trouble),
    Restore(Restore),
}

struct Mender {
    window: Weak<RecoveryWindow>,
    backups: Backups,
    runtime: Handle,
    /// Where a failure leads back to.
    first: RecoveryStep,
}

/// Shows the window until it closes, and returns whether the player wants the library opened.
pub fn recover(backups: Backups, runtime: Handle, need: Need) -> Result<bool, PlatformError> {
    language::heed_system();
    let window = open_recovery(backups, runtime, need)?;
    slint::set_xdg_app_id(crate::APP_ID)?;
    window.run()?;
    Ok(window.global::<Recovery>().get_reopening())
}

/// Makes the window without showing it.
pub fn open_recovery(
    backups: Backups,
    runtime: Handle,
    need: Need,
) -> Result<RecoveryWindow, PlatformError> {
    let window = RecoveryWindow::new()?;
    crate::appearance::paint_standard(&window.global());
    // The preference is kept in the library, which is closed.
    language::set(window.window(), None);
    let first = match &need {
        Need::Mend(trouble) if trouble.is_newer => RecoveryStep::Newer,
        Need::Mend(_) => RecoveryStep::Damaged,
        Need::Restore(_) => RecoveryStep::Refused,
    };
    let mender = Rc::new(Mender {
        window: window.as_weak(),
        backups,
        runtime,
        first,
    });
    connect(&mender, &window);
    let screen = window.global::<Recovery>();
    screen.set_step(first);
    match need {
        Need::Mend(trouble) => {
            screen.set_account(language::fixed(&trouble.account));
            screen.set_offered(trouble.backup.as_ref().map(row).unwrap_or_default());
        }
        Need::Restore(restore) => mender.replace_library(Some(restore)),
    }
    Ok(window)
}

fn connect(mender: &Rc<Mender>, window: &RecoveryWindow) {
    let screen = window.global::<Recovery>();
    let it = mender.clone();
    screen
        .on_restore(move |path, trusted| it.replace_library(Some(Restore::typed(&path, trusted))));
    let it = mender.clone();
    screen.on_start_afresh(move || it.replace_library(None));
    let it = mender.clone();
    screen.on_leave(move |reopening| {
        it.update(|window| {
            window.global::<Recovery>().set_reopening(reopening);
            if let Err(error) = window.hide() {
                tracing::error!(%error, "the window did not close");
            }
        })
    });
    let it = mender.clone();
    window
        .global::<screens::Backups>()
        .on_browse_source(move || it.browse());

    // It stays while the work goes on, so that the outcome is seen.
    let weak = window.as_weak();
    window.window().on_close_requested(move || {
        match weak
            .upgrade()
            .map(|window| window.global::<Recovery>().get_step())
        {
            Some(RecoveryStep::Working) => CloseRequestResponse::KeepWindowShown,
            _ => CloseRequestResponse::HideWindow,
        }
    });
}

impl Mender {
    fn update(&self, change: impl FnOnce(&RecoveryWindow)) {
        if let Some(window) = self.window.upgrade() {
            change(&window);
        }
    }

    /// With a backup, or else with an empty library.
    fn replace_library(self: &Rc<Self>, with: Option<Restore>) {
        self.update(|window| {
            window.global::<Recovery>().set_failure("".into());
            window.global::<Recovery>().set_step(RecoveryStep::Working);
        });
        let (backups, mender) = (self.backups.clone(), self.clone());
        let task = self.runtime.spawn(async move {
            let done = match with {
                Some(Restore { from, trust }) => backups.restore(&from, trust).await,
                None => backups.start_afresh().await,
            };
            done.map_err(|error| error.to_string())
        });
        spawn(async move {
            let done = task.await.unwrap_or_else(|error| Err(error.to_string()));
            mender.update(|window| {
                let screen = window.global::<Recovery>();
                screen.set_step(if done.is_ok() {
                    RecoveryStep::Done
                } else {
                    mender.first
                });
                match done {
                    Ok(restored) => mender.show_outcome(&screen, restored),
                    Err(failure) => screen.set_failure(language::fixed(&failure)),
                }
            });
        });
    }

    fn show_outcome(&self, screen: &Recovery, restored: Restored) {
        let mut account = String::from(language::fixed(&restored.summary()));
        match restored.kept.as_ref().map(|folder| folder.display()) {
            // There is no going back to that.
            Some(kept) if self.first == RecoveryStep::Damaged => {
                account = tr::tr!("{} The damaged library is in {}.", account, kept);
            }
            Some(kept) => screen.set_kept(slint::format!("{kept}")),
            None => {}
        }
        screen.set_account(account.into());
        screen.set_warnings(strings(
            restored.warnings.iter().map(|it| language::fixed(it)),
        ));
    }

    fn browse(self: &Rc<Self>) {
        self.update(|window| window.global::<screens::Backups>().set_browsing(true));
        let (picking, mender) = (rfd::AsyncFileDialog::new().pick_file(), self.clone());
        spawn(async move {
            let picked = picking.await;
            mender.update(|window| {
                take_picked(&window.global(), picked, |page, path| page.set_source(path));
            });
        });
    }
}
