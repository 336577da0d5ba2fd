//! The library's own `backups/` folder: what is in it, adding to it, and which backups give way.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::archive::is_gone;
use super::opening::{Lock, sweep};
use super::{Backups, Schema, Written};
use crate::blocking::blocking;
use crate::{Error, Result};

/// In UTC.
pub const STAMP: &str = "%Y-%m-%d-%H%M%S";
const EXTENSION: &str = ".footlight-backup";
/// This many of the newest stay, of those that are automatic and of those before migrations.
const NEWEST: usize = 3;
/// So does the last automatic one of this many days on which there was any.
const DAYS: usize = 7;
/// Past this many bytes of either kind, only the `FEWEST` newest stay.
const BUDGET: u64 = 2 << 30;
const FEWEST: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Automatic,
    Migration,
    /// It is never deleted.
    Kept,
}

impl Occasion {
    pub fn name(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Migration => "before-update",
            Self::Kept => "kept",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    pub made: Timestamp,
    pub occasion: Occasion,
    pub bytes: u64,
}

impl Backup {
    pub fn when(&self) -> String {
        time_in_words(self.made)
    }

    fn of(entry: &fs::DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let (stamp, occasion) = name.strip_suffix(EXTENSION)?.split_once('_')?;
        let made = TimeZone::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?);
        let occasions = [Occasion::Automatic, Occasion::Migration, Occasion::Kept];
        Some(Self {
            path: entry.path(),
            made: made.ok()?,
            occasion: occasions.into_iter().find(|it| it.name() == occasion)?,
            bytes: entry.metadata().ok()?.len(),
        })
    }
}

impl Backups {
    pub fn folder(&self) -> PathBuf {
        self.0.data.join("backups")
    }

    /// The newest first, as their names give them.
    pub fn list(&self) -> Result<Vec<Backup>> {
        let entries = match fs::read_dir(self.folder()) {
            Err(error) if is_gone(&error) => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(self.folder()))?,
        };
        let mut all = Vec::from_iter(entries.flatten().filter_map(|entry| Backup::of(&entry)));
        all.sort_by_key(|backup| std::cmp::Reverse(backup.made));
        Ok(all)
    }

    /// The newest that this version can restore and that matches its checksums. It reads it whole.
    pub async fn newest_sound(&self) -> Result<Option<Backup>> {
        let backups = self.clone();
        blocking(move || backups.find_sound()).await
    }

    fn find_sound(&self) -> Result<Option<Backup>> {
        let is_sound = |it: &Backup| {
            self.read(&it.path)
                .and_then(|mut it| it.unpack(None))
                .is_ok()
        };
        Ok(self.list()?.into_iter().find(is_sound))
    }

    /// Adds a backup to the folder that no later one pushes out.
    pub async fn write_kept(&self) -> Result<Written> {
        self.shelve(Occasion::Kept, &Schema::current()).await
    }

    /// Saves the newest sound backup from being pushed out by those of an empty library.
    pub(super) fn keep_newest(&self) -> Result<()> {
        let Some(Backup { path, made, .. }) = self.find_sound()? else {
            return Ok(());
        };
        fs::rename(&path, self.path(made, Occasion::Kept)).map_err(Error::io(path))
    }

    pub(super) fn lock_shelf(&self) -> Result<Lock> {
        fs::create_dir_all(self.folder()).map_err(Error::io(self.folder()))?;
        Lock::exclusive(&self.folder().join(".lock"))
    }

    /// Older backups give way only once the new one is whole and its database has proved sound.
    pub(super) async fn shelve(&self, occasion: Occasion, schema: &Schema) -> Result<Written> {
        let backups = self.clone();
        let (lock, earlier) = blocking(move || {
            let lock = backups.lock_shelf()?;
            sweep(&backups.folder());
            backups.list().map(|earlier| (lock, earlier))
        })
        .await?;
        // It must sort first even if the clock has been put back.
        let second = SignedDuration::from_secs(1);
        let after = earlier
            .first()
            .and_then(|it| it.made.checked_add(second).ok());
        let path = self.path(Timestamp::now().max(after.unwrap_or_default()), occasion);
        let written = self.pack(&self.0.data, &path, schema).await?;
        let backups = self.clone();
        blocking(move || {
            let _lock = lock;
            backups.rotate(occasion).map(|()| written)
        })
        .await
    }

    fn rotate(&self, occasion: Occasion) -> Result<()> {
        let mut all = self.list()?;
        all.retain(|it| it.occasion == occasion && occasion != Occasion::Kept);
        let digest = |it: &Backup| self.read(&it.path).ok().map(|it| it.checksum.blake3);
        let mut surplus = Vec::new();
        if let [new, last, ..] = &all[..]
            && digest(new).is_some_and(|new| Some(new) == digest(last))
        {
            surplus.push(all.remove(1));
        }
        let (mut days, mut bytes) = (HashSet::new(), 0);
        for (place, backup) in all.into_iter().enumerate() {
            let ends_day = days.insert(TimeZone::UTC.to_datetime(backup.made).date());
            let is_daily = occasion == Occasion::Automatic && ends_day && days.len() <= DAYS;
            let fits = bytes + backup.bytes <= BUDGET;
            match place < FEWEST || fits && (place < NEWEST || is_daily) {
                true => bytes += backup.bytes,
                false => surplus.push(backup),
            }
        }
        let remove = |it: Backup| fs::remove_file(&it.path).map_err(Error::io(it.path));
        surplus.into_iter().try_for_each(remove)
    }

    fn path(&self, made: Timestamp, occasion: Occasion) -> PathBuf {
        let name = format!("{}_{}{EXTENSION}", made.strftime(STAMP), occasion.name());
        self.folder().join(name)
    }
}

pub fn time_in_words(time: Timestamp) -> String {
    time.strftime("%-d %B %Y, %H:%M UTC").to_string()
}
