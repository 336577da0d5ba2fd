//! Records that two computers have both changed, and the player's choice between their versions.

use footlight_store::{Authored as _, Pictures, StoreError};
use footlight_story::{CharacterSheet, LoreEntry, RecordId, VaultId, clip_name};
use serde_json::json;

use super::difference::{self, Difference};
use super::ledger::Rival;
use super::record::{Digest, Key, Record};
use super::stock::Stock;
use super::{Peers, SHORTEST_PREFIX, Shelf};
use crate::story::{Note, Seating, Setup};
use crate::{Error, Result};

/// What a story that has one says as it opens.
pub const CONFLICT_NOTICE: &str = "Something in this story was changed both here and on another \
                                   computer. `footlight sync conflicts` shows both versions.";

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// A few characters that name it for as long as it stands.
    pub id: String,
    pub shelf: Shelf,
    /// The story's, or empty for the vault.
    pub title: String,
    pub subject: Subject,
    /// The other computer's name.
    pub from: String,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Title,
    World,
    /// The pack, the plugins and their settings.
    Plugins,
    Seat,
    Note,
    Character(String),
    Lore(String),
    /// Of the vault.
    Item(String),
    /// What an import kept for its export.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Mine,
    Theirs,
    /// Theirs becomes a further record. See [`Subject::can_be_two`].
    Both,
}

impl Subject {
    pub fn can_be_two(&self) -> bool {
        matches!(self, Self::Lore(_) | Self::Item(_))
    }

    fn of(record: &Record) -> Self {
        let (kind, body) = match record {
            Record::Title(_) => return Self::Title,
            Record::World { .. } => return Self::World,
            Record::Checkpoints(..) => return Self::Other,
            Record::Item(item) => return Self::Item(item.name.clone()),
            Record::Authored(record) => (record.kind.as_str(), &record.body),
        };
        let field = |name: &str| body[name].as_str().unwrap_or_default().to_owned();
        match kind {
            Setup::KIND => Self::Plugins,
            Seating::KIND => Self::Seat,
            Note::KIND => Self::Note,
            CharacterSheet::KIND => Self::Character(field("name")),
            LoreEntry::KIND => Self::Lore(field("title")),
            _ => Self::Other,
        }
    }
}

impl Peers {
    pub async fn conflicts(&self) -> Result<Vec<Conflict>> {
        let mut conflicts = Vec::new();
        for shelf in self.0.store().shelves_in_conflict().await? {
            let mut stock = Stock::read(&self.0, shelf).await?;
            let title = match stock.record(&Key::Title).await? {
                Some(Record::Title(title)) => title,
                _ => String::new(),
            };
            for (id, key, rival) in rivals(&mut stock) {
                let mine = stock.record(&key).await?;
                let differences =
                    difference::between(&self.0.vault(), mine.as_ref(), &rival.record);
                conflicts.push(Conflict {
                    id,
                    shelf,
                    title: title.clone(),
                    subject: Subject::of(&rival.record),
                    from: rival.from,
                    differences,
                });
            }
        }
        Ok(conflicts)
    }

    /// The one conflict that an id, or the start of one, means.
    pub async fn find_conflict(&self, id: &str) -> Result<Conflict> {
        let (mut conflicts, start) = (self.conflicts().await?, id.trim().to_lowercase());
        conflicts.retain(|it| start.len() >= SHORTEST_PREFIX && it.id.starts_with(&start));
        let fault = match conflicts.len() {
            1 => return Ok(conflicts.remove(0)),
            0 => format!("No conflict has the id {id:?}"),
            count => format!("{id:?} could mean {count} conflicts"),
        };
        Err(Error::request(format!(
            "{fault}. `footlight sync conflicts` shows them."
        )))
    }

    /// The choice reaches the other computer when they next sync.
    pub async fn settle(&self, conflict: &Conflict, choice: Choice) -> Result<()> {
        let mut stock = Stock::read(&self.0, conflict.shelf).await?;
        let found = rivals(&mut stock)
            .into_iter()
            .find(|it| it.0 == conflict.id);
        let gone = || Error::request("That has been settled meanwhile, or has changed again.");
        let (_, key, rival) = found.ok_or_else(gone)?;
        let record = match choice {
            Choice::Mine => None,
            Choice::Theirs => Some(rival.record.clone()),
            Choice::Both => Some(another(&rival)?),
        };
        let changes = stock.changes(&Vec::from_iter(&record)).await?;
        for entry in stock.entries().iter_mut().filter(|entry| entry.key == key) {
            let content = match choice {
                Choice::Theirs => Digest::of(&rival.record),
                Choice::Mine | Choice::Both => entry.version.content,
            };
            entry.join(&rival.version, content);
        }
        stock.save(changes, Pictures::default(), Vec::new()).await?;
        Ok(())
    }
}

/// Each with its conflict's id.
fn rivals(stock: &mut Stock) -> Vec<(String, Key, Rival)> {
    let (shelf, mut all) = (stock.shelf, Vec::new());
    for entry in stock.entries().iter() {
        for rival in &entry.rivals {
            let id = Digest::of(&(shelf, &entry.key, rival.version.revision)).0;
            let id = format!("{:08x}", id.as_fields().0);
            all.push((id, entry.key.clone(), rival.clone()));
        }
    }
    all
}

/// Their version under an id and a name of its own.
fn another(rival: &Rival) -> Result<Record> {
    let renamed = |name: &str| clip_name(&format!("{name} ({})", rival.from)).unwrap_or_default();
    let mut record = rival.record.clone();
    match &mut record {
        Record::Item(item) => (item.id, item.name) = (VaultId::generate(), renamed(&item.name)),
        Record::Authored(record) if record.kind == LoreEntry::KIND => {
            let entry = serde_json::from_value(record.body.take());
            let mut entry: LoreEntry = entry.map_err(StoreError::from)?;
            (entry.id, entry.title) = (RecordId::generate(), renamed(&entry.title));
            record.body = json!(entry);
        }
        _ => {
            return Err(Error::request(
                "A story has only one of those. Choose which.",
            ));
        }
    }
    Ok(record)
}
