//! Reading, writing and copying, with errors that name the file.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::BuildError;

/// What a folder holds, in order.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let entries = fs::read_dir(folder).map_err(BuildError::io(folder))?;
    let paths: Result<Vec<_>, _> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(BuildError::io(folder))?;
    paths.sort();
    Ok(paths)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, BuildError> {
    fs::read(path).map_err(BuildError::io(path))
}

pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, BuildError> {
    toml::from_slice(&read(path)?)
        .map_err(|error| BuildError::Invalid(path.to_owned(), error.to_string()))
}

/// Leaves a file that is already right alone, since Cargo and watchers go by its time.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), BuildError> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, contents))
        .map_err(BuildError::io(path))
}

pub(crate) fn remove_folder(folder: &Path) -> Result<(), BuildError> {
    match folder.exists() {
        true => fs::remove_dir_all(folder).map_err(BuildError::io(folder)),
        false => Ok(()),
    }
}

/// Copies a folder and all that it holds.
pub fn copy_folder(from: &Path, to: &Path) -> Result<(), BuildError> {
    fs::create_dir_all(to).map_err(BuildError::io(to))?;
    for path in list(from)? {
        let copy = to.join(path.file_name().unwrap_or_default());
        match path.is_dir() {
            true => copy_folder(&path, &copy)?,
            false => write(&copy, read(&path)?)?,
        }
    }
    Ok(())
}
