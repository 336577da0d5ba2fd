//! The dialog that imports a file into the library, or a chat or lorebook into the open story.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight_engine::Received;
use footlight_screens::{Import, ImportStep, MainWindow, Play, Screen, Shell};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, SharedString};
use url::Url;

use crate::app::{self, App, callback};
use crate::rows::{list, strings};
use crate::{approval, library, play};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Import>();
    dialog.on_show(callback!(app, |app, window| show(app, window)));
    dialog.on_browse(callback!(app, |app, window| browse(app, window)));
    dialog.on_start(callback!(app, |app, window| start(app, window)));

    let dropped = callback!(app, |app, window, path| {
        if window.global::<Import>().get_step() != ImportStep::Working {
            show(app, window);
            window.global::<Import>().set_path(path);
        }
    });
    window.window().on_winit_window_event(move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            dropped(as_text(path));
        }
        EventResult::Propagate
    });
}

fn show(app: &App, window: &MainWindow) {
    let playing = app.playing.borrow();
    let story = playing
        .as_ref()
        .filter(|_| window.global::<Shell>().get_screen() == Screen::Play)
        .map(play::Playing::story);
    app.import_into.set(story);

    let dialog = window.global::<Import>();
    let title = story.map(|_| window.global::<Play>().get_title());
    dialog.set_story(title.unwrap_or_default());
    dialog.set_path("".into());
    dialog.set_failure("".into());
    dialog.set_none_picked(false);
    dialog.set_warnings(list([]));
    dialog.set_step(ImportStep::Choosing);
}

/// The system's file picker, in front of the window.
pub fn picker(window: &MainWindow) -> rfd::AsyncFileDialog {
    let picker = rfd::AsyncFileDialog::new();
    let owned = window
        .window()
        .with_winit_window(|parent| picker.clone().set_parent(parent));
    owned.unwrap_or(picker)
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    window.global::<Import>().set_browsing(true);
    let picking = picker(window).pick_file();
    let app = app.clone();
    app::spawn(async move {
        let picked = picking.await;
        app.update(|_, window| {
            let dialog = window.global::<Import>();
            dialog.set_browsing(false);
            // A picker that was cancelled cannot be told from one that the system lacks.
            dialog.set_none_picked(picked.is_none());
            if let Some(file) = picked {
                dialog.set_path(as_text(file.path()));
            }
        });
    });
}

fn start(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Import>();
    if dialog.get_step() != ImportStep::Choosing || dialog.get_path().trim().is_empty() {
        return;
    }
    let (path, story) = (typed_path(&dialog.get_path()), app.import_into.get());
    dialog.set_failure("".into());
    dialog.set_step(ImportStep::Working);
    let file = path.clone();
    app.ask(
        |library| async move { library.receive(&file, story).await },
        move |app, window, received| {
            let dialog = window.global::<Import>();
            let (summary, warnings) = match received {
                Ok(Received::Story(imported)) => (imported.to_string(), imported.warnings),
                Ok(Received::Installed(installed)) => (installed.to_string(), installed.warnings),
                Ok(Received::Plugin) => {
                    dialog.set_step(ImportStep::Closed);
                    return approval::install(app, window, path);
                }
                Err(error) => {
                    dialog.set_failure(error.to_string().into());
                    return dialog.set_step(ImportStep::Choosing);
                }
            };
            dialog.set_summary(summary.into());
            dialog.set_warnings(strings(warnings));
            dialog.set_step(ImportStep::Done);
            library::refresh(app, window);
            if let Some(playing) = &mut *app.playing.borrow_mut()
                && Some(playing.story()) == story
            {
                playing.catch_up(&window.global());
            }
        },
    );
}

fn as_text(path: &Path) -> SharedString {
    slint::format!("{}", path.display())
}

/// File managers copy a path in quotes or as a `file:` address, and no shell is here to expand `~`.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let address = Url::parse(typed).ok().filter(|url| url.scheme() == "file");
    let at_home = || Some(std::env::home_dir()?.join(typed.strip_prefix("~/")?));
    address
        .and_then(|url| url.to_file_path().ok())
        .or_else(at_home)
        .unwrap_or_else(|| typed.into())
}
