//! The Backups section of Settings. To restore, the window closes and the recovery window goes on.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::backup::{Backup, Trust};
use footlight_engine::size_in_words;
use footlight_engine::typed_path;
use footlight_screens::{BackupRow, Backups, MainWindow};
use rfd::FileHandle;
use slint::{ComponentHandle, SharedString};

use crate::app::{self, App, callback};
use crate::files::picker;
use crate::language;
use crate::rows::list;

/// A restore that the player has asked for.
#[derive(Debug, PartialEq)]
pub struct Restore {
    pub from: PathBuf,
    pub trust: Trust,
}

impl Restore {
    /// What the player confirmed in a window, which has closed for it.
    pub fn asked_in(window: &MainWindow) -> Option<Self> {
        let page = window.global::<Backups>();
        let asked = || Self::typed(&page.get_chosen(), page.get_chosen_is_trusted());
        page.get_confirmed().then(asked)
    }

    pub(crate) fn typed(path: &str, is_trusted: bool) -> Self {
        Self {
            from: typed_path(path),
            trust: if is_trusted { Trust::Given } else { Trust::Own },
        }
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Backups>();
    page.on_switch(callback!(app, |app, window, on| {
        if let Err(error) = app.library.home().backups().set_automatic(on) {
            report(window, Err(error));
        }
        show(app, window)
    }));
    page.on_back_up(callback!(app, |app, window| back_up(app, window)));
    page.on_browse_destination(callback!(app, |app, window| {
        let picker = picker(window).set_file_name("library.footlight-backup");
        browse(app, window, picker.save_file(), |page, path| {
            page.set_destination(path)
        })
    }));
    page.on_browse_source(callback!(app, |app, window| {
        browse(app, window, picker(window).pick_file(), |page, path| {
            page.set_source(path)
        })
    }));
    page.on_choose(callback!(app, |app, window, path, is_trusted| choose(
        app, window, path, is_trusted
    )));
    page.on_confirm(callback!(app, |_app, window| {
        window.global::<Backups>().set_confirmed(true);
        if let Err(error) = window.hide() {
            tracing::error!(%error, "the window did not close");
        }
    }));

    let window = window.as_weak();
    app.runtime
        .spawn(app.library.clone().keep_backups(move |error| {
            // It fails only when there is no longer a window to tell.
            let _ = window.upgrade_in_event_loop(move |window| {
                window
                    .global::<Backups>()
                    .set_notice(error.to_string().into());
            });
        }));
}

pub fn show(app: &Rc<App>, window: &MainWindow) {
    let (page, backups) = (window.global::<Backups>(), app.library.home().backups());
    page.set_automatic(backups.are_automatic());
    page.set_folder(slint::format!("{}", backups.folder().display()));
    page.set_chosen("".into());
    match backups.list() {
        Ok(all) => page.set_rows(list(all.iter().map(row))),
        Err(error) => report(window, Err(error)),
    }
}

pub fn row(backup: &Backup) -> BackupRow {
    BackupRow {
        path: slint::format!("{}", backup.path.display()),
        when: slint::format!("{}", backup.made.strftime(&tr::tr!("%-d %B %Y, %H:%M UTC"))),
        occasion: backup.occasion.name().into(),
        size: size_in_words(backup.bytes).into(),
    }
}

fn back_up(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Backups>();
    if page.get_working() {
        return;
    }
    page.set_working(true);
    page.set_outcome("".into());
    let typed = page.get_destination();
    let to = (!typed.trim().is_empty()).then(|| typed_path(&typed));
    app.ask(
        |library| async move {
            let backups = library.home().backups();
            match to {
                Some(to) => backups.write(&to).await,
                None => backups.write_kept().await,
            }
        },
        |app, window, written| {
            window.global::<Backups>().set_working(false);
            show(app, window);
            let lines = written.map(|it| [vec![it.summary()], it.warnings].concat());
            report(window, lines.map(|lines| lines.join("\n")));
        },
    );
}

/// A wrong path is caught here, so that the window does not close for nothing.
fn choose(app: &App, window: &MainWindow, typed: SharedString, is_trusted: bool) {
    let (page, path) = (window.global::<Backups>(), typed_path(&typed));
    match app.library.home().backups().identify(&path) {
        Err(error) if !path.is_dir() => report(window, Err(error)),
        _ => {
            page.set_chosen(typed);
            page.set_chosen_is_trusted(is_trusted);
        }
    }
}

fn report(window: &MainWindow, outcome: footlight_engine::Result<String>) {
    let page = window.global::<Backups>();
    page.set_chosen("".into());
    page.set_failed(outcome.is_err());
    page.set_outcome(language::fixed(
        &outcome.unwrap_or_else(|error| error.to_string()),
    ));
}

fn browse(
    app: &Rc<App>,
    window: &MainWindow,
    picking: impl Future<Output = Option<FileHandle>> + 'static,
    fill: fn(&Backups, SharedString),
) {
    window.global::<Backups>().set_browsing(true);
    let app = app.clone();
    app::spawn(async move {
        let picked = picking.await;
        app.update(|_, window| take_picked(&window.global(), picked, fill));
    });
}

pub fn take_picked(page: &Backups, picked: Option<FileHandle>, fill: fn(&Backups, SharedString)) {
    page.set_browsing(false);
    page.set_none_picked(picked.is_none());
    if let Some(file) = picked {
        fill(page, slint::format!("{}", file.path().display()));
    }
}
