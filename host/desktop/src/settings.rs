//! The Settings screen, and the connection's status on the others.

use std::rc::Rc;

use footlight_engine::Error;
use footlight_screens::{self as screens, Link, MainWindow, Shell};
use slint::ComponentHandle;

use crate::app::App;
use crate::labels;

#[derive(Default)]
pub struct Form {
    checks: u32,
}

pub fn connect(_app: &Rc<App>, _window: &MainWindow) {}

pub fn load(_app: &Rc<App>, _window: &MainWindow) {}

pub fn check_connection(app: &Rc<App>) {
    app.settings.borrow_mut().checks += 1;
    let check = app.settings.borrow().checks;
    app.ask(
        |library| async move { library.models().story_model().await },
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
