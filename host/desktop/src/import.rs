//! The dialog that imports files and folders into the library, or into the open story.

mod results;
mod running;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight_engine::ImportControl;
use footlight_engine::domain::StoryId;
use footlight_engine::typed_path;
use footlight_screens::{Import, ImportStep, MainWindow, Play, Screen, Shell};
use slint::ComponentHandle;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};

use crate::app::{self, App, callback};
use crate::files::picker;
use crate::play;
use crate::rows::list;

/// How many of the chosen files are named.
const NAMED: usize = 6;

#[derive(Default)]
pub struct State {
    /// The story that the dialog was opened on.
    into: Option<StoryId>,
    /// What was picked or dropped.
    chosen: Vec<PathBuf>,
    control: ImportControl,
    results: Vec<results::Finished>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Import>();
    dialog.on_show(callback!(app, |app, window| show(app, window)));
    dialog.on_browse(callback!(app, |app, window, folder| browse(
        app, window, folder
    )));
    dialog.on_start(callback!(app, |app, window| start(app, window)));
    dialog.on_act(callback!(app, |app, window, index, action| {
        results::act(app, window, index as usize, action);
    }));
    dialog.on_stop(callback!(app, |app, window| {
        app.importing.borrow().control.cancel();
        window.global::<Import>().set_stopping(true);
    }));
    dialog.on_forget_chosen(callback!(app, |app, window| {
        app.importing.borrow_mut().chosen.clear();
        choose(app, window, []);
    }));

    let on_drop = callback!(app, |app, window, path| dropped(app, window, path));
    window.window().on_winit_window_event(move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            on_drop(path.clone());
        }
        EventResult::Propagate
    });
}

/// Files that the app was opened with. To open them was to ask for them, so it starts at once.
pub fn open(app: &Rc<App>, window: &MainWindow, files: Vec<PathBuf>) {
    show(app, window);
    choose(app, window, files);
    start(app, window);
}

/// Files that are dropped together arrive one by one.
fn dropped(app: &App, window: &MainWindow, path: PathBuf) {
    match window.global::<Import>().get_step() {
        ImportStep::Working => return,
        ImportStep::Choosing => {}
        ImportStep::Closed | ImportStep::Done => show(app, window),
    }
    choose(app, window, [path]);
}

fn show(app: &App, window: &MainWindow) {
    let playing = app.playing.borrow();
    let into = playing
        .as_ref()
        .filter(|_| window.global::<Shell>().get_screen() == Screen::Play)
        .map(play::Playing::story);
    app.importing.replace(State {
        into,
        ..State::default()
    });

    let dialog = window.global::<Import>();
    let title = into.map(|_| window.global::<Play>().get_title());
    dialog.set_story(title.unwrap_or_default());
    dialog.set_path("".into());
    dialog.set_none_picked(false);
    dialog.set_results(list([]));
    choose(app, window, []);
    dialog.set_step(ImportStep::Choosing);
}

fn choose(app: &App, window: &MainWindow, paths: impl IntoIterator<Item = PathBuf>) {
    let chosen = &mut app.importing.borrow_mut().chosen;
    chosen.extend(paths);
    let names = Vec::from_iter(chosen.iter().take(NAMED).map(|path| name_of(path)));
    let more = if chosen.len() > NAMED { ", …" } else { "" };
    let dialog = window.global::<Import>();
    dialog.set_chosen(slint::format!("{}{more}", names.join(", ")));
    dialog.set_chosen_count(chosen.len() as i32);
    dialog.set_failure("".into());
}

fn browse(app: &Rc<App>, window: &MainWindow, folder: bool) {
    window.global::<Import>().set_browsing(true);
    let (picker, app) = (picker(window), app.clone());
    app::spawn(async move {
        let picked = match folder {
            true => picker.pick_folders().await,
            false => picker.pick_files().await,
        };
        app.update(|app, window| {
            let dialog = window.global::<Import>();
            dialog.set_browsing(false);
            // A picker that was cancelled cannot be told from one that the system lacks.
            dialog.set_none_picked(picked.is_none());
            let picked = picked.into_iter().flatten();
            choose(app, window, picked.map(|file| file.path().to_owned()));
        });
    });
}

fn start(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Import>();
    let mut paths = app.importing.borrow().chosen.clone();
    if !dialog.get_path().trim().is_empty() {
        paths.push(typed_path(&dialog.get_path()));
    }
    if dialog.get_step() == ImportStep::Choosing && !paths.is_empty() {
        running::run(app, window, paths, None);
    }
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}
