//! The switch, the dialect and the personal dictionary.

use std::iter::once;
use std::rc::Rc;

use footlight_engine::proof::Dialect;
use footlight_engine::{Error, Library, Result};
use footlight_screens::{MainWindow, Proof};
use slint::ComponentHandle;

use super::check_soon;
use crate::app::{App, callback};
use crate::language;
use crate::rows::strings;

/// The most words that are listed at once.
const SHOWN: usize = 200;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Proof>();
    screen.on_switch(callback!(app, |app, _window, on| {
        save(app, move |library| async move {
            library.proof().switch(on).await
        })
    }));
    screen.on_choose_dialect(callback!(app, |app, _window, place| {
        let dialect = choices().nth(place as usize).flatten();
        save(app, move |library| async move {
            library.proof().choose_dialect(dialect).await
        })
    }));
    screen.on_list_words(callback!(app, |app, window| {
        window.global::<Proof>().set_failure("".into());
        list_words(app)
    }));
    screen.on_add_word(callback!(app, |app, window| {
        add_word(app, window.global::<Proof>().get_typed().into())
    }));
    screen.on_remove_word(callback!(app, |app, _window, word| {
        change_words(
            app,
            |library| async move { library.proof().remove_word(&word).await },
            "",
        )
    }));
    reword(app);
}

/// Shows the preferences, in the language that the interface now has.
pub fn reword(app: &Rc<App>) {
    save(app, |_| async { Ok(()) });
}

pub fn report(window: &MainWindow, error: &Error) {
    tracing::warn!(%error, "spelling and grammar");
    window
        .global::<Proof>()
        .set_failure(error.to_string().into());
}

/// The system's dialect, then each by name.
fn choices() -> impl Iterator<Item = Option<Dialect>> {
    once(None).chain(Dialect::ALL.map(Some))
}

/// Makes a change, and then goes by the preferences as they are stored.
fn save<Work>(app: &Rc<App>, change: impl FnOnce(Library) -> Work + Send + 'static)
where
    Work: Future<Output = Result<()>> + Send,
{
    let work = |library: Library| async move {
        change(library.clone()).await?;
        library.proof().preferences().await
    };
    app.ask(work, |app, window, preferences| match preferences {
        Ok(preferences) => {
            app.proof.borrow_mut().preferences = preferences;
            let screen = window.global::<Proof>();
            let dialects = choices().map(|it| it.unwrap_or_else(Dialect::of_system).to_string());
            let chosen = choices().position(|it| it == preferences.chosen);
            screen.set_dialects(strings(dialects.map(|name| language::fixed(&name))));
            screen.set_dialect(chosen.unwrap_or_default() as i32);
            screen.set_on(preferences.on);
            screen.set_open(-1);
        }
        Err(error) => report(window, &error),
    });
}

pub fn add_word(app: &Rc<App>, word: String) {
    let typed = word.clone();
    let add = |library: Library| async move { library.proof().add_word(&word).await.map(drop) };
    change_words(app, add, typed);
}

/// Afterwards the field is emptied, if it still holds `typed`.
fn change_words<Work>(app: &Rc<App>, change: impl FnOnce(Library) -> Work, typed: impl Into<String>)
where
    Work: Future<Output = Result<()>> + Send + 'static,
{
    let typed = typed.into();
    app.ask(change, move |app, window, outcome| {
        let screen = window.global::<Proof>();
        if let Err(error) = outcome {
            return report(window, &error);
        }
        if screen.get_typed() == typed {
            screen.set_typed("".into());
        }
        app.proof.borrow_mut().vocabulary = None;
        check_soon(app);
        list_words(app);
    });
}

fn list_words(app: &Rc<App>) {
    let read = |library: Library| async move { library.proof().words().await };
    app.ask(read, |_app, window, words| match words {
        Ok(words) => {
            let screen = window.global::<Proof>();
            let wanted = screen.get_typed().trim().to_lowercase();
            let matching = words
                .iter()
                .filter(|word| word.to_lowercase().contains(&wanted));
            screen.set_words(strings(matching.take(SHOWN)));
            screen.set_word_count(words.len() as i32);
        }
        Err(error) => report(window, &error),
    });
}
