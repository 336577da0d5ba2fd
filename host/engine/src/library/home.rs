//! Where a library keeps its files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;
use footlight_link::DeviceId;
use footlight_story::PluginId;

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Home {
    /// The database, any key file, and the player's own `plugins/`, `packs/` and `worlds/`.
    pub data: PathBuf,
    /// What can be made again.
    pub cache: PathBuf,
    /// Whether keys go in the system keyring, where there is one. If not, it is never touched.
    pub keyring: bool,
}

impl Home {
    /// `FOOTLIGHT_HOME`, or else the platform's own folders.
    pub fn locate() -> Result<Self> {
        let keyring = match env::var_os("FOOTLIGHT_KEYS").unwrap_or_default().to_str() {
            Some("" | "keyring") => true,
            Some("file") => false,
            // It is not quoted, since someone may take this for the place to put a key.
            _ => {
                return Err(Error::request(
                    "FOOTLIGHT_KEYS says where keys are kept. Set it to keyring or file.",
                ));
            }
        };
        if let Some(folder) = env::var_os("FOOTLIGHT_HOME").filter(|folder| !folder.is_empty()) {
            let data = std::path::absolute(&folder).map_err(Error::io(&folder))?;
            let cache = data.join("cache");
            return Ok(Self {
                data,
                cache,
                keyring,
            });
        }
        let folders = ProjectDirs::from("", "", "Footlight").ok_or_else(|| {
            Error::request("This user has no home folder. Set FOOTLIGHT_HOME to a folder.")
        })?;
        Ok(Self {
            data: folders.data_dir().to_owned(),
            cache: folders.cache_dir().to_owned(),
            keyring,
        })
    }

    pub(crate) fn create(&self) -> Result<()> {
        create_private(&self.data)?;
        create_private(&self.cache)
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.data.join("library.db")
    }

    /// What imports and restores have taken the place of.
    pub(crate) fn replaced(&self) -> PathBuf {
        self.data.join("replaced")
    }

    pub(crate) fn keys(&self) -> PathBuf {
        self.data.join("keys.json")
    }

    /// This computer's key for sync, and the computers that it is paired with.
    pub(crate) fn devices(&self) -> PathBuf {
        self.data.join("sync.json")
    }

    /// What has come from another computer and is not yet in the library.
    pub(crate) fn inbox(&self, from: DeviceId) -> PathBuf {
        self.cache.join("sync").join(from.to_string())
    }

    /// The built-in model's files.
    pub fn models(&self) -> PathBuf {
        self.data.join("models")
    }

    /// The player's own themes.
    pub fn themes(&self) -> PathBuf {
        self.data.join("themes")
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
    pub(crate) fn plugin_files(&self, id: &PluginId) -> PathBuf {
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
