//! The numbers by which a model knows an item's lore entries.
//!
//! A model writes several calls before it sees any result, so a pending removal frees no number.

use footlight_story::{RecordId, fold_name};

use crate::assistant::Desk;
use crate::assistant::proposal::Edit;
use crate::vault::{VaultItem, entry_title, find_entry};
use crate::{Error, Result};

/// The saved entries, and then those that have been proposed.
pub(super) struct Numbering(Vec<RecordId>);

impl Numbering {
    pub async fn of(desk: &Desk, item: &VaultItem) -> Result<Self> {
        let Some(saved) = desk.item_with(item.id, |_| false).await? else {
            return Ok(Self(Vec::new()));
        };
        let mut ids = Vec::from_iter(saved.item.lore().iter().map(|entry| entry.id.clone()));
        let pending = desk.record.pending.iter();
        let own = pending.filter(|it| (it.item, it.base) == (item.id, saved.revision));
        for step in own.flat_map(|proposal| &proposal.steps) {
            if let Edit::AddEntry(id) = &step.edit {
                ids.push(id.clone());
            }
        }
        Ok(Self(ids))
    }

    /// The number and the title of each entry that the item still has, in order.
    pub fn titles<'a>(&self, item: &'a VaultItem) -> Vec<(usize, &'a str)> {
        let mut numbered = self.0.iter().zip(1..);
        let titles = item.lore().iter().filter_map(|entry| {
            let (_, number) = numbered.find(|(id, _)| **id == entry.id)?;
            Some((number, entry_title(entry)))
        });
        titles.collect()
    }

    /// The place in the item of the entry with this number or title.
    pub fn find(&self, item: &VaultItem, name: &str) -> Result<usize> {
        let number = name.trim().parse::<usize>().ok();
        if let Some(id) = number.and_then(|number| self.0.get(number.checked_sub(1)?)) {
            let place = item.lore().iter().position(|entry| entry.id == *id);
            return place.ok_or_else(|| Error::request("Removing that entry has been proposed."));
        }
        let (mut titled, wanted) = (self.titles(item), fold_name(name));
        titled.retain(|(_, title)| fold_name(title) == wanted);
        match titled[..] {
            [(first, _), _, ..] => Err(Error::request(format!(
                "{} entries have the title {name:?}. Use a number, such as {first}.",
                titled.len()
            ))),
            _ => find_entry(item, name),
        }
    }
}
