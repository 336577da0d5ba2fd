//! Finding the files of a library's worlds, and copying one to make it the author's own.

use std::path::Path;

use super::EditError;
use super::disk::{Disk, slashed};
use super::document::Step;
use super::files::Files;
use super::section::WORLD;
use crate::problem::Report;
use crate::source::Folder;
use crate::{Contents, Source, World};

#[derive(Clone, Debug)]
pub struct WorldSource {
    pub id: String,
    pub source: Source,
}

/// Every world under a root's `worlds/`, broken or not.
pub fn worlds_in(root: &Source) -> Vec<WorldSource> {
    let Some(parent) = root.child("worlds") else {
        return Vec::new();
    };
    let names = Folder::open(&parent, &Report::default()).map(|folder| folder.list(""));
    let found = |name: &std::path::PathBuf| {
        let source = parent.child(&name.to_string_lossy())?;
        Some(WorldSource {
            id: World::identify(&source),
            source,
        })
    };
    names.iter().flatten().filter_map(found).collect()
}

/// Copies a world into a new folder, from whose name it then takes its id.
pub fn copy_world(source: &Source, to: &Path, name: &str) -> Result<(), EditError> {
    Contents::of(source)?.write_folder(to)?;
    let mut files = Files::new(Disk::open(to)?);
    let file = files.disk.look(|folder| folder.find(WORLD));
    let file = file.map_or_else(|| WORLD.to_owned(), |file| slashed(&file));
    if let Some(document) = files.open(&file).document.clone() {
        let named = document.with(&[Step::key("name")], Some(name.into()))?;
        files.set(&file, Some(named.with(&[Step::key("id")], None)?));
    }
    files.save()
}
