//! The world editor screen. It passes actions to the engine's editor, and draws what comes back.

mod actions;
mod drawing;
mod start;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::content::editing::{Action, Section};
use footlight_engine::editing::{Editor, ListedWorld, Shown};
use footlight_engine::{Error, Library};
use footlight_screens::{MainWindow, Screen, WorldEditor};
use slint::ComponentHandle;

pub use self::drawing::control;
use crate::app::{self, App, callback, when_picked};
use crate::attempts::Attempts;
use crate::{closing, files, library, new_story};

#[derive(Default)]
pub struct State {
    worlds: Vec<ListedWorld>,
    open: Option<Open>,
}

struct Open {
    editor: Editor,
    /// What is on screen, and so what the screen's indexes refer to.
    shown: Arc<Shown>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    start::connect(app, window);
    actions::connect(app, window);
    let screen = window.global::<WorldEditor>();
    screen.on_leave(callback!(app, |app, window| close(app, window, show)));
    screen.on_dismiss(callback!(app, |_app, window| dismiss(window)));
    screen.on_playtest(callback!(app, |app, window| playtest(app, window)));
    screen.on_export_world(callback!(app, |app, window, elsewhere| match elsewhere {
        true => export_elsewhere(app, window),
        false => export(app, window, None),
    }));
}

/// Whether the window must wait for a world to be saved. It is asked to close again once it is.
pub fn holds_window(app: &Rc<App>) -> bool {
    let holds = app.world_editor.borrow().open.is_some();
    if holds {
        app.update(|app, window| close(app, window, closing::ask_again));
    }
    holds
}

pub fn show(app: &Rc<App>, window: &MainWindow) {
    if !window.global::<WorldEditor>().get_open() {
        start::list_worlds(app, |_, _| {});
    }
}

fn dismiss(window: &MainWindow) {
    let screen = window.global::<WorldEditor>();
    screen.set_failure("".into());
    screen.set_exported("".into());
    screen.set_held_back(false);
}

impl Attempts for WorldEditor<'static> {
    fn is_busy(window: &MainWindow) -> bool {
        window.global::<WorldEditor>().get_busy()
    }

    fn mark_busy(window: &MainWindow, busy: bool) {
        window.global::<WorldEditor>().set_busy(busy);
    }

    fn forget(window: &MainWindow) {
        dismiss(window);
    }

    fn fail(app: &Rc<App>, window: &MainWindow, error: Error) {
        let screen = window.global::<WorldEditor>();
        match (error, editor(app)) {
            (Error::Files(_), Some((editor, _))) => {
                editor.act(Action::Show(Section::Problems));
                screen.set_failure(tr::tr!("Mend this world's problems first.").into());
            }
            (error, _) => screen.set_failure(error.to_string().into()),
        }
    }
}

/// The open world's editor and folder.
pub fn editor(app: &App) -> Option<(Editor, PathBuf)> {
    let state = app.world_editor.borrow();
    let open = state.open.as_ref()?;
    Some((open.editor.clone(), open.shown.view.folder.clone()))
}

/// Draws any open world again, in the language that the interface now has.
pub fn reword(app: &Rc<App>, window: &MainWindow) {
    let shown = (app.world_editor.borrow().open.as_ref()).map(|open| open.shown.clone());
    if let Some(shown) = shown {
        drawing::draw(app, window, &shown, &shown);
    }
}

fn opened(app: &Rc<App>, window: &MainWindow, editor: Editor) {
    let mut views = editor.shown();
    let shown = views.borrow_and_update().clone();
    drawing::draw(app, window, &Shown::default(), &shown);
    app.world_editor.borrow_mut().open = Some(Open { editor, shown });
    window.global::<WorldEditor>().set_open(true);

    let app = app.clone();
    app::spawn(async move {
        while views.changed().await.is_ok() {
            let new = views.borrow_and_update().clone();
            let old = match &mut app.world_editor.borrow_mut().open {
                Some(open) if open.editor.shown().same_channel(&views) => {
                    std::mem::replace(&mut open.shown, new.clone())
                }
                _ => break,
            };
            app.update(|app, window| drawing::draw(app, window, &old, &new));
        }
    });
}

/// Saves and closes any open world, then goes on. If it cannot be saved it stays open, the
/// first time.
fn close(app: &Rc<App>, window: &MainWindow, then: impl FnOnce(&Rc<App>, &MainWindow) + 'static) {
    let Some((editor, _)) = editor(app) else {
        return then(app, window);
    };
    let was_warned = window.global::<WorldEditor>().get_held_back();
    app.ask(
        |_| async move { editor.save().await },
        move |app, window, saved| {
            let screen = window.global::<WorldEditor>();
            if let (Err(error), false) = (saved, was_warned) {
                screen.set_failure(error.to_string().into());
                screen.set_held_back(true);
                return app.show(window, Screen::WorldEditor);
            }
            app.world_editor.borrow_mut().open = None;
            screen.set_open(false);
            screen.set_filter("".into());
            dismiss(window);
            then(app, window);
        },
    );
}

fn playtest(app: &Rc<App>, window: &MainWindow) {
    let Some((editor, folder)) = editor(app) else {
        return;
    };
    let load = |library: Library| async move {
        editor.save().await?;
        library.world_to_playtest(folder).await
    };
    WorldEditor::attempt(app, window, load, |app, window, world| {
        library::load_world_cover(app, &world);
        new_story::open_with(app, window, world);
    });
}

fn export(app: &Rc<App>, window: &MainWindow, to: Option<PathBuf>) {
    let Some((editor, folder)) = editor(app) else {
        return;
    };
    let pack = |library: Library| async move {
        editor.save().await?;
        library.export_world(&folder, to).await
    };
    WorldEditor::attempt(app, window, pack, |_, window, zip| {
        let path = slint::format!("{}", zip.display());
        window.global::<WorldEditor>().set_exported(path);
    });
}

fn export_elsewhere(app: &Rc<App>, window: &MainWindow) {
    let exported = PathBuf::from(window.global::<WorldEditor>().get_exported().as_str());
    let name = exported.file_name().unwrap_or_default().to_string_lossy();
    let picking = files::picker(window).set_file_name(name).save_file();
    when_picked(app, picking, |app, window, picked| {
        if picked.is_some() {
            export(app, window, picked);
        }
    });
}
