//! The grid of items: searching it, and selecting from it.

use std::cmp::Reverse;
use std::rc::Rc;

use footlight_engine::domain::VaultId;
use footlight_engine::domain::text::fold;
use footlight_engine::vault::{VaultFilter, VaultKind, VaultRow, count_tags};
use footlight_engine::{Library, Result};
use footlight_screens::{EditorOption, MainWindow, Vault, VaultCard, VaultTab};
use slint::ComponentHandle;

use super::{drawing, page};
use crate::app::{App, callback};
use crate::rows::{list, refill, strings};

/// The most tags that the screen could show.
const TAGS: usize = 60;

#[derive(Default)]
pub struct Shelf {
    rows: Vec<VaultRow>,
    /// What `rows` were found by.
    filter: VaultFilter,
    tags: Vec<String>,
    /// In the order of choosing, which is the order of the cast.
    selected: Vec<(VaultId, String)>,
    usual: Option<VaultId>,
    /// One search runs at a time, however fast the player types.
    is_reading: bool,
    is_stale: bool,
}

struct Found {
    rows: Vec<VaultRow>,
    counts: [i32; 4],
    /// The commonest first.
    tags: Vec<String>,
    usual: Option<VaultId>,
}

impl Shelf {
    pub fn selection(&self) -> Vec<VaultId> {
        self.selected.iter().map(|(id, _)| *id).collect()
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    macro_rules! on_row {
        (|$app:ident, $window:ident, $row:ident| $body:expr) => {
            callback!(app, |$app, $window, place| {
                let row = $app.vault.borrow().shelf.rows.get(place as usize).cloned();
                if let Some($row) = row {
                    $body
                }
            })
        };
    }
    let screen = window.global::<Vault>();
    screen.on_search(callback!(app, |app, window| refresh(app, window)));
    screen.on_toggle_tag(callback!(app, |app, window, tag| {
        toggle(&mut app.vault.borrow_mut().shelf.tags, tag.into());
        refresh(app, window);
    }));
    screen.on_clear_search(callback!(app, |app, window| {
        super::refocus(window);
        clear_search(app, window);
    }));
    screen.on_clear_selection(callback!(app, |app, window| {
        super::refocus(window);
        clear_selection(app, window);
    }));
    screen.on_open_card(on_row!(|app, window, row| {
        page::open(app, window, row.id, VaultTab::Overview)
    }));
    screen.on_play_card(on_row!(|app, window, row| super::play(app, window, row.id)));
    screen.on_delete_card(on_row!(|app, window, row| {
        super::delete(app, window, row.id, row.name)
    }));
    screen.on_restore_card(on_row!(|app, window, row| {
        super::restore(app, window, row.id)
    }));
    screen.on_erase_card(on_row!(|app, window, row| {
        crate::library::ask_to_erase_item(app, window, row.id, &row.name)
    }));
    screen.on_select_card(on_row!(|app, window, row| {
        if !deselect(app, row.id) {
            select(app, row.id, row.name);
        }
        draw(app, window);
    }));
}

fn toggle(tags: &mut Vec<String>, tag: String) {
    match tags.contains(&tag) {
        true => tags.retain(|chosen| *chosen != tag),
        false => tags.push(tag),
    }
}

pub fn select(app: &App, id: VaultId, name: String) {
    app.vault.borrow_mut().shelf.selected.push((id, name));
}

/// Returns whether it was selected.
pub fn deselect(app: &App, id: VaultId) -> bool {
    let selected = &mut app.vault.borrow_mut().shelf.selected;
    let place = selected.iter().position(|(other, _)| *other == id);
    place.map(|place| selected.remove(place)).is_some()
}

pub fn clear_selection(app: &App, window: &MainWindow) {
    app.vault.borrow_mut().shelf.selected.clear();
    draw(app, window);
}

pub fn clear_search(app: &Rc<App>, window: &MainWindow) {
    app.vault.borrow_mut().shelf.tags.clear();
    window.global::<Vault>().set_words("".into());
    refresh(app, window);
}

pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    let (screen, shelf) = (window.global::<Vault>(), &mut app.vault.borrow_mut().shelf);
    shelf.is_stale = std::mem::replace(&mut shelf.is_reading, true);
    if shelf.is_stale {
        return;
    }
    let filter = VaultFilter {
        kind: VaultKind::ALL.get(screen.get_kind() as usize).copied(),
        tags: shelf.tags.clone(),
        words: screen.get_words().into(),
        deleted: screen.get_deleted(),
        ..VaultFilter::default()
    };
    let wanted = filter.clone();
    app.ask(
        |library| find(library, wanted),
        |app, window, found| {
            let is_stale = {
                let shelf = &mut app.vault.borrow_mut().shelf;
                shelf.is_reading = false;
                shelf.is_stale
            };
            let screen = window.global::<Vault>();
            match found {
                _ if is_stale => return refresh(app, window),
                Ok(found) => take(app, window, filter, found),
                Err(error) => screen.set_failure(error.to_string().into()),
            }
            screen.set_loading(false);
        },
    );
}

async fn find(library: Library, mut filter: VaultFilter) -> Result<Found> {
    let (vault, kind) = (library.vault(), filter.kind.take());
    let mut rows = vault.list(&filter).await?;
    let counts = VaultKind::ALL.map(|kind| rows.iter().filter(|it| it.kind == kind).count() as i32);
    rows.retain(|row| kind.is_none_or(|kind| row.kind == kind));
    let mut tags = count_tags(&rows);
    tags.retain(|(tag, _)| filter.tags.iter().all(|chosen| fold(chosen) != fold(tag)));
    tags.sort_by_key(|(_, count)| Reverse(*count));
    Ok(Found {
        rows,
        counts,
        tags: tags.into_iter().take(TAGS).map(|(tag, _)| tag).collect(),
        usual: vault.usual_persona().await?,
    })
}

fn take(app: &App, window: &MainWindow, filter: VaultFilter, found: Found) {
    let screen = window.global::<Vault>();
    let chosen = filter.tags.iter().map(|tag| (tag, true));
    let tags = chosen.chain(found.tags.iter().map(|tag| (tag, false)));
    screen.set_tags(refill(screen.get_tags(), tags, |(tag, chosen), _| {
        let label = tag.into();
        EditorOption { label, chosen }
    }));
    screen.set_counts(list(found.counts));
    {
        let shelf = &mut app.vault.borrow_mut().shelf;
        if shelf.filter != filter {
            screen.set_searches(screen.get_searches().wrapping_add(1));
        }
        (shelf.rows, shelf.usual, shelf.filter) = (found.rows, found.usual, filter);
    }
    draw(app, window);
}

fn draw(app: &App, window: &MainWindow) {
    let (screen, shelf) = (window.global::<Vault>(), &app.vault.borrow().shelf);
    let selection = shelf.selection();
    screen.set_selected(strings(shelf.selected.iter().map(|(_, name)| name)));
    screen.set_cards(list(shelf.rows.iter().map(|row| VaultCard {
        summary: match row.kind {
            // A card's description is written for a model, and its tags for the player.
            VaultKind::Character => row.tags.join(" · ").into(),
            _ => row.summary.as_str().into(),
        },
        selected: selection.contains(&row.id),
        usual: shelf.usual == Some(row.id),
        ..drawing::card(&row.name, row.kind, row.picture.as_deref())
    })));
}
