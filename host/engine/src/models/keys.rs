//! API keys, by the address that each belongs to: in the system keyring, or else in a private file.

mod file;
mod system;

use std::fmt;
use std::path::PathBuf;

use file::KeyFile;
use footlight_models::{ApiKey, Connection};
use system::Keyring;
use url::Url;

use super::{ModelSettings, Models};
use crate::blocking::blocking;
use crate::{Error, Home, Result};

/// The one part of a query that servers are known to need, and that is no secret.
const PUBLIC_PARAMETER: &str = "api-version";

#[derive(Clone, Debug, PartialEq)]
pub enum KeyPlace {
    Keyring,
    File(PathBuf),
}

impl fmt::Display for KeyPlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keyring => formatter.write_str("the system keyring"),
            Self::File(path) => write!(formatter, "{}, which only you can read", path.display()),
        }
    }
}

/// Its methods block, for as long as the player takes to unlock the keyring.
pub(super) struct Keys(Home);

impl Models<'_> {
    /// Where a key would go if it were saved now. The keyring is not unlocked for this.
    pub async fn key_place(self) -> Result<KeyPlace> {
        let home = self.0.home().clone();
        blocking(move || {
            let keyring = Keyring::of(&home)?;
            Ok(keyring.map_or(KeyPlace::File(home.keys()), |_| KeyPlace::Keyring))
        })
        .await
    }

    pub(super) fn keys(self) -> Keys {
        Keys(self.0.home().clone())
    }
}

impl Keys {
    /// A key that was saved. One in the file is the newer, since saving to the keyring clears it.
    pub fn get(&self, address: &str) -> Result<ApiKey> {
        let missing = |place| {
            let address = Connection::at(address).shown_address();
            Error::request(format!(
                "The key that was saved for {address} is {place}. Enter it again in Settings, or \
                 with `footlight model key`."
            ))
        };
        let key = match KeyFile(&self.0).get(address)? {
            Some(key) => key,
            None => Keyring::of(&self.0)?
                .ok_or_else(|| missing("not in the library's folder, and this run has no keyring"))?
                .get(address)?
                .ok_or_else(|| missing("not in the system keyring"))?,
        };
        Ok(ApiKey::new(&key)?)
    }

    pub fn set(&self, address: &str, key: &ApiKey) -> Result<()> {
        let Some(keyring) = Keyring::of(&self.0)? else {
            return KeyFile(&self.0).set(address, key.expose());
        };
        keyring.set(address, key.expose())?;
        KeyFile(&self.0).remove(address)
    }

    pub fn remove(&self, address: &str) -> Result<()> {
        if let Some(keyring) = Keyring::of(&self.0)? {
            keyring.remove(address)?;
        }
        KeyFile(&self.0).remove(address)
    }
}

impl ModelSettings {
    /// Checks a connection that is to be saved. Its address goes in the database, so it may hold no
    /// key. One that is there already passes, or nothing else could be changed.
    pub fn check_for_saving(&self, connection: &Connection) -> Result<()> {
        connection.check()?;
        let mut saved = self.connections.values();
        if saved.any(|it| it.key_address() == connection.key_address()) {
            return Ok(());
        }
        if connection.has_key_in_path() {
            return Err(Error::request(
                "Part of that address looks like a key, so it is not saved. Take it out, and give \
                 the API key separately. If the server needs it there, set FOOTLIGHT_BASE_URL.",
            ));
        }
        let is_public = |url: Url| {
            url.fragment().is_none() && url.query_pairs().all(|(name, _)| name == PUBLIC_PARAMETER)
        };
        match Url::parse(connection.address.trim()).is_ok_and(is_public) {
            true => Ok(()),
            false => Err(Error::request(format!(
                "What follows ? or # in an address could be a key, so it is not saved, except for \
                 {PUBLIC_PARAMETER}. Take it off, and give the API key separately."
            ))),
        }
    }
}
