//! Exchanging the library's files for others. One rename commits to it, and whoever next opens the
//! library finishes what a kill interrupted, so nobody sees a mix.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;

use super::archive::unless_gone;
use super::shelf::STAMP;
use super::{DATABASE, FOLDERS, sync_folder};
use crate::{Error, Home, Result};

/// Holds `NEW` and `OLD` while an exchange is under way.
const RESTORING: &str = ".restoring";
pub const NEW: &str = "new";
const OLD: &str = "old";
/// These belong to one database file, and would ruin another.
const LOGS: [&str; 3] = ["library.db-wal", "library.db-shm", "library.db-journal"];

/// Returns where the replaced files are, if there were any.
pub fn commit(home: &Home, scratch: TempDir) -> Result<Option<PathBuf>> {
    let commit = || {
        if LOGS
            .iter()
            .any(|log| scratch.path().join(NEW).join(log).exists())
        {
            return Err(io::Error::other(
                "the new database did not close; try again",
            ));
        }
        sync_folder(&scratch.path().join(NEW))?;
        sync_folder(scratch.path())?;
        fs::rename(scratch.path(), home.data.join(RESTORING))?;
        sync_folder(&home.data)
    };
    commit().map_err(Error::io(&home.data))?;
    finish(home)
}

pub fn finish(home: &Home) -> Result<Option<PathBuf>> {
    let restoring = home.data.join(RESTORING);
    match restoring.exists() {
        true => exchange(home, &restoring).map_err(|cause| {
            Error::request(format!(
                "The restore in {} could not be finished: {cause}. Nothing is lost. Check the \
                 folder's permissions and the free space, and start Footlight again.",
                restoring.display()
            ))
        }),
        false => Ok(None),
    }
}

/// Any step can be repeated: while a name is still in `new`, what has it in the library is old.
fn exchange(home: &Home, restoring: &Path) -> io::Result<Option<PathBuf>> {
    let (new, old) = (restoring.join(NEW), restoring.join(OLD));
    fs::create_dir_all(&old)?;
    let names = FOLDERS.into_iter().chain([DATABASE]);
    for name in names.filter(|name| new.join(name).exists()) {
        let logs = LOGS.into_iter().filter(|_| name == DATABASE);
        for name in logs.chain([name]) {
            unless_gone(fs::rename(home.data.join(name), old.join(name)))?;
        }
        sync_folder(&old)?;
        sync_folder(&home.data)?;
        fs::rename(new.join(name), home.data.join(name))?;
    }
    sync_folder(&home.data)?;
    let kept = fs::read_dir(&old)?.next().map(|_| free_name(home));
    if let Some(kept) = &kept {
        fs::create_dir_all(home.replaced())?;
        fs::rename(&old, kept)?;
        sync_folder(&home.replaced())?;
    }
    fs::remove_dir_all(restoring)?;
    Ok(kept)
}

fn free_name(home: &Home) -> PathBuf {
    let mut time = Timestamp::now();
    loop {
        let folder = home
            .replaced()
            .join(format!("library-{}", time.strftime(STAMP)));
        if !folder.exists() {
            return folder;
        }
        time += SignedDuration::from_secs(1);
    }
}
