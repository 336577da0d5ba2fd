//! Worlds in Covel's layouts.

mod content;
mod files;
mod languages;
mod selection;

use footlight_content::{Problems, World};

use crate::library::Library;

/// `more` starts on line 4.
fn covel(more: &str) -> Library {
    let library = Library::new();
    library.world(&format!("schemaVersion: \"1.0\"\n{more}"));
    library
}

fn notes(library: &Library, world: &World) -> String {
    let shown = library.shown(Problems(world.notes.clone()));
    let causes = shown.lines().filter(|line| !line.starts_with("  Fix: "));
    Vec::from_iter(causes)
        .join("\n")
        .replace("worlds/harbour/", "")
}

/// Each entry on a line, with what calls it up.
fn lore(world: &World) -> String {
    let lines = world.lore.iter().map(|entry| {
        let when = match entry.activation.constant {
            true => "always".to_owned(),
            false => entry.activation.keys.join(", "),
        };
        let secret = if entry.secret { ", secret" } else { "" };
        format!("{} ({when}{secret}) {}", entry.id, entry.content)
    });
    Vec::from_iter(lines).join("\n")
}
