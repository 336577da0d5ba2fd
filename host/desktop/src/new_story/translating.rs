//! The world's page in the player's language, once they ask for it.

use std::collections::HashMap;
use std::rc::Rc;

use footlight_screens::{Choice, MainWindow, Setup, Wording};
use slint::{ComponentHandle, Model};

use crate::app::{App, callback};
use crate::requests::Requests;

#[derive(Default)]
pub struct State {
    known: HashMap<String, String>,
    /// Counts the times that all was forgotten, so that a late answer is dropped.
    round: Requests,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let setup = window.global::<Setup>();
    setup.on_toggle_translation(callback!(app, |app, window| toggle(app, window)));
    let app = Rc::downgrade(app);
    setup.on_translation_of(move |text| {
        let known = |app: Rc<App>| Some(app.setup_words.borrow().known.get(&*text)?.into());
        app.upgrade().and_then(known).unwrap_or(text)
    });
}

/// The world, the language or the translator may have changed.
pub fn forget(app: &App, setup: &Setup) {
    let state = &mut *app.setup_words.borrow_mut();
    state.known.clear();
    state.round.another();
    setup.set_wording(Wording::Original);
    setup.set_translation_failure("".into());
}

fn toggle(app: &Rc<App>, window: &MainWindow) {
    let setup = window.global::<Setup>();
    let Some(story) = app.new_story.borrow().clone() else {
        return;
    };
    if setup.get_wording() == Wording::Translated {
        return setup.set_wording(Wording::Original);
    } else if !app.setup_words.borrow().known.is_empty() {
        return setup.set_wording(Wording::Translated);
    }
    let (texts, round) = (shown_texts(&setup), app.setup_words.borrow().round);
    setup.set_wording(Wording::Translating);
    setup.set_translation_failure("".into());
    app.ask(
        |library| async move { library.translate_setup(&story, &texts).await },
        move |app, window, outcome| {
            let setup = window.global::<Setup>();
            match outcome {
                _ if app.setup_words.borrow().round != round => {}
                Ok(known) => {
                    app.setup_words.borrow_mut().known = known;
                    setup.set_wording(Wording::Translated);
                }
                Err(error) => {
                    setup.set_wording(Wording::Original);
                    setup.set_translation_failure(crate::language::fixed(&error.to_string()));
                }
            }
        },
    );
}

/// People's names stay as they are.
fn shown_texts(setup: &Setup) -> Vec<String> {
    let world = setup.get_world();
    let mut texts = vec![world.name, world.summary];
    texts.extend(world.tags.iter());
    for Choice { detail, more, .. } in setup.get_characters().iter() {
        texts.extend([detail, more]);
    }
    for Choice { name, detail, .. } in setup.get_openings().iter() {
        texts.extend([name, detail]);
    }
    texts.into_iter().map(String::from).collect()
}
