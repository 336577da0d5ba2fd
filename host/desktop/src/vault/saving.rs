//! The open item's edits are saved as they are made, and it is not left before they are.

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, Screen, Vault};
use slint::{ComponentHandle, Timer};

use super::page::{self, with};
use super::{drawing, refocus};
use crate::app::App;
use crate::closing;

/// Between an edit and its saving, so that a large lorebook is not written for each letter.
const PAUSE: Duration = Duration::from_millis(400);

pub type Then = Box<dyn FnOnce(&Rc<App>, &MainWindow)>;

pub fn is_unsaved(app: &App) -> bool {
    with(app, |page| page.is_edited || page.is_saving) == Some(true)
}

/// Says that the draft has changed.
pub fn edited(app: &Rc<App>, window: &MainWindow) {
    let was_edited = with(app, |page| mem::replace(&mut page.is_edited, true));
    let screen = window.global::<Vault>();
    screen.set_unsaved(true);
    if was_edited == Some(false) || !screen.get_save_failure().is_empty() {
        let app = app.clone();
        Timer::single_shot(PAUSE, move || save(&app, false));
    }
}

/// Saves any edits now, and calls `then` unless that fails.
pub fn once_saved(
    app: &Rc<App>,
    window: &MainWindow,
    then: impl FnOnce(&Rc<App>, &MainWindow) + 'static,
) {
    if !is_unsaved(app) {
        return then(app, window);
    }
    app.vault.borrow_mut().waiting.push(Box::new(then));
    save(app, false);
}

/// Whether the window must wait for edits to be saved. It is asked to close again once they are.
pub fn holds_window(app: &Rc<App>) -> bool {
    let holds = is_unsaved(app);
    if holds {
        app.update(|app, window| once_saved(app, window, closing::ask_again));
    }
    holds
}

fn save(app: &Rc<App>, overwrite: bool) {
    let due = with(app, |page| {
        let is_due = page.is_edited && !page.is_saving;
        is_due.then(|| {
            (page.is_edited, page.is_saving) = (false, true);
            (page.draft.clone(), page.pictures.clone())
        })
    });
    let Some((draft, pictures)) = due.flatten() else {
        return;
    };
    let stored = pictures.len();
    let work = move |library: Library| async move {
        let vault = library.vault();
        let saved = match overwrite {
            true => vault.overwrite(draft.item, &pictures).await?,
            false => vault.save_one(draft, &pictures).await?,
        };
        Result::<_>::Ok((vault.links(&saved.item).await.ok(), saved))
    };
    app.ask(work, move |app, window, outcome| {
        let screen = window.global::<Vault>();
        let decision = with(app, |page| page.decision.take()).flatten();
        let (links, saved) = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                with(app, |page| (page.is_edited, page.is_saving) = (true, false));
                if let Some(keep_mine) = decision {
                    return resolve(app, window, keep_mine);
                }
                screen.set_save_failure(error.to_string().into());
                let waiting = mem::take(&mut app.vault.borrow_mut().waiting);
                if !waiting.is_empty() {
                    app.show(window, Screen::Vault);
                }
                return;
            }
        };
        with(app, |page| {
            page.pictures.drain(..stored);
            (page.draft.revision, page.picture) = (saved.revision, saved.item.picture);
            page.links = links.unwrap_or_else(|| mem::take(&mut page.links));
            page.is_saving = false;
            drawing::item(&screen, page);
        });
        draw_saved(window, is_unsaved(app));
        if is_unsaved(app) {
            return save(app, false);
        }
        let waiting = mem::take(&mut app.vault.borrow_mut().waiting);
        waiting.into_iter().for_each(|then| then(app, window));
    });
}

fn draw_saved(window: &MainWindow, is_unsaved: bool) {
    let screen = window.global::<Vault>();
    screen.set_save_failure("".into());
    screen.set_unsaved(is_unsaved);
}

/// After a failure, saves over whatever is stored, or gives up the edits.
pub fn resolve(app: &Rc<App>, window: &MainWindow, keep_mine: bool) {
    refocus(window);
    if with(app, |page| page.is_saving) == Some(true) {
        with(app, |page| page.decision = Some(keep_mine));
        return;
    }
    if keep_mine {
        return save(app, true);
    }
    app.vault.borrow_mut().waiting.clear();
    // No stored item has this revision, so the stored one takes the draft's place.
    with(app, |page| {
        (page.is_edited, page.draft.revision) = (false, -1)
    });
    draw_saved(window, false);
    page::refresh(app);
}
