//! Exporting the open item, in the vault's dialog.

use std::path::Path;
use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::content::export::LoreFormat;
use footlight_engine::export::extensions;
use footlight_engine::typed_path;
use footlight_engine::vault::VaultKind;
use footlight_screens::{MainWindow, Vault};
use slint::ComponentHandle;

use super::{page, saving};
use crate::app::{App, callback, when_picked};
use crate::attempts::Attempts;
use crate::files;
use crate::rows::strings;

struct Format {
    label: String,
    extension: &'static str,
    lore: Option<LoreFormat>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Vault>();
    screen.on_choose_format(callback!(app, |app, window, place| {
        let screen = window.global::<Vault>();
        if let Some(format) = formats(app).get(place as usize) {
            let path = typed_path(&screen.get_answer());
            show_path(&screen, &path.with_extension(format.extension));
            screen.set_option(place);
        }
    }));
    screen.on_browse_export(callback!(app, |app, window| {
        let path = typed_path(&window.global::<Vault>().get_answer());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let picking = files::picker(window).set_file_name(name).save_file();
        when_picked(app, picking, |app, window, picked| {
            if let Some(path) = picked {
                show_path(&window.global(), &path);
                // The picker has asked about replacing a file.
                write(app, window, true);
            }
        });
    }));
}

fn formats(app: &App) -> Vec<Format> {
    let Some(kind) = page::with(app, |page| page.draft.item.kind()) else {
        return Vec::new();
    };
    let own = extensions(kind).iter().filter(|it| **it != "yml");
    let own = own.map(|extension| Format {
        label: extension.to_uppercase(),
        extension,
        lore: None,
    });
    let tavern = (kind == VaultKind::Lorebook).then(|| Format {
        label: "SillyTavern".to_owned(),
        extension: "json",
        lore: Some(LoreFormat::SillyTavern),
    });
    own.chain(tavern).collect()
}

fn show_path(screen: &Vault, path: &Path) {
    screen.set_answer(slint::format!("{}", path.display()));
}

pub fn prepare(app: &App, window: &MainWindow) {
    let (screen, formats) = (window.global::<Vault>(), formats(app));
    screen.set_formats(strings(formats.iter().map(|format| &format.label)));
    screen.set_option(0);
    let name = files::file_name(&screen.get_item().name, &tr::tr!("Item"));
    let path = std::env::home_dir().unwrap_or_default().join(name);
    if let Some(first) = formats.first() {
        show_path(&screen, &path.with_added_extension(first.extension));
    }
}

pub fn write(app: &Rc<App>, window: &MainWindow, replace: bool) {
    let screen = window.global::<Vault>();
    let path = typed_path(&screen.get_answer());
    let formats = formats(app);
    let lore = formats
        .get(screen.get_option() as usize)
        .and_then(|it| it.lore);
    let Some(id) = page::open_id(app) else { return };
    let work = move |library: Library| async move {
        let name = path.display().to_string();
        if !replace && path.exists() {
            return Ok(Err(name));
        }
        let exported = library.vault().export(id, &path, lore).await?;
        Ok(Ok([vec![name], exported.warnings].concat().join("\n")))
    };
    saving::once_saved(app, window, |app, window| {
        Vault::attempt(app, window, work, |_, window, outcome| match outcome {
            Ok(account) => window.global::<Vault>().set_outcome(account.into()),
            Err(existing) => window.global::<Vault>().set_clash(existing.into()),
        });
    });
}
