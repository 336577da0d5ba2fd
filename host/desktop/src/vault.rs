//! The Vault screen, and starting a story from what it holds.

mod dialog;
mod drawing;
mod editing;
mod export;
mod page;
mod saving;
mod shelf;

use std::rc::Rc;

use footlight_engine::domain::{LoreEntry, VaultId};
use footlight_engine::proof::Subject;
use footlight_engine::{Error, Library};
use footlight_screens::{Assist, MainWindow, Screen, Vault, VaultTab};
use slint::ComponentHandle;

pub use self::saving::holds_window;
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::{new_story, play};

#[derive(Default)]
pub struct State {
    shelf: shelf::Shelf,
    page: Option<page::Page>,
    /// What is to happen once the page is saved.
    waiting: Vec<saving::Then>,
    dialog: dialog::Dialog,
    undo: Option<Deleted>,
}

enum Deleted {
    Item(VaultId),
    /// Of the open item, with the place that it had.
    Entry(usize, Box<LoreEntry>),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    dialog::connect(app, window);
    editing::connect(app, window);
    export::connect(app, window);
    page::connect(app, window);
    shelf::connect(app, window);
    crate::pictures::thumbnails::connect(app, window);
    let screen = window.global::<Vault>();
    screen.on_play(callback!(app, |app, window, set_up_first| {
        let ids = match page::open_id(app) {
            Some(id) => vec![id],
            None => app.vault.borrow().shelf.selection(),
        };
        start(app, window, ids, set_up_first);
    }));
    screen.on_undo(callback!(app, |app, window| {
        let deleted = app.vault.borrow_mut().undo.take();
        window.global::<Vault>().set_undoable("".into());
        refocus(window);
        match deleted {
            Some(Deleted::Item(id)) => restore(app, window, id),
            Some(Deleted::Entry(place, entry)) => editing::put_back(app, window, place, *entry),
            None => {}
        }
    }));
}

/// The open item as it has been typed, for the spelling checker.
pub fn subject(app: &App) -> Option<Subject> {
    page::with(app, |page| {
        let linked = page.links.to.iter().chain(&page.links.from);
        let names = linked.map(|row| row.name.clone()).collect();
        Subject::Item(Box::new(page.draft.item.clone()), names)
    })
}

/// Draws any open item again, in the language that the interface now has.
pub fn reword(app: &App, window: &MainWindow) {
    page::with(app, |page| drawing::all(app, &window.global(), page));
}

/// Catches up with what has been imported, or saved from elsewhere.
pub fn show(app: &Rc<App>, window: &MainWindow) {
    shelf::refresh(app, window);
    page::refresh(app);
    crate::assistant::show(app, window);
}

/// Shows the screen, on this item's page if one is given.
pub fn reveal(app: &Rc<App>, window: &MainWindow, id: Option<VaultId>) {
    window.global::<Assist>().set_open(false);
    app.show(window, Screen::Vault);
    match id {
        Some(id) => page::open(app, window, id, VaultTab::Overview),
        None => page::close(app, window),
    }
}

/// Starts a story from one item, and opens it.
pub fn play(app: &Rc<App>, window: &MainWindow, id: VaultId) {
    start(app, window, vec![id], false);
}

fn start(app: &Rc<App>, window: &MainWindow, ids: Vec<VaultId>, set_up_first: bool) {
    if ids.is_empty() {
        return;
    }
    saving::once_saved(app, window, move |app, window| {
        let work = move |library: Library| async move {
            let new = library.vault().new_story(&ids).await?;
            let created = match set_up_first {
                true => None,
                false => Some(library.create(&new).await?),
            };
            Ok((new, created))
        };
        Vault::attempt(
            app,
            window,
            work,
            |app, window, (new, created)| match created {
                Some((story, notices)) => {
                    shelf::clear_selection(app, window);
                    play::open(app, window, story, notices);
                }
                None => new_story::open_on(app, window, new),
            },
        );
    });
}

fn delete(app: &Rc<App>, window: &MainWindow, id: VaultId, name: String) {
    let work = move |library: Library| async move { library.vault().delete(id).await };
    Vault::attempt(app, window, work, move |app, window, ()| {
        page::close(app, window);
        shelf::deselect(app, id);
        offer_undo(app, window, Deleted::Item(id), &name);
        shelf::refresh(app, window);
    });
}

fn restore(app: &Rc<App>, window: &MainWindow, id: VaultId) {
    let work = move |library: Library| async move { library.vault().restore(id).await };
    Vault::attempt(app, window, work, |app, window, ()| show(app, window));
}

/// Catches up with an item that has been erased for good.
pub fn forget_item(app: &Rc<App>, window: &MainWindow, id: VaultId) {
    let is_it = |undo: &mut Deleted| matches!(undo, Deleted::Item(other) if *other == id);
    if app.vault.borrow_mut().undo.take_if(is_it).is_some() {
        window.global::<Vault>().set_undoable("".into());
    }
    shelf::refresh(app, window);
}

fn offer_undo(app: &App, window: &MainWindow, deleted: Deleted, name: &str) {
    app.vault.borrow_mut().undo = Some(deleted);
    window.global::<Vault>().set_undoable(name.into());
}

impl Attempts for Vault<'static> {
    fn is_busy(window: &MainWindow) -> bool {
        window.global::<Vault>().get_busy()
    }

    fn mark_busy(window: &MainWindow, busy: bool) {
        window.global::<Vault>().set_busy(busy);
    }

    fn forget(window: &MainWindow) {
        window.global::<Vault>().set_failure("".into());
    }

    /// In the dialog, if it is open.
    fn fail(app: &Rc<App>, window: &MainWindow, error: Error) {
        let (screen, words) = (window.global::<Vault>(), error.to_string().into());
        if dialog::is_open(window) {
            return screen.set_refusal(words);
        }
        app.show(window, Screen::Vault);
        screen.set_failure(words);
    }
}

/// The control that has the focus is about to go.
pub fn refocus(window: &MainWindow) {
    let screen = window.global::<Vault>();
    screen.set_focus_requests(screen.get_focus_requests().wrapping_add(1));
}
