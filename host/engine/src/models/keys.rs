//! API keys, by the address that each belongs to.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use footlight_models::ApiKey;

use super::Models;
use crate::{Error, Result};

/// Its methods block.
pub(super) struct Keys {
    folder: PathBuf,
    file: PathBuf,
}

impl Models<'_> {
    pub(super) fn keys(self) -> Keys {
        Keys {
            folder: self.0.home().data.clone(),
            file: self.0.home().keys(),
        }
    }
}

impl Keys {
    pub fn get(&self, address: &str) -> Result<Option<ApiKey>> {
        Ok(self
            .read()?
            .get(address)
            .map(|key| ApiKey::new(key))
            .transpose()?)
    }

    pub fn set(&self, address: &str, key: &ApiKey) -> Result<()> {
        let mut keys = self.read()?;
        keys.insert(address.to_owned(), key.expose().to_owned());
        self.write(&keys)
    }

    pub fn remove(&self, address: &str) -> Result<()> {
        let mut keys = self.read()?;
        keys.remove(address);
        self.write(&keys)
    }

    fn read(&self) -> Result<BTreeMap<String, String>> {
        let keys = match std::fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            // serde's message could quote a key.
            read => read.and_then(|bytes| {
                serde_json::from_slice(&bytes).map_err(|_| {
                    io::Error::other("it is damaged; delete it and enter the key again")
                })
            }),
        };
        keys.map_err(Error::io(&self.file))
    }

    fn write(&self, keys: &BTreeMap<String, String>) -> Result<()> {
        let save = || {
            // Only its owner can read a temporary file, and the rename is atomic.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec_pretty(keys)?)?;
            file.as_file().sync_all()?;
            file.persist(&self.file)?;
            Ok(())
        };
        save().map_err(Error::io(&self.file))
    }
}
