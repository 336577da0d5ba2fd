//! Changing the open item: its fields, picture, lore entries and links.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::content::editing::Input;
use footlight_engine::domain::{LoreEntry, VaultId};
use footlight_engine::typed_path;
use footlight_engine::vault::{self, entries_with, entry_title};
use footlight_screens::{MainWindow, Vault};
use slint::{ComponentHandle, Model};

use super::page::{self, Page};
use super::{Deleted, drawing, refocus, saving};
use crate::app::{App, callback, when_picked};
use crate::attempts::Attempts;
use crate::files;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Vault>();
    screen.on_show_tab(callback!(app, |app, window, tab| {
        let screen = window.global::<Vault>();
        screen.set_tab(tab);
        page::with(app, |page| drawing::all(app, &screen, page));
        refocus(window);
    }));
    screen.on_toggle_advanced(callback!(app, |app, window| {
        let screen = window.global::<Vault>();
        screen.set_advanced(!screen.get_advanced());
        page::with(app, |page| drawing::form(app, &screen, page, None));
    }));
    screen.on_set(callback!(app, |app, window, place, text| {
        set(app, window, place as usize, &text)
    }));
    screen.on_pick(callback!(app, |app, window, place, option| {
        let text = page::with(app, |page| {
            picked(&page.fields.get(place as usize)?.input, option as usize)
        });
        if let Some(text) = text.flatten() {
            set(app, window, place as usize, &text);
        }
    }));
    screen.on_unlink(callback!(app, |app, window, place| {
        refocus(window);
        change(app, window, |page, _| {
            let id = page.links.to.get(place as usize)?.id;
            page.draft.item.links.retain(|link| *link != id);
            Some(())
        });
    }));
    connect_picture(app, &screen);
    connect_entries(app, &screen);
}

fn connect_picture(app: &Rc<App>, screen: &Vault) {
    screen.on_use_picture(callback!(app, |app, window| {
        let typed = window.global::<Vault>().get_picture_path();
        if !typed.trim().is_empty() {
            use_picture(app, window, typed_path(&typed));
        }
    }));
    screen.on_browse_picture(callback!(app, |app, window| {
        let kinds = ["png", "jpg", "jpeg", "webp", "svg"];
        let picker = files::picker(window).add_filter(tr::tr!("Pictures"), &kinds);
        when_picked(app, picker.pick_file(), |app, window, picked| {
            if let Some(path) = picked {
                use_picture(app, window, path);
            }
        });
    }));
    screen.on_remove_picture(callback!(app, |app, window| {
        refocus(window);
        change(app, window, |page, _| page.draft.item.picture.take());
    }));
}

fn connect_entries(app: &Rc<App>, screen: &Vault) {
    screen.on_filter_entries(callback!(app, |app, window| {
        let screen = window.global::<Vault>();
        page::with(app, |page| {
            page.listed = entries_with(&page.draft.item, &screen.get_entry_filter());
            drawing::entries(&screen, page);
        });
    }));
    screen.on_choose_entry(callback!(app, |app, window, place| {
        page::with(app, |page| {
            page.entry = place as usize;
            drawing::all(app, &window.global(), page);
        });
    }));
    screen.on_add_entry(callback!(app, |app, window| {
        change(app, window, |page, screen| {
            let place = vault::add_entry(&mut page.draft.item).ok()?;
            screen.set_entry_filter("".into());
            show_entry(app, screen, page, place);
            let (fields, mut first) = (screen.get_fields(), screen.get_fields().row_data(0)?);
            first.focused = true;
            fields.set_row_data(0, first);
            Some(())
        });
    }));
    screen.on_delete_entry(callback!(app, |app, window| {
        refocus(window);
        let removed = change(app, window, |page, screen| {
            let (place, lore) = (page.entry, page.draft.item.lore_mut()?);
            let entry = (place < lore.len()).then(|| lore.remove(place))?;
            let next = place.min(lore.len().saturating_sub(1));
            show_entry(app, screen, page, next);
            Some((place, entry))
        });
        if let Some((place, entry)) = removed {
            let name = entry_title(&entry).to_owned();
            super::offer_undo(app, window, Deleted::Entry(place, entry.into()), &name);
        }
    }));
}

/// `work` gives `None` if it has changed nothing.
fn change<T>(
    app: &Rc<App>,
    window: &MainWindow,
    work: impl FnOnce(&mut Page, &Vault) -> Option<T>,
) -> Option<T> {
    let outcome = page::with(app, |page| work(page, &window.global()))??;
    saving::edited(app, window);
    Some(outcome)
}

fn set(app: &Rc<App>, window: &MainWindow, place: usize, text: &str) {
    change(app, window, |page, screen| {
        let (name, part) = (
            page.fields.get(place)?.name.clone(),
            drawing::part(screen, page),
        );
        let outcome = (app.library.vault()).set(&mut page.draft.item, part, &name, text);
        match &outcome {
            Ok(()) => page.refusals.remove(&name),
            Err(error) => page.refusals.insert(name, error.to_string()),
        };
        drawing::item(screen, page);
        drawing::entries(screen, page);
        drawing::form(app, screen, page, Some(place));
        outcome.ok()
    });
}

/// A field's text once one of its options has been pressed.
fn picked(input: &Input, pressed: usize) -> Option<String> {
    match input {
        Input::One(options) => Some(options.get(pressed)?.value.clone()),
        Input::Several(options) => {
            let options = options.iter().enumerate();
            let chosen = options.filter(|(place, it)| it.chosen != (*place == pressed));
            Some(Vec::from_iter(chosen.map(|(_, it)| it.value.as_str())).join("\n"))
        }
        _ => None,
    }
}

fn use_picture(app: &Rc<App>, window: &MainWindow, path: PathBuf) {
    let wanted_for = page::open_id(app);
    let work = |_| async move { vault::read_picture(&path).await };
    Vault::attempt(app, window, work, move |app, window, (id, bytes)| {
        refocus(window);
        change(app, window, |page, screen| {
            wanted_for.filter(|item| *item == page.draft.item.id)?;
            screen.set_picture_path("".into());
            page.draft.item.picture = Some(id);
            page.pictures.push(bytes);
            Some(())
        });
    });
}

fn show_entry(app: &App, screen: &Vault, page: &mut Page, place: usize) {
    page.listed = entries_with(&page.draft.item, &screen.get_entry_filter());
    page.entry = place;
    drawing::all(app, screen, page);
}

pub fn put_back(app: &Rc<App>, window: &MainWindow, place: usize, entry: LoreEntry) {
    change(app, window, |page, screen| {
        let lore = page.draft.item.lore_mut()?;
        let place = place.min(lore.len());
        lore.insert(place, entry);
        show_entry(app, screen, page, place);
        Some(())
    });
}

pub fn link(app: &Rc<App>, window: &MainWindow, to: VaultId) {
    change(app, window, |page, _| {
        page.draft.item.links.push(to);
        Some(())
    });
}
