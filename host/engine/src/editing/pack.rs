//! Saving a story's plugins, settings and seat as a pack in the library.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use footlight_content::editing::{differences, ids_for, pack_text};
use footlight_content::{Choices, Composition, Kind, Mode, WorldInfo, compose};
use footlight_story::{Seat, fold_name};

use super::{checked_name, free_ids};
use crate::blocking::blocking;
use crate::story::Story;
use crate::{Error, Library, NewStory, Result};

/// Displays as what to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedPack {
    pub id: String,
    pub path: PathBuf,
    /// How the story's own world keeps the pack from giving the same composition there.
    pub caveat: Option<String>,
}

impl fmt::Display for SavedPack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Saved the pack {}. The file to share is {}",
            self.id,
            self.path.display()
        )?;
        self.caveat
            .iter()
            .try_for_each(|caveat| write!(f, "\n{caveat}"))
    }
}

/// Handles `/save-pack`, and returns what to tell the player.
pub(crate) async fn save_pack(library: &Library, story: &Story, name: &str) -> Result<String> {
    let authored = &story.authored;
    let seat = authored.seating.seat;
    let saved = save(library, name, &authored.composition, seat, &authored.world).await?;
    Ok(saved.to_string())
}

impl Library {
    /// Saves what a story would start with as a new pack.
    pub async fn save_pack(&self, story: &NewStory, name: &str) -> Result<SavedPack> {
        let composition = self.preview(story)?;
        save(
            self,
            name,
            &composition,
            self.seat_of(story),
            &story.world.info,
        )
        .await
    }
}

async fn save(
    library: &Library,
    name: &str,
    composition: &Composition,
    seat: Seat,
    world: &WorldInfo,
) -> Result<SavedPack> {
    let name = checked_name(name, Kind::Pack)?;
    let catalog = library.catalog();
    if let Some(pack) = catalog
        .packs
        .values()
        .find(|pack| fold_name(&pack.name) == fold_name(name))
    {
        return Err(Error::request(format!(
            "There is already a pack called {}. Choose another name.",
            pack.name
        )));
    }
    let folder = library.home().data.join("packs");
    let text = pack_text(name, composition, seat).map_err(Error::io(&folder))?;
    let ids = free_ids(catalog, Kind::Pack, ids_for(name, "pack"));
    let (id, path) =
        blocking(move || write_new(&folder, ids, &text).map_err(Error::io(&folder))).await?;
    library.reload_catalog().await?;

    let catalog = library.catalog();
    let pack = catalog.pack(&id)?;
    let again = compose(&catalog, &pack, world, &Choices::default(), Mode::Saved)?;
    let overruled = differences(composition, &again);
    let caveat = if !world.allows_pack(&id) {
        Some(format!(
            "{} allows only the packs that it lists, so use this one in other worlds.",
            world.name
        ))
    } else if overruled.is_empty() {
        None
    } else {
        Some(format!(
            "A world outranks a pack, so {} will keep its own choices for: {}.",
            world.name,
            overruled.join(", ")
        ))
    };
    Ok(SavedPack { id, path, caveat })
}

/// Writes under the first id that has no file.
fn write_new(
    folder: &Path,
    ids: impl Iterator<Item = String>,
    text: &str,
) -> io::Result<(String, PathBuf)> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    for id in ids {
        let path = folder.join(format!("{id}.yaml"));
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok((id, path)),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
            Err(failed) => return Err(failed.error),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
