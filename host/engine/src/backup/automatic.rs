//! When a backup is made unasked.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::archive::{Holding, unless_gone};
use super::{Backups, Occasion, Schema, Written};
use crate::blocking::blocking;
use crate::{Error, Library, Result};

/// Between looks at whether one is due, and so also between starting and the first.
const PAUSE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);
/// A library of more bytes than this is backed up daily, and a smaller one hourly.
const LARGE: u64 = 256 << 20;
/// Up to this many bytes, a backup is not worth noticing as Footlight ends.
const QUICK: u64 = 16 << 20;

impl Backups {
    pub fn are_automatic(&self) -> bool {
        !self.switch().exists()
    }

    /// The choice is a file, so that no restore changes it.
    pub fn set_automatic(&self, on: bool) -> Result<()> {
        let switch = self.switch();
        let set = match on {
            true => unless_gone(fs::remove_file(&switch)),
            false => self.0.create().map(|()| fs::write(&switch, ""))?,
        };
        set.map_err(Error::io(switch))
    }

    /// Makes an automatic backup if they are on, the last is old enough and anything has changed.
    pub async fn write_if_due(&self) -> Result<Option<Written>> {
        self.write_if_due_within(u64::MAX).await
    }

    /// The same as Footlight ends, so that short visits are backed up too, unless it would be slow.
    pub async fn write_on_leaving(&self) -> Result<Option<Written>> {
        self.write_if_due_within(QUICK).await
    }

    async fn write_if_due_within(&self, largest: u64) -> Result<Option<Written>> {
        let written = async {
            let backups = self.clone();
            let Some(state) = blocking(move || backups.due(largest)).await? else {
                return Ok(None);
            };
            let written = self.shelve(Occasion::Automatic, &Schema::current()).await?;
            fs::write(self.last_state(), state).map_err(Error::io(self.last_state()))?;
            Ok(Some(written))
        };
        written.await.map_err(|cause: Error| {
            Error::request(format!(
                "No automatic backup was made, and the earlier ones stay. {cause}"
            ))
        })
    }

    /// If a backup is due, a hash of the sizes and times of the library's files.
    fn due(&self, largest: u64) -> Result<Option<String>> {
        let last = fs::metadata(self.last_state()).and_then(|it| it.modified());
        let age = last.ok().and_then(|time| time.elapsed().ok());
        let age = age.unwrap_or(Duration::MAX);
        if age < HOUR || !self.are_automatic() {
            return Ok(None);
        }
        let holding = Holding::of(&self.0.data)?;
        let size = holding.size(&self.0.data);
        if size > largest || size > LARGE && age < 24 * HOUR {
            return Ok(None);
        }
        // An empty log comes and goes with each opening.
        let log = Some(self.0.data.join("library.db-wal"));
        let log = log.filter(|log| fs::metadata(log).is_ok_and(|it| it.len() > 0));
        let files = holding.files.into_iter().map(|(_, path)| path);
        let mut state = blake3::Hasher::new();
        for path in files.chain([self.0.database()]).chain(log) {
            let seen = fs::metadata(&path).map(|it| (it.len(), it.modified().ok()));
            state.update(format!("{path:?} {:?}\n", seen.ok()).as_bytes());
        }
        let state = state.finalize().to_string();
        let is_same = fs::read_to_string(self.last_state()).is_ok_and(|last| last == state);
        Ok((!is_same || self.list()?.is_empty()).then_some(state))
    }

    fn switch(&self) -> PathBuf {
        self.0.data.join("no-automatic-backups")
    }

    fn last_state(&self) -> PathBuf {
        self.folder().join(".last")
    }
}

impl Library {
    /// Makes automatic backups until the library is closed, and tells of any that fails.
    pub async fn keep_backups(self, tell: impl Fn(Error)) {
        let mut pause = PAUSE;
        loop {
            tokio::time::sleep(pause).await;
            if self.store().is_closed() {
                return;
            }
            let written = self.home().backups().write_if_due().await;
            pause = written.map_err(&tell).map_or(HOUR, |_| PAUSE);
        }
    }
}
