//! Keys in the system's keyring: Keychain, Credential Manager or the Secret Service.

use std::path::PathBuf;

use keyring::Entry;
use keyring::Error::NoEntry;

use crate::{Error, Home, Result};

const SERVICE: &str = "Footlight";

/// One library's entries.
pub struct Keyring {
    library: PathBuf,
}

impl Keyring {
    /// `None` if the library uses none, or this computer has none. One that fails is an error.
    pub fn of(home: &Home) -> Result<Option<Self>> {
        if !home.keyring {
            return Ok(None);
        }
        match Entry::store_status() {
            Ok(()) => Ok(Some(Self {
                library: home.data.canonicalize().map_err(Error::io(&home.data))?,
            })),
            Err(error) if is_absent(error) => Ok(None),
            Err(error) => Err(failed(error)),
        }
    }

    pub fn get(&self, address: &str) -> Result<Option<String>> {
        match self.entry(address)?.get_password() {
            Err(NoEntry) => Ok(None),
            key => key.map(Some).map_err(|error| failed(&error)),
        }
    }

    pub fn set(&self, address: &str, key: &str) -> Result<()> {
        let saved = self.entry(address)?.set_password(key);
        saved.map_err(|error| failed(&error))
    }

    pub fn remove(&self, address: &str) -> Result<()> {
        match self.entry(address)?.delete_credential() {
            Ok(()) | Err(NoEntry) => Ok(()),
            Err(error) => Err(failed(&error)),
        }
    }

    fn entry(&self, address: &str) -> Result<Entry> {
        let account = format!("{address} in {}", self.library.display());
        Entry::new(SERVICE, &account).map_err(|error| failed(&error))
    }
}

fn failed(error: &keyring::Error) -> Error {
    let (trouble, fix) = match error {
        keyring::Error::NoStorageAccess(_) => ("is locked, or has not been set up", "Unlock it"),
        _ => ("failed", "Check that it is running, restart Footlight"),
    };
    Error::request(format!(
        "The system keyring {trouble} ({error}). {fix} and try again, or set FOOTLIGHT_KEYS=file \
         to keep keys in a private file."
    ))
}

/// Whether there is no session bus, or nothing on it offers the Secret Service.
#[cfg(all(unix, not(target_os = "macos")))]
fn is_absent(error: &keyring::Error) -> bool {
    use secret_service::Error::{Unavailable, Zbus};
    let keyring::Error::PlatformFailure(cause) = error else {
        return false;
    };
    match cause.downcast_ref() {
        Some(Unavailable) => true,
        Some(Zbus(zbus::Error::Connection(cause, _))) => {
            cause.kind() == std::io::ErrorKind::NotFound
        }
        Some(Zbus(zbus::Error::MethodError(name, ..))) => {
            name.as_str() == "org.freedesktop.DBus.Error.ServiceUnknown"
        }
        _ => false,
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn is_absent(_: &keyring::Error) -> bool {
    false
}
