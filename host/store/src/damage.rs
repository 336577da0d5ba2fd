//! Once damage has been met, nothing more is written: it could spread, and a restore would lose it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Mutex;

use crate::backup::{check_sound, reader};
use crate::opening::beside;
use crate::{Result, StoreError};

/// How often this process has met damage. An error does not say in which database, and it may have
/// been a backup's, so this only tells each library to check itself.
static SIGHTINGS: AtomicU64 = AtomicU64::new(0);

pub(crate) fn sighted(cause: &str) -> StoreError {
    SIGHTINGS.fetch_add(1, Ordering::Relaxed);
    StoreError::Damaged(cause.to_owned())
}

enum Condition {
    /// Not in doubt, as of this many sightings.
    Trusted(u64),
    Doubted,
    Damaged(String),
}

pub(crate) struct Guard {
    database: PathBuf,
    /// An empty file that passes the doubt on to the next start.
    marker: PathBuf,
    condition: Mutex<Condition>,
}

impl Guard {
    pub fn new(database: &Path) -> Self {
        let marker = beside(database, "-damaged");
        let condition = match marker.exists() {
            true => Condition::Doubted,
            false => Condition::Trusted(SIGHTINGS.load(Ordering::Relaxed)),
        };
        Self {
            database: database.to_owned(),
            marker,
            condition: Mutex::new(condition),
        }
    }

    /// Fails if the database is damaged. It is read only if there is a reason to doubt it.
    pub async fn allow_writing(&self) -> Result<()> {
        let mut condition = self.condition.lock().await;
        let sightings = SIGHTINGS.load(Ordering::Relaxed);
        match &*condition {
            Condition::Trusted(then) if *then == sightings => return Ok(()),
            Condition::Damaged(cause) => return Err(StoreError::Damaged(cause.clone())),
            Condition::Trusted(_) | Condition::Doubted => {}
        }
        let connection = reader(&self.database);
        let checked = check_sound(&connection).await;
        connection.close().await;
        // A marker that cannot be written or removed changes only when the next check is made.
        match &checked {
            Ok(()) => {
                *condition = Condition::Trusted(sightings);
                let _ = fs::remove_file(&self.marker);
            }
            Err(StoreError::Damaged(cause)) => {
                *condition = Condition::Damaged(cause.clone());
                let _ = fs::write(&self.marker, "");
            }
            Err(_) => {}
        }
        checked
    }

    /// Leaves the marker if a read has met damage and no write has come since.
    pub async fn close(&self) {
        if !self.marker.exists() {
            let _ = self.allow_writing().await;
        }
    }
}
