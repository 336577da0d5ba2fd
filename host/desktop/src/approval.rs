//! The dialog that asks whether a plugin may run.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::{Offer, Provenance};
use footlight_screens::{Ability, Approval, Installed, MainWindow, Screen};
use slint::ComponentHandle;

use crate::app::{App, callback};
use crate::installed;
use crate::language;
use crate::rows::{list, strings};

type Then = Box<dyn FnOnce(&Rc<App>, &MainWindow)>;

/// The offers that are still to be answered, and what happens once they are.
pub struct Asking {
    offers: VecDeque<Offer>,
    then: Then,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Approval>();
    dialog.on_answer(callback!(app, |app, window, allowed| answer(
        app, window, allowed
    )));
}

/// Installs those of the offers that the player allows.
pub fn ask(
    app: &Rc<App>,
    window: &MainWindow,
    offers: Vec<Offer>,
    then: impl FnOnce(&Rc<App>, &MainWindow) + 'static,
) {
    app.asking.replace(Some(Asking {
        offers: offers.into(),
        then: Box::new(then),
    }));
    ask_next(app, window);
}

/// Reads the plugin in a folder or zip, asks, and shows the outcome on the Plugins screen.
pub fn install(app: &Rc<App>, window: &MainWindow, path: PathBuf) {
    app.show(window, Screen::Plugins);
    let screen = window.global::<Installed>();
    screen.set_working(true);
    screen.set_failure("".into());
    app.ask(
        |library| async move {
            library.offer(library.inspect_plugin(&path).await?, Provenance::Package)
        },
        |app, window, offer| {
            let screen = window.global::<Installed>();
            screen.set_working(false);
            let offer = match offer {
                Ok(offer) => offer,
                Err(error) => return screen.set_failure(error.to_string().into()),
            };
            screen.set_adding(false);
            screen.set_path("".into());
            let id = offer.plugin.manifest.id.to_string();
            ask(app, window, vec![offer], move |app, _| {
                installed::show_plugin(app, id)
            });
        },
    );
}

fn first_offer(app: &App) -> Option<Offer> {
    app.asking.borrow().as_ref()?.offers.front().cloned()
}

fn ask_next(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Approval>();
    dialog.set_working(false);
    dialog.set_failure("".into());
    let Some(offer) = first_offer(app) else {
        dialog.set_open(false);
        if let Some(Asking { then, .. }) = app.asking.take() {
            then(app, window);
        }
        return;
    };
    let manifest = &offer.plugin.manifest;
    let own = |label| language::of_package(&offer.plugin, label);
    dialog.set_name(slint::format!(
        "{} {}",
        own(&manifest.name),
        manifest.version
    ));
    dialog.set_summary(own(manifest.summary.trim()));
    dialog.set_remarks(strings(
        offer.remarks().iter().map(|it| language::for_approval(it)),
    ));
    dialog.set_abilities(list(offer.abilities.iter().map(|ability| Ability {
        words: language::for_approval(&ability.words),
        is_new: ability.is_new,
    })));
    match offer.is_approved {
        true => answer(app, window, true),
        false => dialog.set_open(true),
    }
}

fn answer(app: &Rc<App>, window: &MainWindow, allowed: bool) {
    let dialog = window.global::<Approval>();
    let Some(offer) = first_offer(app).filter(|_| !dialog.get_working()) else {
        return;
    };
    if !allowed {
        return move_on(app, window);
    }
    dialog.set_working(true);
    app.ask(
        |library| async move { library.accept(&offer).await },
        |app, window, accepted| {
            let Err(error) = accepted else {
                return move_on(app, window);
            };
            let dialog = window.global::<Approval>();
            dialog.set_open(true);
            dialog.set_working(false);
            dialog.set_failure(error.to_string().into());
        },
    );
}

fn move_on(app: &Rc<App>, window: &MainWindow) {
    if let Some(asking) = &mut *app.asking.borrow_mut() {
        asking.offers.pop_front();
    }
    ask_next(app, window);
}
