//! A shelf's records in the library: reading them, keeping its ledger up with them, and changing them.

use std::collections::{BTreeSet, HashMap, HashSet};

use footlight_store::{
    Authored as _, AuthoredRecord, Delivery, Pictures, Revised, StoreError, StoredLedger,
    StoryChanges, VaultFilter,
};
use footlight_story::{Mark, MarkKind, StoryId, TurnId};
use serde::{Deserialize, Serialize};

use super::Shelf;
use super::credits::Credits;
use super::ledger::Entries;
use super::record::{Digest, Key, Record};
use crate::archive::records;
use crate::blocking::blocking;
use crate::world_copy::Basis;
use crate::{Error, Library, Result};

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// The story's, when the entries were last brought up to date.
    stamp: Option<String>,
    entries: Entries,
    #[serde(default)]
    credits: Credits,
    /// Turns that go on from an erased one, and have been reported.
    #[serde(default)]
    left_out: BTreeSet<TurnId>,
}

/// A shelf, with a ledger that was up to date when it was read.
pub struct Stock {
    library: Library,
    pub shelf: Shelf,
    ledger: Ledger,
    stored: StoredLedger,
    /// A story's, once any has been needed.
    records: Option<HashMap<Key, Record>>,
}

/// Records that have been checked, and are ready to be stored.
#[derive(Default)]
pub struct Changes {
    pub story: StoryChanges,
    items: Vec<Revised>,
}

impl Stock {
    /// New revisions are stored before any other computer can learn of them.
    pub async fn read(library: &Library, shelf: Shelf) -> Result<Self> {
        loop {
            let stored = library.store().ledger(shelf).await?;
            let ledger = stored.as_ref().map(|it| serde_json::from_str(&it.body));
            let mut stock = Self {
                library: library.clone(),
                shelf,
                ledger: ledger
                    .transpose()
                    .map_err(StoreError::from)?
                    .unwrap_or_default(),
                stored: stored.unwrap_or_default(),
                records: None,
            };
            let is_stale = match shelf {
                Shelf::Story(story) => stock.count_story(story).await?,
                Shelf::Vault => stock.count_vault().await?,
            };
            let changed = is_stale.then(|| stock.to_store()).transpose()?;
            let Some(ledger) = changed.flatten() else {
                return Ok(stock);
            };
            match library.store().set_ledger(shelf, &ledger).await {
                // Another transfer did the same meanwhile.
                Err(StoreError::Overtaken) => {}
                written => {
                    written?;
                    stock.stored = ledger;
                    stock.stored.generation += 1;
                    return Ok(stock);
                }
            }
        }
    }

    /// Returns whether the ledger may have changed.
    async fn count_story(&mut self, story: StoryId) -> Result<bool> {
        let stamp = self.library.store().stamp(story).await?;
        if stamp.is_none() || stamp == self.ledger.stamp {
            self.ledger.stamp = stamp;
            return Ok(false);
        }
        let (stamp, records) = self.read_story(story).await?;
        let held = |(key, record): &(Key, Record)| (key.clone(), Digest::of(record), (0, 0));
        self.entries()
            .take_stock(records.iter().map(held).collect());
        self.ledger.stamp = Some(stamp);
        self.records = Some(records.into_iter().collect());
        Ok(true)
    }

    /// Only the items that have been saved since the last time are read.
    async fn count_vault(&mut self) -> Result<bool> {
        let mut held = Vec::new();
        for row in self.library.vault().list(&VaultFilter::default()).await? {
            let (key, seen) = (Key::Item(row.id), (row.revision, row.changed_at));
            let entry = self.ledger.entries.get(&key);
            let content = match entry.filter(|it| it.held.is_some_and(|it| it.seen == seen)) {
                Some(entry) => Some(entry.version.content),
                None => self.record(&key).await?.as_ref().map(Digest::of),
            };
            held.extend(content.map(|content| (key, content, seen)));
        }
        self.entries().take_stock(held);
        Ok(true)
    }

    async fn read_story(&self, story: StoryId) -> Result<(String, Vec<(Key, Record)>)> {
        let writings = self.library.store().writings(story).await?;
        let stamp = writings.stamp.clone();
        Ok((stamp, blocking(|| Record::of_story(writings)).await?))
    }

    /// Whether it is a story that the library does not have.
    pub fn is_new(&self) -> bool {
        self.shelf != Shelf::Vault && self.ledger.stamp.is_none()
    }

    pub fn entries(&mut self) -> &mut Entries {
        &mut self.ledger.entries
    }

    pub fn credits(&mut self) -> &mut Credits {
        &mut self.ledger.credits
    }

    /// Notes that a turn was not taken, and returns whether that is news.
    pub fn leave_out(&mut self, turn: TurnId) -> bool {
        self.ledger.left_out.insert(turn)
    }

    pub async fn record(&mut self, key: &Key) -> Result<Option<Record>> {
        match (self.shelf, key) {
            (Shelf::Vault, Key::Item(id)) => {
                let item = self.library.store().vault_item(*id).await?;
                Ok(item.map(|revised| Record::Item(revised.item)))
            }
            (Shelf::Vault, _) => Ok(None),
            (Shelf::Story(story), _) => {
                if self.records.is_none() {
                    self.records = Some(self.read_story(story).await?.1.into_iter().collect());
                }
                Ok(self.records.as_ref().and_then(|all| all.get(key)).cloned())
            }
        }
    }

    /// Fails unless the shelf would hold together with these in place of its own.
    pub async fn changes(&self, records: &[&Record]) -> Result<Changes> {
        let (mut changes, store) = (Changes::default(), self.library.store());
        let story = &mut changes.story;
        for record in records {
            story.authored.extend(record.authored()?);
            match record {
                Record::Title(title) => story.title = Some(title.clone()),
                Record::World { cover, .. } => story.cover = Some(cover.clone()),
                Record::Checkpoints(turn, names) => {
                    story.growth.marks.extend(names.iter().map(|name| Mark {
                        name: name.clone(),
                        kind: MarkKind::Checkpoint,
                        turn: *turn,
                    }));
                }
                Record::Authored(_) => {}
                Record::Item(item) => {
                    let entry = self.ledger.entries.get(&Key::Item(item.id));
                    let revision = match entry.and_then(|entry| entry.held) {
                        Some(held) => held.seen.0,
                        None => store.vault_revision(item.id).await?,
                    };
                    let item = item.clone();
                    changes.items.push(Revised { item, revision });
                }
            }
        }
        if let Shelf::Story(id) = self.shelf
            && (self.is_new() || !story.authored.is_empty())
        {
            self.check(id, &story.authored).await?;
            self.keep_source(id, &mut story.authored).await?;
        }
        Ok(changes)
    }

    async fn check(&self, story: StoryId, new: &[AuthoredRecord]) -> Result<()> {
        let own = self.library.store().all_authored(story).await?;
        let (library, new) = (self.library.clone(), new.to_vec());
        blocking(move || {
            let (mut all, keys) = (records::for_export(own)?, new.iter().map(|it| it.key()));
            let keys = HashSet::<_>::from_iter(keys);
            all.retain(|own| !keys.contains(&own.key()));
            all.extend(new.iter().cloned());
            let refused =
                |why| Error::request(format!("That could not be taken, since then {why}"));
            records::check(&library, &all).map_err(refused)
        })
        .await
    }

    /// A story goes on following its world's folder on this computer.
    async fn keep_source(&self, story: StoryId, new: &mut [AuthoredRecord]) -> Result<()> {
        if let Some(record) = new.iter_mut().find(|it| it.key().0 == Basis::KIND) {
            let own = self.library.store().authored::<Basis>(story).await?.pop();
            let basis = serde_json::from_str(record.body().unwrap_or_default());
            let mut basis: Basis = basis.map_err(StoreError::from)?;
            basis.source = own.and_then(|own| own.source);
            *record = AuthoredRecord::new(&basis)?;
        }
        Ok(())
    }

    /// Stores the changes with the ledger, unless the shelf has changed since it was read. Returns
    /// the names that lead to the new turns.
    pub async fn save(
        mut self,
        mut changes: Changes,
        pictures: Pictures<'_>,
        refers_to: Vec<String>,
    ) -> Result<Vec<String>> {
        let Changes { story, items } = &changes;
        let is_idle =
            story.growth.turns.is_empty() && story.authored.is_empty() && items.is_empty();
        if is_idle && story.title.is_none() && self.to_store()?.is_none() {
            return Ok(Vec::new());
        }
        changes.story.stamp = self.ledger.stamp.take();
        let delivery = Delivery {
            ledger: self.serialize()?,
            pictures,
            refers_to,
        };
        let store = self.library.store();
        Ok(match self.shelf {
            Shelf::Story(id) => store.deliver_story(id, changes.story, delivery).await?,
            Shelf::Vault => store
                .deliver_vault(changes.items, delivery)
                .await
                .map(|()| Vec::new())?,
        })
    }

    /// `None` if the ledger is as it is stored.
    fn to_store(&self) -> Result<Option<StoredLedger>> {
        Ok(Some(self.serialize()?).filter(|ledger| ledger.body != self.stored.body))
    }

    fn serialize(&self) -> Result<StoredLedger> {
        let rivals = self.ledger.entries.iter().map(|it| it.rivals.len() as u32);
        Ok(StoredLedger {
            generation: self.stored.generation,
            conflicts: rivals.sum(),
            body: serde_json::to_string(&self.ledger).map_err(StoreError::from)?,
        })
    }
}
