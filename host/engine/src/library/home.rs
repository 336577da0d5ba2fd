//! Where a library keeps its files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;
use footlight_story::PluginId;

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Home {
    /// The database, the keys, and the player's own `plugins/`, `packs/` and `worlds/`.
    pub data: PathBuf,
    /// What can be made again.
    pub cache: PathBuf,
}

impl Home {
    /// `FOOTLIGHT_HOME`, or else the platform's own folders.
    pub fn locate() -> Result<Self> {
        if let Some(folder) = env::var_os("FOOTLIGHT_HOME").filter(|folder| !folder.is_empty()) {
            let data = std::path::absolute(&folder).map_err(Error::io(&folder))?;
            let cache = data.join("cache");
            return Ok(Self { data, cache });
        }
        let folders = ProjectDirs::from("", "", "Footlight").ok_or_else(|| {
            Error::request("This user has no home folder. Set FOOTLIGHT_HOME to a folder.")
        })?;
        Ok(Self {
            data: folders.data_dir().to_owned(),
            cache: folders.cache_dir().to_owned(),
        })
    }

    pub(crate) fn create(&self) -> Result<()> {
        create_private(&self.data)?;
        create_private(&self.cache)
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.data.join("library.db")
    }

    pub(crate) fn keys(&self) -> PathBuf {
        self.data.join("keys.json")
    }

    pub(crate) fn plugin(&self, id: &PluginId) -> PathBuf {
        self.data.join("plugins").join(id.as_str())
    }

    pub(crate) fn plugins_lock(&self) -> PathBuf {
        self.data.join("plugins").join(".lock")
    }

    pub(crate) fn removed_plugin(&self, id: &PluginId) -> PathBuf {
        self.data.join("removed-plugins").join(id.as_str())
    }

    /// What a plugin with the file permission may reach.
    pub fn plugin_files(&self, id: &PluginId) -> PathBuf {
        self.data.join("plugin-files").join(id.as_str())
    }

    pub(crate) fn component_cache(&self) -> PathBuf {
        self.cache.join("components")
    }
}

/// Stories are private. On Windows a user's folders already are.
fn create_private(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(Error::io(folder))
}
