//! A scenario and what it links to, as a folder for the world editor.

use std::path::{Path, PathBuf};
use std::{fs, io};

use footlight_content::World;
use serde_json::{Value, json};

use crate::{Error, Library, NewStory, Result};

/// Adds it to the library's worlds, and returns its folder.
pub(super) async fn write(library: &Library, story: NewStory) -> Result<PathBuf> {
    let name = story.world.info.name.clone();
    let write = move |folder: &Path, _: &str| {
        write_files(folder, &story.world, &story.pack).map_err(Error::io(folder))
    };
    library.add_world_with(&name, write).await
}

fn write_files(folder: &Path, world: &World, pack: &str) -> io::Result<()> {
    let openings = world.openings.iter();
    let openings = openings.map(|it| json!({ "title": it.title, "text": it.text }));
    let about = json!({
        "name": world.info.name,
        "summary": world.info.summary,
        "pluginPolicy": { "preset": pack },
        "openings": Vec::from_iter(openings),
    });
    let characters = world.characters.iter().map(|member| {
        let sheet = &member.sheet;
        without_blanks(json!({
            "name": sheet.name,
            "playable": member.playable,
            "aliases": sheet.aliases,
            "title": sheet.title,
            "description": sheet.description,
            "voice": sheet.voice,
            "secret": sheet.secret,
        }))
    });
    let lore = world.lore.iter().filter(|entry| entry.activation.enabled);
    let lore = lore.map(|entry| {
        without_blanks(json!({
            "title": crate::vault::entry_title(entry),
            "keys": entry.activation.keys,
            "content": entry.content,
            "hidden": entry.hidden,
            "secret": entry.secret,
        }))
    });
    for (file, value) in [
        ("world.yaml", without_blanks(about)),
        ("characters/characters.yaml", characters.collect()),
        ("data/lorebook.yaml", lore.collect()),
    ] {
        let path = folder.join(file);
        fs::create_dir_all(path.with_file_name(""))?;
        if !is_blank(&value) {
            let yaml = serde_saphyr::to_string(&value).map_err(io::Error::other)?;
            fs::write(path, yaml)?;
        }
    }
    let setting = Vec::from_iter(world.info.setting.iter().map(|it| it.text.as_str()));
    let text = format!("# {}\n\n{}\n", world.info.name, setting.join("\n\n"));
    fs::write(folder.join("WORLD.md"), text)
}

fn without_blanks(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, value| !is_blank(value));
    }
    value
}

fn is_blank(value: &Value) -> bool {
    [json!(""), json!([]), json!(false)].contains(value)
}
