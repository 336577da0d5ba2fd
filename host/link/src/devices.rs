//! This computer's key and settings for sync, and the computers that it is paired with.
//!
//! They are in a file of their own, so that restoring a backup neither copies the key to another
//! computer nor brings a revoked device back.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::identity::Identity;
use crate::{Address, DeviceId, LinkError, Result, USUAL_PORT};

const STAGING: &str = "sync.json.new";
const LOCK: &str = "lock";

/// Characters in a computer's name.
pub(crate) const NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub id: DeviceId,
    pub name: String,
    /// Where it was last known to share.
    pub address: Address,
    /// Milliseconds since 1970.
    pub synced_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What other computers call this one.
    pub name: String,
    /// Where it listens when it shares.
    pub listen: SocketAddr,
    /// Whether the window shares while it is open.
    pub shares: bool,
    pub devices: Vec<Device>,
}

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    settings: Settings,
    key: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: tidy_name(&sysinfo::System::host_name().unwrap_or_default()),
            listen: (Ipv4Addr::UNSPECIFIED, USUAL_PORT).into(),
            shares: false,
            devices: Vec::new(),
        }
    }
}

impl Settings {
    pub fn device(&self, id: DeviceId) -> Option<&Device> {
        self.devices.iter().find(|device| device.id == id)
    }
}

/// A name that is safe to show, whoever chose it.
pub(crate) fn tidy_name(name: &str) -> String {
    let name = String::from_iter(name.chars().filter(|c| !c.is_control()).take(NAME));
    match name.trim() {
        "" => "Computer".to_owned(),
        name => name.to_owned(),
    }
}

#[derive(Clone)]
pub struct Devices {
    pub(crate) file: PathBuf,
}

impl Devices {
    pub fn new(file: PathBuf) -> Self {
        Self { file }
    }

    pub async fn settings(&self) -> Result<Settings> {
        Ok(self.with_file(read_between_changes).await?.settings)
    }

    pub async fn rename(&self, name: &str) -> Result<()> {
        let name = name.trim().to_owned();
        if tidy_name(&name) != name {
            return Err(LinkError::Name);
        }
        self.change(|saved| saved.settings.name = name).await
    }

    pub async fn set_listen(&self, listen: SocketAddr) -> Result<()> {
        self.change(move |it| it.settings.listen = listen).await
    }

    pub async fn set_shares(&self, shares: bool) -> Result<()> {
        self.change(move |it| it.settings.shares = shares).await
    }

    pub async fn revoke(&self, id: DeviceId) -> Result<()> {
        self.change(move |saved| saved.settings.devices.retain(|device| device.id != id))
            .await
    }

    pub async fn set_address(&self, id: DeviceId, address: Address) -> Result<()> {
        self.update(id, |device| device.address = address).await
    }

    pub async fn mark_synced(&self, id: DeviceId) -> Result<()> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.update(id, move |it| it.synced_at = Some(now.as_millis() as i64))
            .await
    }

    /// A device that has been revoked meanwhile stays so.
    pub(crate) async fn update(
        &self,
        id: DeviceId,
        change: impl FnOnce(&mut Device) + Send + 'static,
    ) -> Result<()> {
        self.change(move |saved| {
            if let Some(device) = saved.settings.devices.iter_mut().find(|it| it.id == id) {
                change(device);
            }
        })
        .await
    }

    pub(crate) async fn add(&self, device: Device) -> Result<()> {
        self.change(|saved| {
            saved.settings.devices.retain(|old| old.id != device.id);
            saved.settings.devices.push(device);
        })
        .await
    }

    /// The key is made when it is first needed.
    pub(crate) async fn identity(&self) -> Result<Identity> {
        if let Some(key) = self.with_file(read_between_changes).await?.key {
            return Identity::read(&key);
        }
        let fresh = Identity::generate()?;
        let key = self.change(|saved| saved.key.get_or_insert(fresh).clone());
        Identity::read(&key.await?)
    }

    async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Saved) -> T + Send + 'static,
    ) -> Result<T> {
        self.with_file(|path| {
            let lock = File::create(path.with_extension(LOCK))?;
            lock.lock()?;
            let mut saved = read(path)?;
            let outcome = change(&mut saved);
            // Only its owner can read a temporary file, and the rename is atomic. The name is
            // always the same, so that what a crash leaves of it goes with the next change.
            _ = fs::remove_file(path.with_file_name(STAGING));
            let mut file = tempfile::Builder::new()
                .prefix(STAGING)
                .rand_bytes(0)
                .tempfile_in(path.with_file_name(""))?;
            file.write_all(&serde_json::to_vec_pretty(&saved)?)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(outcome)
        })
        .await
    }

    async fn with_file<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
    ) -> Result<T> {
        let file = self.file.clone();
        let done = tokio::task::spawn_blocking(move || work(&file)).await;
        let done = done.unwrap_or_else(|stopped| Err(stopped.into()));
        done.map_err(|cause| LinkError::File {
            path: self.file.clone(),
            cause,
        })
    }
}

/// Windows may refuse to replace a file that is being read.
fn read_between_changes(path: &Path) -> io::Result<Saved> {
    // There is no lock file before the first change.
    let lock = File::open(path.with_extension(LOCK)).ok();
    if let Some(lock) = &lock {
        lock.lock_shared()?;
    }
    read(path)
}

fn read(path: &Path) -> io::Result<Saved> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Saved::default()),
        // serde's message could quote the key.
        bytes => serde_json::from_slice(&bytes?)
            .map_err(|_| io::Error::other("it is damaged; delete it and pair again")),
    }
}
