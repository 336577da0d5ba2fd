//! What was changed on both computers, and settling it.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::sync::{self, Choice, Conflict, Shelf};
use footlight_screens::{ConflictRow, Difference, Keeping, MainWindow, Syncing};
use slint::ComponentHandle;

use super::{Page, in_words, wording};
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::requests::Requests;
use crate::rows::list;
use crate::{language, play};

#[derive(Default)]
pub struct State {
    all: Vec<Conflict>,
    readings: Requests,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.on_settle(callback!(app, |app, window, id, keeping| {
        settle(app, window, &id, keeping)
    }));
}

pub fn refresh(app: &Rc<App>) {
    let reading = app.sync.borrow_mut().conflicts.readings.another();
    app.ask(
        |library| async move { library.peers().conflicts().await },
        move |app, window, read| {
            let (state, page) = (
                &mut app.sync.borrow_mut().conflicts,
                window.global::<Syncing>(),
            );
            match read {
                _ if state.readings != reading => {}
                // New rows, so that a second Enter cannot settle the one that has moved up.
                Ok(all) => {
                    page.set_conflicts(list(all.iter().map(row)));
                    let open = app.playing.borrow().as_ref().map(|it| it.story());
                    if all
                        .iter()
                        .all(|it| Some(it.shelf) != open.map(Shelf::Story))
                    {
                        play::withdraw_conflicts(&window.global());
                    }
                    state.all = all;
                }
                Err(error) => page.set_failure(in_words(&error)),
            }
        },
    );
}

fn row(conflict: &Conflict) -> ConflictRow {
    ConflictRow {
        id: conflict.id.as_str().into(),
        subject: wording::subject(&conflict.subject).into(),
        place: wording::title(&conflict.title).into(),
        from: conflict.from.as_str().into(),
        differences: list(conflict.differences.iter().map(difference)),
        can_be_two: conflict.subject.can_be_two(),
    }
}

fn difference(difference: &sync::Difference) -> Difference {
    let field = language::fixed(&difference.field);
    Difference {
        label: match &difference.entry {
            Some(entry) => slint::format!("{entry} · {field}"),
            None => field,
        },
        before: difference.mine.trim_end().into(),
        after: difference.theirs.trim_end().into(),
    }
}

fn settle(app: &Rc<App>, window: &MainWindow, id: &str, keeping: Keeping) {
    let find = |state: &State| state.all.iter().find(|it| it.id == id).cloned();
    let Some(conflict) = find(&app.sync.borrow().conflicts) else {
        return;
    };
    let choice = match keeping {
        Keeping::Mine => Choice::Mine,
        Keeping::Theirs => Choice::Theirs,
        Keeping::Both => Choice::Both,
    };
    let shelf = conflict.shelf;
    let work = |library: Library| async move { library.peers().settle(&conflict, choice).await };
    Page::attempt(app, window, work, move |app, window, ()| {
        if let Some(playing) = &mut *app.playing.borrow_mut()
            && shelf == Shelf::Story(playing.story())
        {
            playing.catch_up(&window.global());
        }
        refresh(app);
    });
}
