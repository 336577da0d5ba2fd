//! What a player writes, in the pieces that each have a revision of their own.

use std::collections::BTreeMap;

use footlight_store::{Authored, AuthoredRecord, StoreError, Writings};
use footlight_story::vault::VaultItem;
use footlight_story::{RemovedLore, TurnId, VaultId, clip_name};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::archive::{records, wire};
use crate::world_copy::{Basis, Originals, WorldCopy};
use crate::{Error, Result, vault};

/// These change together, and mean nothing apart.
const WORLD: [&str; 3] = [WorldCopy::KIND, Basis::KIND, Originals::KIND];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(pub Uuid);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Title,
    World,
    Checkpoints(TurnId),
    /// A kind and an id.
    Authored(String, String),
    Item(VaultId),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Title(String),
    World {
        parts: Vec<wire::Record>,
        cover: Option<String>,
    },
    /// The names on one turn.
    Checkpoints(TurnId, Vec<String>),
    Authored(wire::Record),
    Item(VaultItem),
}

impl Digest {
    /// The order of an object's fields makes no difference.
    pub fn of(value: &impl Serialize) -> Self {
        let mut value = serde_json::json!(value);
        value.sort_all_objects();
        let hash = blake3::hash(value.to_string().as_bytes());
        Self(Uuid::from_bytes(std::array::from_fn(|at| {
            hash.as_bytes()[at]
        })))
    }
}

impl Key {
    /// Such a record is a list of deletions, so it travels only with a story that is new.
    pub fn stays(&self) -> bool {
        matches!(self, Self::Authored(kind, _) if kind == RemovedLore::KIND)
    }

    /// A name may have to change to be free, so a change to it is never sent back.
    pub fn is_taken_once(&self) -> bool {
        self.stays() || matches!(self, Self::Checkpoints(_))
    }

    fn of(record: &AuthoredRecord) -> Self {
        match record.key() {
            (kind, _) if WORLD.contains(&kind) => Self::World,
            (kind, id) => Self::Authored(kind.to_owned(), id.to_owned()),
        }
    }
}

impl Record {
    /// All of a story's, in the order in which they were first written.
    pub fn of_story(writings: Writings) -> Result<Vec<(Key, Self)>> {
        let (mut all, mut parts) = (vec![(Key::Title, Self::Title(writings.title))], Vec::new());
        for record in &records::for_export(writings.authored)? {
            let body = wire::Record::try_from(record).map_err(StoreError::from)?;
            match Key::of(record) {
                Key::World => parts.push(body),
                key => all.push((key, Self::Authored(body))),
            }
        }
        parts.sort_by(|a, b| a.kind.cmp(&b.kind));
        let cover = writings.cover;
        all.push((Key::World, Self::World { parts, cover }));

        let mut names = BTreeMap::<_, Vec<_>>::new();
        for mark in writings.checkpoints {
            names.entry(mark.turn).or_default().push(mark.name);
        }
        let named = |(turn, names)| (Key::Checkpoints(turn), Self::Checkpoints(turn, names));
        all.extend(names.into_iter().map(named));
        Ok(all)
    }

    /// Reads one from outside as an import would, and returns it as it will be stored.
    pub fn checked(mut self, key: &Key) -> Result<Self> {
        let authored = self.authored()?;
        let is_asked_for = match (&mut self, key) {
            (Self::Title(title), Key::Title) => {
                let clean = clip_name(&title.replace(char::is_control, " "));
                *title = clean.unwrap_or_else(|| "Untitled".to_owned());
                true
            }
            (Self::Item(item), Key::Item(id)) => {
                vault::tidy(item)?;
                item.id == *id
            }
            (Self::Checkpoints(turn, _), Key::Checkpoints(wanted)) => turn == wanted,
            (Self::World { .. }, Key::World) | (Self::Authored(_), Key::Authored(..)) => {
                authored.iter().all(|record| Key::of(record) == *key)
            }
            _ => false,
        };
        if !is_asked_for {
            return Err(Error::request(
                "A record is not the one that was asked for.",
            ));
        }
        let parts = match &mut self {
            Self::World { parts, .. } => &mut parts[..],
            Self::Authored(part) => std::slice::from_mut(part),
            _ => &mut [],
        };
        for (part, record) in parts.iter_mut().zip(&authored) {
            *part = record.try_into().map_err(StoreError::from)?;
        }
        Ok(self)
    }

    /// The rows that it is among a story's authored records.
    pub fn authored(&self) -> Result<Vec<AuthoredRecord>> {
        let parts = match self {
            Self::World { parts, .. } => &parts[..],
            Self::Authored(part) => std::slice::from_ref(part),
            _ => &[],
        };
        let read = |wire::Record { kind, body }: &wire::Record| {
            let wrong = |why| Error::request(format!("Its record of the kind {kind:.40?} {why}."));
            match records::portable(kind, body.clone()) {
                Ok(Some(record)) => Ok(record),
                Ok(None) => Err(wrong("is not one that travels".to_owned())),
                Err(StoreError::Unreadable(cause)) => Err(wrong(format!("is wrong: {cause}"))),
                Err(other) => Err(other.into()),
            }
        };
        parts.iter().map(read).collect()
    }
}
