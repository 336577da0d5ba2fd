//! Asking servers: which are near, what they have, and whether a form works.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::models::{
    ModelSettings, NamedProfile, Route, Server, Tested, connection_name,
};
use footlight_screens::{MainWindow, NearbyRow, Outcome, Section, Settings, Trial};
use slint::ComponentHandle;

use super::form::{self, Form};
use super::saving::name_after;
use super::{attempt, drawing, fail, forget_outcome, pictures};
use crate::app::{App, callback};
use crate::labels;
use crate::rows::refill;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    screen.on_list_models(callback!(app, |app, window| list_models(app, window)));
    screen.on_test(callback!(app, |app, window, embedding| test(
        app, window, embedding
    )));
    screen.on_search(callback!(app, |app, window| search(app, window)));
    screen.on_pick_nearby(callback!(app, |app, window, index| pick_nearby(
        app,
        window,
        index as usize
    )));
    screen.on_adopt(callback!(app, |app, window| adopt(app, window)));
}

pub fn forget_models(app: &App, screen: &Settings) {
    let mut state = app.settings.borrow_mut();
    state.listings.another();
    state.listed.clear();
    screen.set_listing(false);
    screen.set_listing_problem("".into());
}

pub fn list_models(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    let form = Form::of(app, &screen.get_page());
    forget_models(app, &screen);
    let settings = app.library.models().settings();
    let Server::At(connection) = form.server(&settings) else {
        return;
    };
    let draws = pictures::draws(&settings, &screen.get_page(), &form);
    let this = app.settings.borrow().listings;
    screen.set_listing(true);
    app.ask(
        move |library| async move {
            let (models, key) = (library.models(), form.filled("key"));
            match draws {
                true => models.list_picture_models(&connection, key).await,
                false => models.list(&connection, key).await,
            }
        },
        move |app, window, listed| {
            if app.settings.borrow().listings != this {
                return;
            }
            let screen = window.global::<Settings>();
            screen.set_listing(false);
            match listed {
                Ok(listed) => app.settings.borrow_mut().listed = listed,
                Err(error) => screen.set_listing_problem(error.to_string().into()),
            }
            drawing::draw(app, &screen);
        },
    );
}

pub fn show_trial(window: &MainWindow, tested: &Tested) -> Outcome {
    window.global::<Settings>().set_trial(Trial {
        model: name_after(&tested.resolved.model).into(),
        context: labels::grouped(tested.resolved.context.into()),
        assumed: tested.resolved.context_assumed,
        seconds: slint::format!("{:.1}", tested.time.as_secs_f32()),
    });
    Outcome::Works
}

fn test(app: &Rc<App>, window: &MainWindow, embedding: bool) {
    let page = window.global::<Settings>().get_page();
    let form = Form::of(app, &page);
    if pictures::draws(&app.library.models().settings(), &page, &form) {
        return pictures::test(app, window, form);
    } else if page.section == Section::Connection {
        let work = |library: Library| async move {
            let connection = form.connection();
            library.models().list(&connection, form.filled("key")).await
        };
        return attempt(
            app,
            window,
            Outcome::Testing,
            work,
            |app, window, listed| {
                app.settings.borrow_mut().listed = listed;
                drawing::draw(app, &window.global());
                Outcome::Listed
            },
        );
    }
    let work = |library: Library| async move {
        let models = library.models();
        let route = form.route(&models.settings())?;
        match embedding {
            true => models.test_embedding(&route, None).await,
            false => models.test(&route, None).await,
        }
    };
    attempt(app, window, Outcome::Testing, work, |_, window, tested| {
        show_trial(window, &tested)
    });
}

pub fn search(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    if screen.get_searching() {
        return;
    }
    screen.set_searching(true);
    app.ask(
        |library| async move {
            let models = library.models();
            models.nearby(&models.local_servers()).await
        },
        |app, window, nearby| {
            let screen = window.global::<Settings>();
            screen.set_searching(false);
            screen.set_nearby(refill(screen.get_nearby(), &nearby, |it, _| NearbyRow {
                name: it.name.as_str().into(),
                address: it.connection.address.as_str().into(),
                models: it.models.as_ref().map_or(-1, |models| models.len() as i32),
            }));
            let page = screen.get_page();
            let typed = Form::of(app, &page).connection();
            let is_found = nearby.iter().any(|it| it.connection == typed);
            app.settings.borrow_mut().nearby = nearby;
            match page.section {
                Section::FirstNearby if is_found => list_models(app, window),
                Section::FirstNearby if typed.address.is_empty() => pick_nearby(app, window, 0),
                _ => {}
            }
        },
    );
}

fn pick_nearby(app: &Rc<App>, window: &MainWindow, index: usize) {
    let screen = window.global::<Settings>();
    let picked = (app.settings.borrow().nearby.get(index)).map(|it| it.connection.clone());
    if let Some(connection) = picked {
        form::fill_in(app, &screen.get_page(), connection);
        forget_outcome(app, &screen);
        list_models(app, window);
        drawing::draw(app, &screen);
    }
}

/// Only a model that has answered is saved.
fn adopt(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    let form = Form::of(app, &screen.get_page());
    let route = match form.profile() {
        Ok(profile) => Route {
            server: Server::At(form.connection()),
            profile,
        },
        Err(error) => return fail(&screen, &error),
    };
    let work = |library: Library| async move {
        let (models, connection, key) = (library.models(), form.connection(), form.filled("key"));
        let tested = models.test(&route, key).await?;
        let (name, saved) = (name_after(&tested.resolved.model), connection.clone());
        let change = move |settings: &mut ModelSettings| {
            let named = NamedProfile {
                connection: settings.add_connection(&connection_name(&saved), saved),
                profile: route.profile,
            };
            settings.narrate_with(&name, named);
            Ok(())
        };
        let key = key.map(|key| (&connection, key));
        models.change_with_key(key, change).await.map(|()| tested)
    };
    attempt(
        app,
        window,
        Outcome::Testing,
        work,
        |app, window, tested| {
            form::edit(app, &window.global::<Settings>().get_page(), "key", "");
            show_trial(window, &tested)
        },
    );
}
