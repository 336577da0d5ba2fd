//! Changing the saved settings.

use std::rc::Rc;

use footlight_engine::domain::limits;
use footlight_engine::models::{ModelSettings, NamedProfile, User, connection_name};
use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, Outcome, Section, Settings, SettingsPage};
use slint::ComponentHandle;

use super::form::Form;
use super::{attempt, drawing, fail, refresh, show};
use crate::app::{App, callback};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    screen.on_save(callback!(app, |app, window| save(app, window)));
    screen.on_delete(callback!(app, |app, window| delete(app, window)));
    screen.on_remove_key(callback!(app, |app, window| remove_key(app, window)));
    screen.on_pause(callback!(app, |app, window, paused| {
        change(app, window, move |it| it.background_paused = paused)
    }));
    screen.on_bind(callback!(app, |app, window, is_plugin, id, profile| {
        let catalog = app.library.catalog();
        let plugin = catalog.plugins.keys().find(|it| id == it.as_str());
        let user = match is_plugin {
            true => plugin.cloned().map(User::Plugin),
            false => Some(User::Role(id.into())),
        };
        if let Some(user) = user {
            change(app, window, move |settings| {
                settings.bind(user, Some(profile.as_str()).filter(|it| !it.is_empty()));
            });
        }
    }));
}

/// For controls that show the change themselves.
fn change(
    app: &Rc<App>,
    window: &MainWindow,
    change: impl FnOnce(&mut ModelSettings) + Send + 'static,
) {
    let change = |settings: &mut ModelSettings| {
        change(settings);
        Ok(())
    };
    let work = |library: Library| async move { library.models().change(change).await };
    attempt(app, window, Outcome::None, work, |_, _, ()| Outcome::None);
}

/// A name for a profile that was given none.
pub fn name_after(model: &str) -> String {
    let last = model.rsplit(['/', '\\']).find(|part| !part.is_empty());
    // A number may have to follow it.
    let name = String::from_iter(last.unwrap_or(model).chars().take(limits::NAME - 4));
    name.trim().to_owned()
}

fn save(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    if screen.get_outcome() == Outcome::Saving {
        return;
    }
    let page = screen.get_page();
    let form = Form::of(app, &page);
    let this = app.settings.borrow_mut().attempts.another();
    screen.set_outcome(Outcome::Saving);
    let work = (page.clone(), form.clone());
    app.ask(
        |library| store(library, work.0, work.1),
        move |app, window, stored| {
            let screen = window.global::<Settings>();
            let is_awaited = app.settings.borrow().attempts == this;
            match stored {
                Ok(name) => {
                    let named = SettingsPage {
                        name: name.into(),
                        ..page.clone()
                    };
                    // Whatever was typed during the save stays.
                    let drafts = &mut app.settings.borrow_mut().drafts;
                    let mut draft = drafts.take(&page);
                    draft.retain(|key, text| form.get(key) != text);
                    drafts.put(&named, draft);
                    if screen.get_chosen() == page {
                        screen.set_chosen(named);
                    }
                    if is_awaited {
                        screen.set_outcome(Outcome::Saved);
                    }
                }
                Err(error) => fail(&screen, &error),
            }
            drawing::draw(app, &screen);
            refresh(app, window);
        },
    );
}

/// Returns the name that the page has from now on.
async fn store(library: Library, page: SettingsPage, form: Form) -> Result<String> {
    let (models, old) = (library.models(), page.name.to_string());
    let typed = form.filled("name").map(str::to_owned);
    match page.section {
        Section::Profile => {
            let named = NamedProfile {
                connection: form.get("connection").to_owned(),
                profile: form.profile()?,
            };
            let model = named.profile.model_name().unwrap_or(&named.connection);
            let name = typed.unwrap_or_else(|| name_after(model));
            let new = name.clone();
            let change = move |settings: &mut ModelSettings| {
                // By way of its old name, so that another of the new name is not replaced.
                settings.profiles.insert(old.clone(), named);
                settings.rename_profile(&old, &new)
            };
            models.change(change).await.map(|()| name)
        }
        Section::Pictures => super::pictures::save(&library, &form).await.map(|()| old),
        Section::Connection => {
            let connection = form.connection();
            connection.check()?;
            let name = typed.unwrap_or_else(|| connection_name(&connection));
            let (new, saved) = (name.clone(), connection.clone());
            let change = move |settings: &mut ModelSettings| {
                settings.connections.insert(old.clone(), saved);
                settings.rename_connection(&old, &new)
            };
            let key = form.filled("key").map(|key| (&connection, key));
            models.change_with_key(key, change).await.map(|()| name)
        }
        _ => {
            // The engine says what a cap must be.
            let number = |cap: &str| cap.trim_start_matches('$').parse().unwrap_or(f64::NAN);
            let cap = form.filled("cap").map(number);
            let change = move |settings: &mut ModelSettings| {
                settings.spending_cap = cap;
                Ok(())
            };
            models.change(change).await.map(|()| old)
        }
    }
}

fn delete(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Settings>().get_page();
    let gone = page.clone();
    let change = move |settings: &mut ModelSettings| {
        match gone.section {
            Section::Connection => settings.remove_connection(&gone.name),
            _ => settings.remove_profile(&gone.name),
        }
        Ok(())
    };
    let work = |library: Library| async move { library.models().change(change).await };
    attempt(
        app,
        window,
        Outcome::Saving,
        work,
        move |app, window, ()| {
            app.settings.borrow_mut().drafts.take(&page);
            window
                .global::<Settings>()
                .set_chosen(SettingsPage::default());
            show(app, window);
            Outcome::None
        },
    );
}

fn remove_key(app: &Rc<App>, window: &MainWindow) {
    let connection = Form::of(app, &window.global::<Settings>().get_page()).connection();
    let work = |library: Library| async move {
        let key = Some((&connection, ""));
        library.models().change_with_key(key, |_| Ok(())).await
    };
    attempt(app, window, Outcome::Saving, work, |_, _, ()| Outcome::None);
}
