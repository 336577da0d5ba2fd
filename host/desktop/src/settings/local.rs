//! The built-in model: downloading, adding, using and deleting its files.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::models::{Fit, LocalModel, Presence, Profile, Progress, Route, Server};
use footlight_engine::size_in_words;
use footlight_engine::typed_path;
use footlight_screens::{
    Download, LocalRow, MainWindow, Outcome, Screen, Section, Settings, Shell,
};
use slint::ComponentHandle;
use tokio::sync::{oneshot, watch};

use super::form::{self, Form};
use super::trying::show_trial;
use super::{attempt, edit, fail, forget_outcome, refresh};
use crate::app::{self, App, callback};
use crate::files;
use crate::language;
use crate::rows::refill;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    screen.on_fetch(callback!(app, |app, window, id| fetch(
        app,
        window,
        id.into()
    )));
    screen.on_cancel_download(callback!(app, |app, _window| {
        app.settings.borrow_mut().download = None
    }));
    screen.on_use_local(callback!(app, |app, window, id| narrate_with(
        app,
        window,
        id.into()
    )));
    screen.on_delete_local(callback!(app, |app, window, id| {
        let work = |library: Library| async move { library.models().delete_local(&id).await };
        attempt(app, window, Outcome::None, work, |_, _, ()| Outcome::None)
    }));
    screen.on_browse(callback!(app, |app, window| browse(app, window)));
    screen.on_add_file(callback!(app, |app, window| add_file(app, window)));
}

fn share(part: u64, whole: u64) -> f32 {
    part as f32 / whole.max(1) as f32
}

pub fn draw(app: &App, screen: &Settings, models: &[LocalModel], narrating: Option<&LocalModel>) {
    let servers = app.library.models().built_in_servers().borrow().clone();
    let mut models = Vec::from_iter(models);
    // A short window shows only the first few.
    models.sort_by_key(|it| (it.presence != Presence::Present, it.fit != Fit::Suggested));
    screen.set_local(refill(screen.get_local(), models, |model, _| LocalRow {
        id: model.id.as_str().into(),
        name: model.name.as_str().into(),
        about: language::fixed(&model.about),
        size: size_in_words(model.size).into(),
        memory: size_in_words(model.memory).into(),
        licence: model.licence.as_deref().unwrap_or_default().into(),
        present: model.presence == Presence::Present,
        share: match model.presence {
            Presence::Partial(done) => share(done, model.size),
            _ => 0.0,
        },
        suggested: model.fit == Fit::Suggested,
        too_large: model.fit == Fit::TooLarge,
        for_trying: model.for_trying,
        own: !model.in_catalogue,
        narrates: narrating == Some(model),
        running: servers.contains_key(&model.file),
    }));
}

fn is_first_run(window: &MainWindow) -> bool {
    window.global::<Shell>().get_screen() == Screen::Welcome
        && window.global::<Settings>().get_way() == Section::FirstBuiltIn
}

/// It goes on while the player is elsewhere.
fn fetch(app: &Rc<App>, window: &MainWindow, id: String) {
    let screen = window.global::<Settings>();
    let (running, cancelled) = oneshot::channel();
    let (report, progress) = watch::channel(None);
    app.settings.borrow_mut().download = Some(running);
    forget_outcome(app, &screen);
    screen.set_download(Download {
        id: id.as_str().into(),
        ..Download::default()
    });
    app::spawn(follow(app.clone(), progress));
    app.ask(
        |library| async move {
            let report = move |progress| _ = report.send(Some(progress));
            tokio::select! {
                fetched = library.models().download(&id, report) => Some(fetched),
                _ = cancelled => None,
            }
        },
        |app, window, fetched| {
            let screen = window.global::<Settings>();
            screen.set_download(Download::default());
            match fetched {
                Some(Ok(model)) if is_first_run(window) => narrate_with(app, window, model.id),
                Some(Err(error)) => fail(&screen, &error),
                _ => {}
            }
            refresh(app, window);
        },
    );
}

async fn follow(app: Rc<App>, mut reports: watch::Receiver<Option<Progress>>) {
    while reports.changed().await.is_ok() {
        app.update(|_, window| {
            let screen = window.global::<Settings>();
            if let Some(progress) = &*reports.borrow() {
                screen.set_download(Download {
                    id: screen.get_download().id,
                    done: size_in_words(progress.done).into(),
                    share: share(progress.done, progress.total),
                    checking: progress.checking,
                });
            }
        });
    }
}

/// Only a model that has answered becomes the story's.
fn narrate_with(app: &Rc<App>, window: &MainWindow, id: String) {
    let work = |library: Library| async move {
        let models = library.models();
        let model = models.local_model(&id)?;
        let route = Route {
            server: Server::BuiltIn,
            profile: Profile {
                model: Some(model.file),
                ..Profile::default()
            },
        };
        let mut tested = models.test(&route, None).await?;
        tested.resolved.model = model.name;
        models.narrate_with_local(&id).await.map(|()| tested)
    };
    attempt(app, window, Outcome::Testing, work, |_, window, tested| {
        show_trial(window, &tested)
    });
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    let picking = files::picker(window)
        .add_filter("GGUF", &["gguf"])
        .pick_file();
    app::when_picked(app, picking, |app, window, picked| {
        if let Some(file) = picked {
            edit(app, window, "file", &file.to_string_lossy());
        }
    });
}

fn add_file(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Settings>().get_page();
    let Some(path) = Form::of(app, &page).filled("file").map(typed_path) else {
        return;
    };
    let work = |library: Library| async move { library.models().add_local_file(&path).await };
    attempt(
        app,
        window,
        Outcome::Saving,
        work,
        move |app, window, model| {
            form::edit(app, &page, "file", "");
            if !is_first_run(window) {
                return Outcome::None;
            }
            narrate_with(app, window, model.id);
            Outcome::Testing
        },
    );
}
