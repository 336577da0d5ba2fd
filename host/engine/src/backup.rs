//! Backups of the whole library, restoring one, and what to do about a database that will not open.

mod archive;
mod automatic;
mod opening;
mod restore;
mod shelf;
mod swap;
mod trouble;
mod trust;
mod unpack;

use std::fs;
use std::path::{Path, PathBuf};

pub use footlight_store::Schema;
pub(crate) use opening::{Lock, Presence, open_store};
pub use restore::{Restored, Trust};
pub use shelf::{Backup, Occasion};
use tempfile::TempDir;
pub use trouble::Trouble;
pub use unpack::is_backup;

use crate::blocking::blocking;
use crate::{Error, Home, Result, size_in_words};

const DATABASE: &str = "library.db";
/// What a backup holds besides the database.
const FOLDERS: [&str; 6] = [
    "worlds",
    "packs",
    "plugins",
    "prompts",
    "themes",
    "plugin-files",
];
/// Starts the name of what a killed process may leave behind.
pub(crate) const UNFINISHED: &str = ".unfinished-";
/// Bytes that are left free on a disk, so that turns can still be saved.
const HEADROOM: u64 = 64 << 20;

/// One library's backups. It needs no open library, since that may be what is wrong.
#[derive(Clone)]
pub struct Backups(Home);

/// A backup that has just been made.
#[derive(Debug)]
pub struct Written {
    pub path: PathBuf,
    pub bytes: u64,
    /// What was left out.
    pub warnings: Vec<String>,
}

impl Written {
    pub fn summary(&self) -> String {
        let (path, size) = (self.path.display(), size_in_words(self.bytes));
        format!("Backed up the library to {path} ({size}).")
    }
}

impl Home {
    pub fn backups(&self) -> Backups {
        Backups(self.clone())
    }

    /// A private folder on the library's own disk. One that a kill leaves is swept later.
    pub(crate) fn scratch(&self) -> Result<TempDir> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(UNFINISHED).tempdir_in(&self.data);
        folder.map_err(Error::io(&self.data))
    }
}

impl Backups {
    /// Writes the library as it is at this moment. The file appears only once it is whole.
    pub async fn write(&self, to: &Path) -> Result<Written> {
        let to = std::path::absolute(to).map_err(Error::io(to))?;
        let (backups, path) = (self.clone(), to.clone());
        blocking(move || backups.check_destination(&path)).await?;
        self.pack(&self.0.data, &to, &Schema::current()).await
    }

    fn check_destination(&self, to: &Path) -> Result<()> {
        let refuse = |why| Err(Error::request(format!("{} {why}", to.display())));
        let folder = to.parent().and_then(|folder| folder.canonicalize().ok());
        let (Some(folder), Some(name), false) = (folder, to.file_name(), to.is_dir()) else {
            return refuse("cannot be written. Give a file's name, in a folder that exists.");
        };
        let data = &self.0.data;
        let is_held = |held| {
            data.join(held)
                .canonicalize()
                .is_ok_and(|it| folder.starts_with(it))
        };
        let is_beside = data.canonicalize().is_ok_and(|data| data == folder);
        let is_database = is_beside && name.to_string_lossy().starts_with(DATABASE);
        if is_database || FOLDERS.into_iter().any(is_held) {
            return refuse("is part of the library. Put the backup somewhere else.");
        }
        let is_vacant = fs::metadata(to).map_or(true, |it| it.is_file() && it.len() == 0);
        match is_vacant || self.identify(to).is_ok() {
            true => Ok(()),
            false => refuse("exists and is not a backup, so it stays. Choose another name."),
        }
    }
}

fn check_room(folder: &Path, bytes: u64) -> Result<()> {
    let free = fs4::available_space(folder).map_err(Error::io(folder))?;
    let needed = bytes.saturating_add(HEADROOM);
    match needed <= free {
        true => Ok(()),
        false => Err(Error::request(format!(
            "The disk that holds {} is too full: this needs {}, and {} is free. Make room on it.",
            folder.display(),
            size_in_words(needed),
            size_in_words(free)
        ))),
    }
}

/// Makes a folder's names last through a power cut. Windows cannot open a folder as a file.
fn sync_folder(folder: &Path) -> std::io::Result<()> {
    match cfg!(unix) {
        true => fs::File::open(folder)?.sync_all(),
        false => Ok(()),
    }
}
