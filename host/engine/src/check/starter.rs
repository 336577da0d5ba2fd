//! The small world that an author starts from.

use std::path::Path;
use std::{fs, io};

use footlight_content::{Schema, is_folder_name};
use footlight_story::{clip_name, is_valid_name};

use crate::{Error, Result};

macro_rules! files {
    ($($path:literal),+) => { [$(($path, include_str!(concat!("../../starter/", $path)))),+] };
}

const FILES: [(&str, &str); 8] = files!(
    "world.yaml",
    "WORLD.md",
    "characters/characters.yaml",
    "data/lorebook.yaml",
    "data/places.yaml",
    "data/items.yaml",
    "data/quests.yaml",
    "data/stats.yaml"
);
/// The line of `world.yaml` that takes the world's name.
const NAME_LINE: &str = "name: Starter";

/// Writes a playable world into a folder that is absent or empty. The folder's name is its id.
pub fn new_world(folder: &Path, name: &str) -> Result<()> {
    let name = clip_name(name).filter(|name| is_valid_name(name));
    let name = name.ok_or_else(|| Error::request("Give the world a name, on one line."))?;
    let shown = folder.display();
    if folder
        .file_name()
        .is_some_and(|own| !is_folder_name(&own.to_string_lossy()))
    {
        return Err(Error::request(format!(
            "A world's folder cannot be called {shown} on every system. Use letters, digits, spaces and hyphens."
        )));
    }
    let is_empty = || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty() {
        return Err(Error::request(format!(
            "{shown} already exists, and was left as it is. Choose another name."
        )));
    }
    // In JSON's quotes any name is one YAML value.
    let name_line = format!("name: {}", serde_json::Value::from(name));
    let write = || {
        for (path, text) in FILES {
            let path = folder.join(path);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, text.replacen(NAME_LINE, &name_line, 1))?;
        }
        write_schemas(folder)
    };
    write().map_err(Error::io(folder))
}

/// What the first line of each of the starter's files refers to.
pub(crate) fn write_schemas(world: &Path) -> io::Result<()> {
    let mut schemas = Schema::WORLD.into_iter();
    schemas.try_for_each(|schema| schema.write_beside(world))
}
