//! The open item: reading it, leaving it, and what its buttons do.

use std::collections::HashMap;
use std::rc::Rc;

use footlight_engine::domain::VaultId;
use footlight_engine::vault::{Field, Links, Revised, VaultKind, entries_with};
use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, Vault, VaultTab};
use slint::ComponentHandle;

use super::saving::{self, is_unsaved, once_saved};
use super::{Deleted, drawing, refocus, shelf};
use crate::app::{App, callback};
use crate::attempts::Attempts;

pub struct Page {
    pub draft: Revised,
    /// Those that have not been stored yet.
    pub pictures: Vec<Vec<u8>>,
    /// The picture's id as it was last saved, since only that can be shown.
    pub picture: Option<String>,
    pub links: Links,
    pub is_usual: bool,
    /// The place of the entry that the lore tab shows, and of those that it lists.
    pub entry: usize,
    pub listed: Vec<usize>,
    /// Those on the screen, and why what is typed in some of them was not taken.
    pub fields: Vec<Field>,
    pub refusals: HashMap<String, String>,
    pub is_edited: bool,
    pub is_saving: bool,
    /// Whether to keep the edits, if the player has said so while a save was being tried again.
    pub decision: Option<bool>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Vault>();
    screen.on_leave(callback!(app, |app, window| close(app, window)));
    screen.on_follow_link(callback!(app, |app, window, place, backwards| {
        let linked = with(app, |page| {
            let Links { to, from } = &page.links;
            let rows = if backwards { from } else { to };
            rows.get(place as usize).map(|row| row.id)
        });
        if let Some(id) = linked.flatten() {
            open(app, window, id, VaultTab::Overview);
        }
    }));
    screen.on_mark_usual(callback!(app, |app, window, is_usual| {
        let id = open_id(app).filter(|_| is_usual);
        let work =
            move |library: Library| async move { library.vault().set_usual_persona(id).await };
        Vault::attempt(app, window, work, |app, window, ()| {
            super::show(app, window)
        });
    }));
    screen.on_play_as(callback!(app, |app, window| play_as(app, window)));
    screen.on_duplicate(callback!(app, |app, window| once_saved(
        app, window, duplicate
    )));
    screen.on_delete(callback!(app, |app, window| once_saved(
        app, window, delete
    )));
    screen.on_resolve(callback!(app, |app, window, keep_mine| saving::resolve(
        app, window, keep_mine
    )));
}

pub fn with<T>(app: &App, work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    app.vault.borrow_mut().page.as_mut().map(work)
}

pub fn open_id(app: &App) -> Option<VaultId> {
    with(app, |page| page.draft.item.id)
}

async fn read(library: Library, id: VaultId) -> Result<Page> {
    let vault = library.vault();
    let draft = vault.get(id).await?;
    Ok(Page {
        links: vault.links(&draft.item).await?,
        is_usual: vault.usual_persona().await? == Some(id),
        picture: draft.item.picture.clone(),
        listed: entries_with(&draft.item, ""),
        draft,
        pictures: Vec::new(),
        entry: 0,
        fields: Vec::new(),
        refusals: HashMap::new(),
        is_edited: false,
        is_saving: false,
        decision: None,
    })
}

pub fn open(app: &Rc<App>, window: &MainWindow, id: VaultId, tab: VaultTab) {
    app.ask(
        |library| read(library, id),
        move |app, window, page| match page {
            Ok(_) if is_unsaved(app) => {
                once_saved(app, window, move |app, window| open(app, window, id, tab));
            }
            Ok(page) => put(app, window, Some(page), tab),
            Err(error) => window
                .global::<Vault>()
                .set_failure(error.to_string().into()),
        },
    );
    window.global::<Vault>().set_failure("".into());
}

pub fn close(app: &Rc<App>, window: &MainWindow) {
    if open_id(app).is_some() {
        once_saved(app, window, |app, window| {
            put(app, window, None, VaultTab::Overview);
            shelf::refresh(app, window);
        });
    }
}

/// Takes in its links, and any change that was made elsewhere unless there are edits here.
pub fn refresh(app: &Rc<App>) {
    let Some((id, revision)) = with(app, |page| (page.draft.item.id, page.draft.revision)) else {
        return;
    };
    app.ask(
        |library| read(library, id),
        move |app, window, fresh| {
            let now = with(app, |page| (page.draft.item.id, page.draft.revision));
            if now != Some((id, revision)) || is_unsaved(app) {
                return;
            }
            let screen = window.global::<Vault>();
            match fresh {
                Ok(fresh) if fresh.draft.revision == revision => {
                    with(app, |page| {
                        (page.links, page.is_usual) = (fresh.links, fresh.is_usual);
                        drawing::item(&screen, page);
                        drawing::overview(app, &screen, page);
                    });
                }
                Ok(fresh) => put(app, window, Some(fresh), screen.get_tab()),
                Err(error) => {
                    put(app, window, None, VaultTab::Overview);
                    screen.set_failure(error.to_string().into());
                }
            }
        },
    );
}

fn put(app: &App, window: &MainWindow, page: Option<Page>, tab: VaultTab) {
    let (screen, state) = (window.global::<Vault>(), &mut *app.vault.borrow_mut());
    let of_entry = state
        .undo
        .take_if(|undo| matches!(undo, Deleted::Entry(..)));
    if of_entry.is_some() {
        screen.set_undoable("".into());
    }
    screen.set_open(page.is_some());
    screen.set_tab(tab);
    screen.set_entry_filter("".into());
    screen.set_picture_path("".into());
    state.page = page;
    if let Some(page) = &mut state.page {
        drawing::all(app, &screen, page);
    }
    refocus(window);
}

fn duplicate(app: &Rc<App>, window: &MainWindow) {
    let Some(id) = open_id(app) else { return };
    let work = move |library: Library| async move {
        library
            .vault()
            .duplicate_as(id, crate::labels::copy_name)
            .await
    };
    Vault::attempt(app, window, work, |app, window, copy| {
        open(app, window, copy.item.id, VaultTab::Edit);
    });
}

fn delete(app: &Rc<App>, window: &MainWindow) {
    if let Some((id, name)) = named(app) {
        super::delete(app, window, id, name);
    }
}

/// Selects the persona, and shows the characters that there are to play with.
fn play_as(app: &Rc<App>, window: &MainWindow) {
    let Some((id, name)) = named(app) else { return };
    shelf::deselect(app, id);
    shelf::select(app, id, name);
    window
        .global::<Vault>()
        .set_kind(VaultKind::Character as i32);
    shelf::clear_search(app, window);
    close(app, window);
}

fn named(app: &App) -> Option<(VaultId, String)> {
    with(app, |page| {
        (page.draft.item.id, page.draft.item.name.clone())
    })
}
