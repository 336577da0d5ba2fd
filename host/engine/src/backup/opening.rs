//! What comes before a library is open: locks, tidying after a kill, and a backup before migrating.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use footlight_store::{Opening, Store, StoreError};

use super::{Occasion, Schema, UNFINISHED, swap};
use crate::blocking::blocking;
use crate::{Error, Home, Result};

/// A lock on a file. It is released outright, since a child that is being spawned shares the file.
pub struct Lock(File);

impl Lock {
    pub fn exclusive(path: &Path) -> Result<Self> {
        let locked = lock_file(path).and_then(|file| file.lock().map(|()| Self(file)));
        locked.map_err(Error::io(path))
    }

    /// Changes the file's date, for those who watch it.
    pub fn touch(&self) -> std::io::Result<()> {
        self.0.set_modified(std::time::SystemTime::now())
    }

    fn release(&self) {
        // Closing the file releases it too.
        let _ = self.0.unlock();
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.release();
    }
}

/// It is not truncated, which Windows refuses while another process has it locked.
fn lock_file(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path)
}

/// Shared by all who have the library open.
pub struct Presence(Lock);

impl Presence {
    pub fn leave(&self) {
        self.0.release();
    }

    /// Only whoever holds the door may ask, so that nobody comes in meanwhile.
    fn is_alone(&self) -> std::io::Result<bool> {
        let file = &self.0.0;
        self.leave();
        let is_alone = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Error(error)) => return Err(error),
        };
        // Windows adds a lock to one that is held, where Unix converts it.
        self.leave();
        file.lock_shared().map(|()| is_alone)
    }
}

/// Held by one process at a time, while it opens the library or replaces its files.
pub struct Door {
    home: Home,
    _lock: Lock,
}

impl Door {
    pub fn lock(home: &Home) -> Result<Self> {
        let lock = Lock::exclusive(&home.data.join("library.lock")).map_err(|cause| {
            Error::request(format!(
                "The library cannot be opened, even to read it, unless its folder can be written. \
                 Allow that, or copy the folder and set FOOTLIGHT_HOME to the copy. {cause}"
            ))
        });
        let door = Self {
            _lock: lock?,
            home: home.clone(),
        };
        swap::finish(home).map(|_| door)
    }

    pub fn enter(&self) -> Result<Presence> {
        let path = self.home.data.join("open.lock");
        let presence = Presence(Lock(lock_file(&path).map_err(Error::io(&path))?));
        if presence.is_alone().map_err(Error::io(path))? {
            sweep(&self.home.data);
        }
        Ok(presence)
    }

    pub fn check_alone(&self, presence: &Presence) -> Result<()> {
        match presence.is_alone().map_err(Error::io(&self.home.data))? {
            true => Ok(()),
            false => Err(Error::request(
                "The library is open in another window or terminal, so nothing was changed. Close \
                 Footlight there and try again.",
            )),
        }
    }
}

pub async fn open_store(home: &Home, schema: &Schema) -> Result<(Store, Presence)> {
    let (backups, database) = (home.backups(), home.database());
    let home = home.clone();
    let (_door, presence) = blocking(move || {
        home.create()?;
        let door = Door::lock(&home)?;
        let presence = door.enter()?;
        if matches!(home.database().try_exists(), Ok(false)) && !home.backups().list()?.is_empty() {
            let cause = "it is missing, though there are backups of it";
            return Err(StoreError::Damaged(cause.to_owned()).into());
        }
        Ok::<_, Error>((door, presence))
    })
    .await?;
    let opening = Opening::begin(&database, schema).await?;
    if opening.will_migrate()
        && let Err(error) = backups.shelve(Occasion::Migration, schema).await
    {
        opening.abandon().await;
        return Err(match error {
            Error::Store(StoreError::Damaged(_)) => error,
            cause => Error::request(format!(
                "This Footlight must update the library, and backs it up first. That failed, so \
                 the library is as it was. {cause}"
            )),
        });
    }
    Ok((opening.finish().await?, presence))
}

/// Deletes what killed imports, backups and restores left. What cannot go now goes another time.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let name = name.to_string_lossy();
        if name.starts_with(UNFINISHED) || name.starts_with("import-") && is_spool(&path) {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}

/// A spool's files are named by their hashes, unlike those in a folder that the player put there.
fn is_spool(folder: &Path) -> bool {
    let is_hash =
        |entry: fs::DirEntry| blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok();
    fs::read_dir(folder).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(is_hash)))
}
