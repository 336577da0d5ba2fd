//! The vault as it would be with every pending change, which is how the model sees it.

use std::collections::{BTreeSet, HashMap};

use footlight_story::{VaultId, fold_name};

use super::draft::Draft;
use super::proposal::{Edit, Proposal};
use super::{Desk, Pending, Snapshot, one_line};
use crate::models::ASSISTANT_ROLE;
use crate::vault::{Revised, VaultFilter, VaultItem, VaultKind, blank_item};
use crate::{Error, Result};

const MOST_PENDING: usize = 100;

impl Desk {
    pub(super) async fn snapshot(&self) -> Result<Snapshot> {
        let stale = self.stale().await?;
        let pending = self.record.pending.iter().enumerate();
        let pending = pending.map(|(place, proposal)| {
            let earlier = self.record.pending[..place].iter();
            let needed = earlier.filter(|earlier| proposal.needs(earlier));
            Pending {
                number: proposal.number,
                title: proposal.title.clone(),
                differences: proposal.differences(),
                needs: needed.map(|earlier| earlier.number).collect(),
                stale: stale.contains(&proposal.number),
                playable: proposal.creates() && proposal.kind == VaultKind::Scenario,
            }
        });
        Ok(Snapshot {
            lines: self.record.lines.clone(),
            pending: pending.collect(),
            wiki: self.record.wiki.as_ref().map(|wiki| wiki.site()),
            has_model: self.library.models().route(ASSISTANT_ROLE, None).is_some(),
        })
    }

    /// The numbers of those whose item has changed or gone since they were proposed.
    pub(super) async fn stale(&self) -> Result<BTreeSet<u32>> {
        let pending = &self.record.pending;
        let filter = VaultFilter {
            ids: Some(pending.iter().map(|proposal| proposal.item).collect()),
            ..VaultFilter::default()
        };
        let rows = self.vault.list(&filter).await?;
        let revisions: HashMap<_, _> = rows.iter().map(|row| (row.id, row.revision)).collect();
        let is_stale = |it: &&Proposal| revisions.get(&it.item).copied().unwrap_or(0) != it.base;
        Ok(pending
            .iter()
            .filter(is_stale)
            .map(|it| it.number)
            .collect())
    }

    /// An item with those of its pending changes that `include` takes and that are not stale.
    pub(super) async fn item_with(
        &self,
        id: VaultId,
        include: impl Fn(&Proposal) -> bool,
    ) -> Result<Option<Revised>> {
        let own = Vec::from_iter(self.record.pending.iter().filter(|it| it.item == id));
        let found = match own.first().filter(|first| first.creates()) {
            Some(first) => Some(Revised::from(VaultItem {
                id,
                ..blank_item(first.kind, "")
            })),
            None => self.library.store().vault_item(id).await?,
        };
        let Some(Revised { mut item, revision }) = found else {
            return Ok(None);
        };
        for proposal in own.iter().filter(|it| it.base == revision && include(it)) {
            proposal.apply(&self.vault, &mut item)?;
        }
        Ok(Some(Revised { item, revision }))
    }

    pub(super) async fn item(&self, id: VaultId) -> Result<Option<Revised>> {
        self.item_with(id, |_| true).await
    }

    /// Every item that has a pending change.
    pub(super) async fn touched(&self) -> Result<Vec<Revised>> {
        let ids = BTreeSet::from_iter(self.record.pending.iter().map(|it| it.item));
        let mut items = Vec::new();
        for id in ids {
            items.extend(self.item(id).await?);
        }
        Ok(items)
    }

    /// Those that have this name, or had it before a pending change, or this start of an id.
    pub(super) async fn named(&self, name: &str) -> Result<Vec<Revised>> {
        let (name, wanted) = (name.trim(), fold_name(name));
        let mut found = self.touched().await?;
        found.retain(|it| fold_name(&it.item.name) == wanted || short_id(it.item.id) == name);
        for row in self.vault.named(name, &VaultFilter::default()).await? {
            if found.iter().all(|it| it.item.id != row.id) {
                found.extend(self.item(row.id).await?);
            }
        }
        Ok(found)
    }

    /// The one item that a model means. The errors are for the model.
    pub(super) async fn find(&self, name: &str) -> Result<Revised> {
        let mut found = self.named(name).await?;
        match found.len() {
            1 => Ok(found.remove(0)),
            0 => Err(Error::request(format!(
                "Nothing in the vault is called {:?}. Find its name with search_vault.",
                one_line(name)
            ))),
            _ => {
                let ids = found.iter().take(10).map(|Revised { item, .. }| {
                    format!("{} (a {})", short_id(item.id), item.kind())
                });
                Err(Error::request(format!(
                    "Several items have that name. Give one of these ids in its place: {}.",
                    Vec::from_iter(ids).join(", ")
                )))
            }
        }
    }

    /// The start of a change to the item that a model means.
    pub(super) async fn draft(&self, name: &str) -> Result<Draft> {
        let found = self.find(name).await?;
        let deletes = |it: &Proposal| {
            (it.item, it.base) == (found.item.id, found.revision) && it.has(&Edit::Delete)
        };
        match self.record.pending.iter().any(deletes) {
            false => Ok(Draft::of(&self.vault, found)),
            true => Err(Error::request(format!(
                "Deleting {} has been proposed. The player has to decide on that first.",
                found.item.name
            ))),
        }
    }

    pub(super) fn check_room(&self, more: usize) -> Result<()> {
        match self.record.pending.len() + more <= MOST_PENDING {
            true => Ok(()),
            false => Err(Error::request(format!(
                "At most {MOST_PENDING} changes can wait. Some have to be approved or rejected first."
            ))),
        }
    }

    /// Adds it to the record, which is not saved yet. Returns its number and title.
    pub(super) fn propose(&mut self, draft: Draft, title: String) -> Result<String> {
        self.check_room(1)?;
        self.record.proposed += 1;
        let proposal = draft.finish(self.record.proposed, title);
        let words = proposal_in_words(&proposal);
        self.record.pending.push(proposal);
        Ok(words)
    }
}

pub(super) fn proposal_in_words(proposal: &Proposal) -> String {
    format!("#{} {}", proposal.number, proposal.title)
}

pub(super) fn short_id(id: VaultId) -> String {
    format!("{:.8}", id.to_string())
}
