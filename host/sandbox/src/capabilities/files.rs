//! The plugin's own folder, which cap-std keeps it inside.

use std::io::{self, ErrorKind, Read, Write};

use cap_std::fs::{Dir, OpenOptions};

use super::Guest;
use crate::FileUse;
use crate::bindings::footlight::plugin::files::{FileInfo, Host};
use crate::contract::{Error, Result};

const FILE_BYTES: u64 = 16 << 20;
const FOLDER_BYTES: u64 = 256 << 20;
const FILES: usize = 1_000;
const NAME_BYTES: usize = 200;
/// The host's own two files, by names that no plugin can give.
const LOCK: &str = ".lock";
const DRAFT: &str = ".draft";

/// One name that means the same on every platform, and is never a path.
fn is_name(name: &str) -> bool {
    (1..=NAME_BYTES).contains(&name.len())
        && name.trim_matches(['.', ' ']) == name
        && !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("its folder could not be used: {error}"))
    }
}

impl Guest {
    /// The work counts against the clock, or a plugin could keep the disk busy without end.
    async fn in_folder<T: Send + 'static>(
        &mut self,
        purpose: FileUse,
        name: Option<String>,
        work: impl FnOnce(&Dir, &str) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.require(self.permissions.files, || "files: true".to_owned())?;
        let folder = self.host.own_folder(purpose)?;
        if let Some(name) = name.as_ref().filter(|name| !is_name(name)) {
            return Err(self.deny(format!(
                "{:?} is not a file of its own folder. Use a plain name such as notes.txt",
                &name[..name.floor_char_boundary(NAME_BYTES)]
            )));
        }
        let work = tokio::task::spawn_blocking(move || {
            std::fs::create_dir_all(&folder)?;
            let folder = Dir::open_ambient_dir(folder, cap_std::ambient_authority())?;
            work(&folder, &name.unwrap_or_default())
        });
        work.await.map_err(io::Error::from)?
    }
}

impl Host for Guest {
    async fn read(&mut self, name: String) -> Result<Option<Vec<u8>>> {
        self.in_folder(FileUse::Read, Some(name), read).await
    }

    async fn write(&mut self, name: String, contents: Vec<u8>) -> Result<()> {
        let write = move |folder: &Dir, name: &str| write(folder, name, &contents);
        self.in_folder(FileUse::Change, Some(name), write).await
    }

    async fn remove(&mut self, name: String) -> Result<()> {
        self.in_folder(FileUse::Change, Some(name), remove).await
    }

    async fn all(&mut self) -> Result<Vec<FileInfo>> {
        self.in_folder(FileUse::Read, None, |folder, _| list(folder))
            .await
    }
}

fn if_present<T>(outcome: io::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

fn fits_a_file(bytes: usize) -> Result<()> {
    match bytes as u64 <= FILE_BYTES {
        true => Ok(()),
        false => Err(Error::Limit(format!(
            "a file can hold at most {} MiB",
            FILE_BYTES >> 20
        ))),
    }
}

fn read(folder: &Dir, name: &str) -> Result<Option<Vec<u8>>> {
    // A link is no file of the plugin's, and opening a pipe would never end.
    if !if_present(folder.symlink_metadata(name))?.is_some_and(|found| found.is_file()) {
        return Ok(None);
    }
    let Some(file) = if_present(folder.open(name))? else {
        return Ok(None);
    };
    let mut contents = Vec::new();
    fits_a_file(file.take(FILE_BYTES + 1).read_to_end(&mut contents)?)?;
    Ok(Some(contents))
}

fn write(folder: &Dir, name: &str, contents: &[u8]) -> Result<()> {
    fits_a_file(contents.len())?;
    // Calls overlap, even from two processes, and each would otherwise see room for itself.
    let lock = folder.open_with(LOCK, OpenOptions::new().write(true).create(true))?;
    let lock = lock.into_std();
    lock.lock()?;

    let mut others = list(folder)?;
    others.retain(|file| file.name != name);
    let used: u64 = others.iter().map(|file| file.size).sum();
    if others.len() >= FILES || used + contents.len() as u64 > FOLDER_BYTES {
        return Err(Error::Limit(format!(
            "its folder can hold at most {FILES} files and {} MiB",
            FOLDER_BYTES >> 20
        )));
    }
    let mut draft = folder.create(DRAFT)?;
    draft.write_all(contents)?;
    draft.sync_all()?;
    Ok(folder.rename(DRAFT, folder, name)?)
}

fn remove(folder: &Dir, name: &str) -> Result<()> {
    if_present(folder.remove_file(name)).map(drop)
}

fn list(folder: &Dir) -> Result<Vec<FileInfo>> {
    let mut files = Vec::new();
    for entry in folder.entries()? {
        let entry = entry?;
        if let Ok(name) = entry.file_name().into_string()
            && is_name(&name)
            && let Some(found) = if_present(entry.metadata())?
            && found.is_file()
        {
            let size = found.len();
            files.push(FileInfo { name, size });
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
