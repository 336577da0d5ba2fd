//! The Settings screen and the first run, which share their forms.

mod drawing;
mod form;
mod local;
mod pictures;
mod saving;
mod status;
mod trying;

use std::rc::Rc;

use footlight_engine::models::{ListedModel, LocalModel, Nearby, Route};
use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, Outcome, Section, Settings};
use slint::ComponentHandle;
use tokio::sync::oneshot;

pub use self::drawing::{draw_constants, spending_row};
use self::form::{Drafts, Form};
pub use self::status::{check_connection, offer_first_run, refresh};
use crate::app::{App, callback};
use crate::requests::Requests;

#[derive(Default)]
pub struct State {
    drafts: Drafts,
    /// What the page's server lists.
    listed: Vec<ListedModel>,
    nearby: Vec<Nearby>,
    local: Vec<LocalModel>,
    /// Where the story's calls went when that was last looked at.
    route: Option<Route>,
    /// Dropping it stops the download.
    download: Option<oneshot::Sender<()>>,
    attempts: Requests,
    listings: Requests,
    surveys: Requests,
    checks: Requests,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    draw_constants(&screen);
    let shared = app.clone();
    screen.on_read(move |page, key, _| Form::of(&shared, &page).get(&key).into());
    screen.on_edit(callback!(app, |app, window, key, text| edit(
        app, window, &key, &text
    )));
    screen.on_turn(callback!(app, |app, window| show(app, window)));
    screen.on_discard(callback!(app, |app, window| {
        let page = window.global::<Settings>().get_page();
        app.settings.borrow_mut().drafts.take(&page);
        show(app, window)
    }));
    local::connect(app, window);
    pictures::connect(app, window);
    saving::connect(app, window);
    trying::connect(app, window);
}

/// Shows the current page afresh, with whatever was typed on it before.
pub fn show(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    forget_outcome(app, &screen);
    trying::forget_models(app, &screen);
    let page = screen.get_page();
    let form = Form::of(app, &page);
    let is_typed = app.settings.borrow().drafts.get(&page).is_some();
    match page.section {
        Section::Profile => trying::list_models(app, window),
        // A typed address may be unfinished, and must not get the key unasked.
        Section::FirstKey if form.provider().is_some() && form.filled("key").is_some() => {
            trying::list_models(app, window);
        }
        Section::Pictures if form.filled("address").is_some() && !is_typed => {
            trying::list_models(app, window);
        }
        Section::Backups => crate::backups::show(app, window),
        Section::Sync => crate::sync::show(app, window),
        Section::Themes => crate::appearance::show_themes(app),
        Section::FirstNearby => trying::search(app, window),
        _ => {}
    }
    drawing::draw(app, &screen);
    refresh(app, window);
}

fn edit(app: &Rc<App>, window: &MainWindow, key: &str, text: &str) {
    let screen = window.global::<Settings>();
    form::edit(app, &screen.get_page(), key, text);
    forget_outcome(app, &screen);
    match key {
        "connection" => trying::list_models(app, window),
        "provider" | "address" | "format" => trying::forget_models(app, &screen),
        _ => {}
    }
    drawing::draw(app, &screen);
}

fn forget_outcome(app: &App, screen: &Settings) {
    app.settings.borrow_mut().attempts.another();
    screen.set_outcome(Outcome::None);
    screen.set_deleting(false);
    screen.set_sketch(Default::default());
}

fn fail(screen: &Settings, error: &impl ToString) {
    screen.set_failure(error.to_string().into());
    screen.set_outcome(Outcome::Failed);
}

/// Shows `waiting` until `work` ends, and then its error or what `done` makes of it. Nothing is
/// shown if the player has typed or turned the page meanwhile.
fn attempt<T: Send + 'static, Work>(
    app: &Rc<App>,
    window: &MainWindow,
    waiting: Outcome,
    work: impl FnOnce(Library) -> Work,
    done: impl FnOnce(&Rc<App>, &MainWindow, T) -> Outcome + 'static,
) where
    Work: Future<Output = Result<T>> + Send + 'static,
{
    let this = app.settings.borrow_mut().attempts.another();
    window.global::<Settings>().set_outcome(waiting);
    app.ask(work, move |app, window, result| {
        let screen = window.global::<Settings>();
        if app.settings.borrow().attempts == this {
            match result {
                Ok(value) => screen.set_outcome(done(app, window, value)),
                Err(error) => fail(&screen, &error),
            }
        }
        refresh(app, window);
    });
}
