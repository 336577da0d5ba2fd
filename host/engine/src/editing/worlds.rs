//! The worlds that an author can edit, start, copy and export.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlight_content::editing::{EditError, WorldSource, copy_world, ids_for, worlds_in};
use footlight_content::{Kind, Source, World};

use super::{checked_name, free_ids};
use crate::blocking::blocking;
use crate::{Error, Library, Result, check};

#[derive(Clone, Debug)]
pub struct ListedWorld {
    pub id: String,
    /// Its folder's, if it is broken.
    pub name: String,
    pub is_broken: bool,
    source: Source,
}

impl ListedWorld {
    /// `None` for a world that ships with the app, which can only be copied.
    pub fn folder(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk(folder) => Some(folder),
            _ => None,
        }
    }
}

impl Library {
    /// The author's own worlds, broken ones too, and then the shipped ones that they leave in use.
    pub async fn editable_worlds(&self) -> Vec<ListedWorld> {
        let library = self.clone();
        blocking(move || {
            let mut own = worlds_in(&Source::Disk(library.home().data.clone()));
            let mut shipped = worlds_in(library.bundled());
            shipped.retain(|shipped| own.iter().all(|own| own.id != shipped.id));
            let worlds = library.catalog().worlds();
            let listed = |WorldSource { id, source }| {
                let name = worlds.get(&id).map(|world| world.info.name.clone());
                let folder = source.path().file_name().unwrap_or_default();
                ListedWorld {
                    is_broken: name.is_none(),
                    name: name.unwrap_or_else(|| folder.to_string_lossy().into_owned()),
                    id,
                    source,
                }
            };
            own.append(&mut shipped);
            own.into_iter().map(listed).collect()
        })
        .await
    }

    /// Adds a world to the library, as a copy of another or else as a small starter, and returns
    /// its folder.
    pub async fn add_world(&self, name: &str, copy_of: Option<ListedWorld>) -> Result<PathBuf> {
        let write = move |folder: &Path, name: &str| match copy_of {
            Some(original) => Ok(copy_world(&original.source, folder, name)?),
            None => check::new_world(folder, name),
        };
        self.add_world_with(name, write).await
    }

    /// The same, where `write` fills a folder that is not there yet for a world of that name.
    pub(crate) async fn add_world_with(
        &self,
        name: &str,
        write: impl FnOnce(&Path, &str) -> Result<()> + Send + 'static,
    ) -> Result<PathBuf> {
        let name = checked_name(name, Kind::World)?.to_owned();
        let worlds = self.home().data.join("worlds");
        let ids = free_ids(self.catalog(), Kind::World, ids_for(&name, "world"));
        let folder = blocking(move || {
            fs::create_dir_all(&worlds).map_err(Error::io(&worlds))?;
            let mut folders = ids.map(|id| worlds.join(id));
            let folder = folders
                .find(|folder| folder.symlink_metadata().is_err())
                .unwrap_or_default();
            // Hidden, so that the library sees the world only once it is whole.
            let staging = tempfile::tempdir_in(&worlds).map_err(Error::io(&worlds))?;
            let whole = staging.path().join(folder.file_name().unwrap_or_default());
            write(&whole, &name)?;
            fs::rename(whole, &folder).map_err(Error::io(&folder))?;
            Ok::<_, Error>(folder)
        })
        .await?;
        self.reload_catalog().await?;
        Ok(folder)
    }

    /// The world as it is on disk now. A story that is made from it follows the folder.
    pub async fn world_to_playtest(&self, folder: PathBuf) -> Result<Arc<World>> {
        let library = self.clone();
        blocking(move || library.open_world(&folder)).await
    }

    /// Packs a world as a zip: at `to`, or else in the library's `exports/`.
    pub async fn export_world(&self, folder: &Path, to: Option<PathBuf>) -> Result<PathBuf> {
        let exports = self.home().data.join("exports");
        let usual = move || {
            fs::create_dir_all(&exports)
                .map_err(Error::io(&exports))
                .map(|()| exports)
        };
        let to = match to {
            Some(to) => to,
            None => blocking(usual).await?,
        };
        Ok(self.pack_world(folder, Some(&to)).await?.path)
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::request(error.to_string())
    }
}
