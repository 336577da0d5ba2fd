//! Keys in a file that only its owner can read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::backup::UNFINISHED;
use crate::{Error, Home, Result};

pub struct KeyFile<'a>(pub &'a Home);

impl KeyFile<'_> {
    pub fn get(&self, address: &str) -> Result<Option<String>> {
        Ok(self.read()?.remove(address))
    }

    pub fn set(&self, address: &str, key: &str) -> Result<()> {
        let mut keys = self.read()?;
        keys.insert(address.to_owned(), key.to_owned());
        self.write(&keys)
    }

    pub fn remove(&self, address: &str) -> Result<()> {
        let mut keys = self.read()?;
        keys.remove(address).map_or(Ok(()), |_| self.write(&keys))
    }

    fn read(&self) -> Result<BTreeMap<String, String>> {
        let keys = match std::fs::read(self.0.keys()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            // serde's message could quote a key.
            read => read.and_then(|bytes| {
                serde_json::from_slice(&bytes).map_err(|_| {
                    io::Error::other("it is damaged; delete it and enter the key again")
                })
            }),
        };
        keys.map_err(Error::io(self.0.keys()))
    }

    fn write(&self, keys: &BTreeMap<String, String>) -> Result<()> {
        let save = || {
            // Only its owner can read a temporary file, and the rename is atomic.
            let mut file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &self.0.data)?;
            file.write_all(&serde_json::to_vec_pretty(keys)?)?;
            file.as_file().sync_all()?;
            file.persist(self.0.keys())?;
            Ok(())
        };
        save().map_err(Error::io(self.0.keys()))
    }
}
