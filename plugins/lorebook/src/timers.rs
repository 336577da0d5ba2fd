//! Stickiness and cooldowns. They are play state, so they follow undo and retry.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use footlight_sdk::lore::{self, Kind, LoreEntry};
use footlight_sdk::text::StableHasher;
use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::veil::Veil;

const KEY: &str = "timers";

/// Lengths of the story, counted with the action that is being answered.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub start: u32,
    /// The first at which the entry no longer stays.
    pub stays_until: u32,
    /// The first at which it can be called up again.
    pub barred_until: u32,
    /// Of the match that started it.
    #[serde(default, skip_serializing_if = "Veil::is_empty")]
    pub veil: Veil,
    /// Of the entry as it was then.
    hash: u64,
}

pub struct Timers {
    now: u32,
    running: BTreeMap<String, Timer>,
    stored: BTreeMap<String, Timer>,
}

impl Timers {
    /// The timers that still run, and the entries that they keep in.
    pub fn load(now: u32) -> Result<(Self, Vec<LoreEntry>)> {
        let stored: BTreeMap<String, Timer> = data::get(KEY)?.unwrap_or_default();
        let live = stored
            .iter()
            .filter(|(_, timer)| timer.start < now && now < timer.barred_until);
        let ids: Vec<String> = live.map(|(id, _)| id.clone()).collect();
        let (mut running, mut staying) = (BTreeMap::new(), Vec::new());
        for ids in ids.chunks(500) {
            for entry in lore::get(ids)? {
                let timer = &stored[&entry.id];
                if timer.hash == hash(&entry) {
                    running.insert(entry.id.clone(), timer.clone());
                    staying.extend((now < timer.stays_until).then_some(entry));
                }
            }
        }
        let timers = Self {
            now,
            running,
            stored,
        };
        Ok((timers, staying))
    }

    pub fn keeping(&self, entry: &LoreEntry) -> Option<&Timer> {
        let timer = self.running.get(&entry.id);
        timer.filter(|timer| self.now < timer.stays_until)
    }

    pub fn barring(&self, entry: &LoreEntry) -> Option<&Timer> {
        let timer = self.running.get(&entry.id);
        timer.filter(|timer| self.now >= timer.stays_until)
    }

    /// Starts an entry's timer, unless it is running. Only one that the story itself brought up
    /// stays by its kind.
    pub fn start(&mut self, entry: &LoreEntry, from_story: bool, veil: &Veil) {
        let by_kind = if from_story { lingering(entry.kind) } else { 0 };
        let stays_until = self
            .now
            .saturating_add(entry.activation.sticky.unwrap_or(by_kind));
        let barred_until = stays_until.saturating_add(entry.activation.cooldown);
        if barred_until > self.now {
            self.running
                .entry(entry.id.clone())
                .or_insert_with(|| Timer {
                    start: self.now,
                    stays_until,
                    barred_until,
                    veil: veil.clone(),
                    hash: hash(entry),
                });
        }
    }

    pub fn keep(&self) -> Result<()> {
        match self.running == self.stored {
            true => Ok(()),
            false => data::set(KEY, &self.running),
        }
    }
}

/// The positions that an entry of a kind stays for, counting the one at which it was called up.
fn lingering(kind: Kind) -> u32 {
    let further = match kind {
        Kind::Other => return 0,
        Kind::Concept => 5,
        Kind::Faction => 4,
        Kind::Character | Kind::Place => 3,
        Kind::Event | Kind::Item => 2,
    };
    further + 1
}

/// Changes with any edit. Being revealed is no edit.
fn hash(entry: &LoreEntry) -> u64 {
    let mut hash = StableHasher::default();
    (&entry.title, &entry.aliases, &entry.content, &entry.hidden).hash(&mut hash);
    (
        entry.kind as u8,
        entry.position as u8,
        entry.depth,
        entry.order,
    )
        .hash(&mut hash);
    format!("{:?}", entry.activation).hash(&mut hash);
    hash.finish()
}
