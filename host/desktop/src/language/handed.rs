//! Labels that the engine and plugins hand over in English, looked up as they are shown.
//! One without a translation stays as it is.

use std::rc::Weak;
use std::sync::Arc;

use footlight_engine::content::{Catalog, Plugin};
use slint::SharedString;

use super::{APP, spoken};

/// A label that the engine words.
pub fn fixed(label: &str) -> SharedString {
    or(in_engine(label), label)
}

/// What a player is asked to approve, in which no plugin's catalogue has a say.
pub fn for_approval(label: &str) -> SharedString {
    let translated = spoken().and_then(|spoken| {
        let engine = &spoken.engine;
        engine.look_up_with(label, &|text| engine.look_up(text))
    });
    or(translated, label)
}

/// A label of a plugin that need not be installed.
pub fn of_package(plugin: &Plugin, label: &str) -> SharedString {
    or(in_plugin(plugin, label), label)
}

/// A label of the installed plugin with this id.
pub fn of_plugin(id: &str, label: &str) -> SharedString {
    or(installed(id).and_then(|it| in_plugin(&it, label)), label)
}

/// The title of a card or row of the installed plugin with this id.
pub fn title_of_plugin(id: &str, title: &str) -> SharedString {
    let translated = || {
        installed(id)?
            .phrasebooks
            .titles(spoken()?.tag)?
            .look_up(title)
    };
    or(translated(), title)
}

/// A pack's name or summary.
pub fn of_pack(label: &str) -> SharedString {
    or(in_packs(label), label)
}

/// A label that does not say whose it is, such as a badge or the name of background work.
pub fn of_any(label: &str) -> SharedString {
    or(in_engine(label).or_else(|| in_any_plugin(label)), label)
}

fn or(translated: Option<String>, label: &str) -> SharedString {
    translated.as_deref().unwrap_or(label).into()
}

/// The engine's labels hold its other labels, the names of packs, and plugins' labels.
fn in_engine(label: &str) -> Option<String> {
    let engine = &spoken()?.engine;
    let name = |name: &str| match plugins(&*catalog()?).find(|it| it.manifest.name == name) {
        Some(plugin) => in_plugin(plugin, name),
        None => in_packs(name),
    };
    let inner = |text: &str| {
        name(text)
            .or_else(|| engine.look_up(text))
            .or_else(|| in_any_plugin(text))
    };
    engine.look_up_with(label, &inner).or_else(|| name(label))
}

fn in_plugin(plugin: &Plugin, label: &str) -> Option<String> {
    plugin.phrasebooks.labels(spoken()?.tag)?.look_up(label)
}

fn in_any_plugin(label: &str) -> Option<String> {
    let catalog = catalog()?;
    let mut enabled = catalog.plugins.values();
    enabled.find_map(|plugin| in_plugin(plugin, label))
}

fn in_packs(label: &str) -> Option<String> {
    let (catalog, tag) = (catalog()?, spoken()?.tag);
    let mut folders = catalog.pack_phrasebooks.iter().rev();
    folders.find_map(|books| books.labels(tag)?.look_up(label))
}

fn installed(id: &str) -> Option<Arc<Plugin>> {
    let catalog = catalog()?;
    let found = plugins(&catalog).find(|plugin| plugin.manifest.id.as_str() == id);
    found.cloned()
}

fn plugins(catalog: &Catalog) -> impl Iterator<Item = &Arc<Plugin>> {
    catalog.plugins.values().chain(catalog.disabled.values())
}

/// `None` in English, which looks nothing up.
fn catalog() -> Option<Arc<Catalog>> {
    spoken()?;
    Some(APP.with_borrow(Weak::upgrade)?.library.catalog())
}
