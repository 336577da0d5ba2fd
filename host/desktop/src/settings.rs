//! The Settings screen, and the connection's status on the others.

use std::rc::Rc;

use footlight_engine::{Connection, Error, SavedConnection};
use footlight_screens::{self as screens, Link, MainWindow, Outcome, Server, Shell};
use slint::{ComponentHandle, Model, ModelRc, SharedString};

use crate::app::{App, callback};
use crate::labels;
use crate::rows::{list, strings};

const STORY_ROLE: &str = "story";
const EMBEDDING_ROLE: &str = "embedding";
/// Hosted services list hundreds.
const MODELS_OFFERED: usize = 12;

#[derive(Default)]
pub struct Form {
    /// Holds what the screen has no field for, so that saving keeps it.
    saved: Connection,
    /// These count requests, so that a slow answer never replaces a later one.
    tests: u32,
    checks: u32,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let server = window.global::<Server>();
    server.set_version(env!("CARGO_PKG_VERSION").into());
    server.on_matching(matching);
    server.on_list_models(callback!(app, |app, window| list_models(
        app,
        &window.global()
    )));
    server.on_test(callback!(app, |app, window| test(app, &window.global())));
    server.on_save(callback!(app, |app, window| save(app, &window.global())));
}

pub fn check_connection(app: &Rc<App>) {
    app.settings.borrow_mut().checks += 1;
    let check = app.settings.borrow().checks;
    app.ask(
        |library| async move { library.story_model().await },
        move |app, window, profile| {
            let without_model = |link| screens::Connection {
                link,
                ..Default::default()
            };
            let connection = match profile {
                Ok(profile) => screens::Connection {
                    link: Link::Connected,
                    model: profile.model.into(),
                    context: labels::tokens(profile.context),
                },
                Err(Error::NotConnected) => without_model(Link::None),
                Err(_) => without_model(Link::Failed),
            };
            if app.settings.borrow().checks == check {
                window.global::<Shell>().set_connection(connection);
            }
        },
    );
}

/// What is typed before the saved connection has been read stays.
pub fn load(app: &Rc<App>, window: &MainWindow) {
    let before = fields().map(|(get, _)| get(&window.global()));
    app.ask(
        |library| async move { library.saved_connection().await },
        move |app, window, saved| {
            let server = &window.global();
            let now = fields().map(|(get, _)| get(server));
            match saved {
                Ok(saved) => show_saved(app, server, saved, Outcome::None),
                Err(error) => fail(server, &error),
            }
            for (((_, set), now), before) in fields().into_iter().zip(now).zip(before) {
                if now != before {
                    set(server, now);
                }
            }
        },
    );
}

type Field<'a> = (
    fn(&Server<'a>) -> SharedString,
    fn(&Server<'a>, SharedString),
);

fn fields<'a>() -> [Field<'a>; 7] {
    [
        (Server::get_address, Server::set_address),
        (Server::get_key, Server::set_key),
        (Server::get_model, Server::set_model),
        (Server::get_story_model, Server::set_story_model),
        (Server::get_context, Server::set_context),
        (Server::get_embedding_model, Server::set_embedding_model),
        (Server::get_embedding_address, Server::set_embedding_address),
    ]
}

fn show_saved(app: &App, server: &Server, saved: SavedConnection, outcome: Outcome) {
    let connection = saved.connection;
    let address = connection.base_url.as_str();
    let text = |text: Option<&String>| text.map(SharedString::from).unwrap_or_default();
    server.set_address(address.into());
    server.set_key("".into());
    server.set_keyed_address(if saved.has_key { address } else { "" }.into());
    server.set_remove_key(false);
    server.set_model(text(connection.model.as_ref()));
    server.set_story_model(text(connection.role_models.get(STORY_ROLE)));
    server.set_embedding_model(text(connection.role_models.get(EMBEDDING_ROLE)));
    server.set_embedding_address(text(connection.embedding_url.as_ref()));
    server.set_context(
        connection
            .context
            .map(|size| size.to_string())
            .unwrap_or_default()
            .into(),
    );
    server.set_overridden(saved.overridden);
    server.set_outcome(outcome);
    app.settings.borrow_mut().saved = connection;
}

fn fail(server: &Server, error: &Error) {
    server.set_outcome(Outcome::Failed);
    server.set_detail(error.to_string().into());
}

/// The connection as typed, and the key in the engine's terms: `None` keeps the saved one.
fn read_form(app: &App, server: &Server) -> Option<(Connection, Option<String>)> {
    let filled = |text: SharedString| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let Ok(context) = filled(server.get_context())
        .map(|size| size.parse())
        .transpose()
    else {
        server.set_outcome(Outcome::BadContext);
        return None;
    };
    let mut connection = Connection {
        base_url: server.get_address().trim().to_owned(),
        model: filled(server.get_model()),
        context,
        embedding_url: filled(server.get_embedding_address()),
        ..app.settings.borrow().saved.clone()
    };
    for (role, model) in [
        (STORY_ROLE, server.get_story_model()),
        (EMBEDDING_ROLE, server.get_embedding_model()),
    ] {
        match filled(model) {
            Some(model) => connection.role_models.insert(role.to_owned(), model),
            None => connection.role_models.remove(role),
        };
    }
    let key = filled(server.get_key()).or(server.get_remove_key().then(String::new));
    Some((connection, key))
}

fn matching(models: ModelRc<SharedString>, typed: SharedString) -> ModelRc<SharedString> {
    // Once one is picked from a short list, the others stay on offer.
    if models.row_count() <= MODELS_OFFERED && models.iter().any(|name| name == typed) {
        return models;
    }
    let wanted = typed.trim().to_lowercase();
    let fitting = models
        .iter()
        .filter(|name| name.to_lowercase().contains(&wanted));
    list(fitting.take(MODELS_OFFERED))
}

fn list_models(app: &Rc<App>, server: &Server) {
    let Some((connection, key)) = read_form(app, server) else {
        return;
    };
    server.set_listing(true);
    app.ask(
        |library| async move { library.list_models(connection, key.as_deref()).await },
        |_, window, models| {
            let server = window.global::<Server>();
            let problem = models.as_ref().err().map(Error::to_string);
            server.set_listing(false);
            server.set_listing_problem(problem.unwrap_or_default().into());
            server.set_models(strings(models.unwrap_or_default()));
        },
    );
}

fn test(app: &Rc<App>, server: &Server) {
    let Some((connection, key)) = read_form(app, server) else {
        return;
    };
    server.set_outcome(Outcome::Testing);
    app.settings.borrow_mut().tests += 1;
    let test = app.settings.borrow().tests;
    app.ask(
        |library| async move { library.test_connection(connection, key.as_deref()).await },
        move |app, window, profile| {
            let server = window.global::<Server>();
            if app.settings.borrow().tests != test || server.get_outcome() != Outcome::Testing {
                return;
            }
            match profile {
                Ok(profile) => {
                    server.set_detail(labels::grouped(profile.context.into()));
                    server.set_outcome(match profile.context_assumed {
                        true => Outcome::WorksUnmeasured,
                        false => Outcome::Works,
                    });
                }
                Err(error) => fail(&server, &error),
            }
        },
    );
}

fn save(app: &Rc<App>, server: &Server) {
    let Some((connection, key)) = read_form(app, server) else {
        return;
    };
    server.set_outcome(Outcome::Saving);
    app.ask(
        |library| async move {
            library.save_connection(connection, key.as_deref()).await?;
            library.saved_connection().await
        },
        |app, window, saved| match saved {
            Ok(saved) => {
                show_saved(app, &window.global(), saved, Outcome::Saved);
                window.global::<Shell>().set_connection(Default::default());
                check_connection(app);
            }
            Err(error) => fail(&window.global(), &error),
        },
    );
}
