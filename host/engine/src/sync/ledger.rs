//! The revisions of a shelf's records, which tell whose version of each is the later one.
//!
//! A record gets a new revision when sync finds that it has changed, so editing knows nothing of
//! this. Revisions are hashes, so two computers that make the same change make the same revision.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::record::{Digest, Key, Record};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub revision: Digest,
    pub content: Digest,
    /// Its parent, or both where two were joined, and all that they came from.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    ancestors: BTreeSet<Digest>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Entry>", into = "Vec<Entry>")]
pub struct Entries(BTreeMap<Key, Entry>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub key: Key,
    pub version: Version,
    /// `None` once it has been removed here. It stays in the ledger so that it is not taken again.
    pub held: Option<Held>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Rival>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// Among its shelf's records.
    pub place: usize,
    /// For an item of the vault, its revision there and its time of change, when it was last read.
    pub seen: (i64, i64),
}

/// Another computer's version of a record that has changed here too.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rival {
    /// That computer's name.
    pub from: String,
    pub version: Version,
    pub record: Record,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// It comes after the one here.
    Take,
    KeepBoth,
}

impl Version {
    fn after(parents: &[&Self], content: Digest) -> Self {
        let revisions = BTreeSet::from_iter(parents.iter().map(|parent| parent.revision));
        let earlier = parents.iter().flat_map(|parent| &parent.ancestors);
        Self {
            revision: Digest::of(&(&revisions, content)),
            content,
            ancestors: revisions.iter().chain(earlier).copied().collect(),
        }
    }

    fn includes(&self, other: &Self) -> bool {
        self.revision == other.revision || self.ancestors.contains(&other.revision)
    }
}

impl Entry {
    fn new(key: Key, version: Version) -> Self {
        Self {
            key,
            version,
            held: None,
            rivals: Vec::new(),
        }
    }

    /// A rival goes once a version has taken it into account.
    fn move_to(&mut self, version: Version) {
        self.rivals.retain(|it| !version.includes(&it.version));
        self.version = version;
    }

    /// The record is to be `content` from now on, on every computer that has either version.
    pub fn join(&mut self, other: &Version, content: Digest) {
        self.move_to(Version::after(&[&self.version, other], content));
    }
}

impl Entries {
    pub fn get(&self, key: &Key) -> Option<&Entry> {
        self.0.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.0.values_mut()
    }

    /// Notes all that the shelf holds now.
    pub fn take_stock(&mut self, records: Vec<(Key, Digest, (i64, i64))>) {
        self.iter_mut().for_each(|entry| entry.held = None);
        for (place, (key, content, seen)) in records.into_iter().enumerate() {
            let first = |key: &Key| Entry::new(key.clone(), Version::after(&[], content));
            let entry = self.0.entry(key).or_insert_with_key(first);
            if entry.version.content != content {
                entry.version = Version::after(&[&entry.version], content);
            }
            entry.held = Some(Held { place, seen });
        }
    }

    /// Two ledgers with the same digest have nothing to give each other.
    pub fn digest(&self) -> Digest {
        let travelling = self.iter().filter(|entry| !entry.key.stays());
        let revision = |it: &Entry| (!it.key.is_taken_once()).then_some(it.version.revision);
        Digest::of(&Vec::from_iter(
            travelling.map(|it| (&it.key, revision(it))),
        ))
    }

    /// The versions of what the shelf holds, in its order.
    pub fn offer(&self) -> Vec<(Key, Version)> {
        let mut held = Vec::from_iter(self.iter().filter_map(|it| Some((it.held?.place, it))));
        held.sort_by_key(|(place, _)| *place);
        let offered = |(_, entry): (_, &Entry)| (entry.key.clone(), entry.version.clone());
        held.into_iter().map(offered).collect()
    }

    /// `None` if the other computer's record is not needed.
    pub fn weigh(&mut self, key: &Key, theirs: &Version) -> Option<Verdict> {
        let Some(own) = self.0.get_mut(key) else {
            return Some(Verdict::Take);
        };
        if key.is_taken_once() || own.version.includes(theirs) {
            return None;
        }
        let is_waiting = own.rivals.iter().any(|it| it.version.includes(theirs));
        let is_same = own.version.content == theirs.content;
        match (theirs.includes(&own.version), is_same) {
            (true, true) => own.move_to(theirs.clone()),
            (false, true) => own.join(theirs, theirs.content),
            (false, false) if is_waiting => {}
            (false, false) if own.held.is_some() => return Some(Verdict::KeepBoth),
            (_, false) => return Some(Verdict::Take),
        }
        None
    }

    pub fn adopt(&mut self, key: Key, mut version: Version, record: &Record) {
        // As it reads here, so that tidying it on arrival is not taken for an edit.
        version.content = Digest::of(record);
        let first = |key: &Key| Entry::new(key.clone(), version.clone());
        let entry = self.0.entry(key).or_insert_with_key(first);
        entry.move_to(version);
    }

    pub fn add_rival(&mut self, key: &Key, rival: Rival) {
        if let Some(Entry { rivals, .. }) = self.0.get_mut(key) {
            rivals.retain(|earlier| !rival.version.includes(&earlier.version));
            rivals.push(rival);
        }
    }
}

impl From<Vec<Entry>> for Entries {
    fn from(entries: Vec<Entry>) -> Self {
        Self(entries.into_iter().map(|it| (it.key.clone(), it)).collect())
    }
}

impl From<Entries> for Vec<Entry> {
    fn from(entries: Entries) -> Self {
        entries.0.into_values().collect()
    }
}
