//! Approving and rejecting. This is the only place where the assistant writes to the vault.

use std::collections::BTreeSet;

use footlight_story::VaultId;

use super::pending::proposal_in_words;
use super::proposal::{Edit, Proposal};
use super::{Desk, Event, LineKind, Then, Which};
use crate::vault::{Revised, VaultKind};
use crate::{Error, Result};

impl Desk {
    pub(super) async fn approve(&mut self, which: Which) -> Result<()> {
        let (mut chosen, stale) = (self.numbers(&which)?, self.stale().await?);
        let left = chosen.intersection(&stale).count();
        if which == Which::All && left < chosen.len() {
            chosen.retain(|number| !stale.contains(number));
        }
        self.apply(chosen).await?;
        if left > 0 {
            self.notice("What is out of date was left. Reject it, and ask for it again.");
        }
        Ok(())
    }

    /// Saves all of these and what they need, or nothing.
    async fn apply(&mut self, mut chosen: BTreeSet<u32>) -> Result<()> {
        let pending = &self.record.pending;
        for (place, proposal) in pending.iter().enumerate().rev() {
            if chosen.contains(&proposal.number) {
                let needed = pending[..place].iter().filter(|it| proposal.needs(it));
                chosen.extend(needed.map(|it| it.number));
            }
        }
        let is_chosen = |proposal: &Proposal| chosen.contains(&proposal.number);
        let (mut items, mut deleted) = (Vec::<Revised>::new(), Vec::new());
        for proposal in pending.iter().filter(|it| is_chosen(it)) {
            if items.iter().all(|it| it.item.id != proposal.item) {
                items.extend(self.item_with(proposal.item, is_chosen).await?);
            }
            let mut read = items.iter();
            if !read.any(|it| (it.item.id, it.revision) == (proposal.item, proposal.base)) {
                return Err(Error::request(format!(
                    "{} is out of date: its item has changed or gone since it was proposed. \
                     Nothing was saved. Reject it, and ask for it again.",
                    proposal_in_words(proposal)
                )));
            }
            deleted.extend(proposal.has(&Edit::Delete).then_some(proposal.item));
        }
        let decision = self.take("Approved", &chosen);
        // What is left was made with these changes in view, or apart from them.
        for proposal in &mut self.record.pending {
            let mut saved = items.iter();
            if saved.any(|it| (it.item.id, it.revision) == (proposal.item, proposal.base)) {
                proposal.base += 1;
            }
        }
        self.say_with(LineKind::Decision, &decision, &items, &deleted)
            .await
    }

    pub(super) async fn reject(&mut self, which: Which) -> Result<()> {
        let mut chosen = self.numbers(&which)?;
        let pending = &mut self.record.pending;
        for place in 0..pending.len() {
            let (earlier, later) = pending.split_at_mut(place);
            let proposal = &mut later[0];
            for rejected in earlier.iter() {
                if !chosen.contains(&rejected.number) {
                    continue;
                }
                // A scenario is still of use without one of its cast.
                if rejected.creates() {
                    let links = [Edit::Link(rejected.item), Edit::Unlink(rejected.item)];
                    proposal.steps.retain(|step| !links.contains(&step.edit));
                }
                if proposal.steps.is_empty() || proposal.builds_on(rejected) {
                    chosen.insert(proposal.number);
                }
            }
        }
        let decision = self.take("Rejected", &chosen);
        self.say(LineKind::Decision, &decision).await
    }

    pub(super) async fn adopt(&mut self, number: Option<u32>, then: Then) -> Result<()> {
        let shown = self.numbers(&Which::All).unwrap_or_default();
        let pending = self.record.pending.iter();
        let pending = Vec::from_iter(pending.filter(|it| shown.contains(&it.number)));
        let scenario = pending.iter().rfind(|it| {
            let is_meant = number.is_none_or(|number| number == it.number);
            is_meant && it.creates() && it.kind == VaultKind::Scenario
        });
        let scenario = scenario.map(|it| it.item).ok_or_else(|| {
            Error::request("No such new scenario waits for approval. Start from an idea first.")
        })?;
        // Later changes to what is new belong to the scenario too. A change to a saved item may
        // have nothing to do with it, and may lose something, so it needs its own approval.
        let new = self.reached(scenario, |it| it.revision == 0).await?;
        let linked = self.reached(scenario, |_| true).await?;
        let stale = self.stale().await?;
        let (chosen, left): (Vec<&Proposal>, Vec<_>) = pending
            .into_iter()
            .filter(|it| linked.contains(&it.item) && !stale.contains(&it.number))
            .partition(|it| new.contains(&it.item));
        let left = Vec::from_iter(left.into_iter().map(proposal_in_words));
        let chosen = chosen.iter().map(|it| it.number).collect();
        self.apply(chosen).await?;
        if !left.is_empty() {
            self.notice(format!(
                "Changes to saved items need their own approval, so it goes without: {}.",
                left.join("; ")
            ));
        }

        let story = self.vault.new_story(&[scenario]).await?;
        let event = match then {
            Then::WriteWorld => Event::World(super::world::write(&self.library, story).await?),
            Then::Play => {
                let (id, notices) = self.library.create(&story).await?;
                Event::Story(id, notices)
            }
        };
        self.send(event);
        Ok(())
    }

    /// An item and all that its links lead to, by way of those that `passes` takes.
    async fn reached(
        &self,
        start: VaultId,
        passes: fn(&Revised) -> bool,
    ) -> Result<BTreeSet<VaultId>> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(id) = waiting.pop() {
            if !reached.contains(&id)
                && let Some(found) = self.item(id).await?.filter(passes)
            {
                reached.insert(id);
                waiting.extend(found.item.links);
            }
        }
        Ok(reached)
    }

    fn numbers(&self, which: &Which) -> Result<BTreeSet<u32>> {
        let waiting = self.record.pending.iter().map(|proposal| proposal.number);
        let waiting = BTreeSet::from_iter(waiting.filter(|number| *number <= self.last_shown));
        match which {
            Which::All if waiting.is_empty() => Err(Error::request("No change is waiting.")),
            Which::All => Ok(waiting),
            Which::These(numbers) => match numbers.iter().find(|it| !waiting.contains(it)) {
                None => Ok(numbers.iter().copied().collect()),
                Some(number) => Err(Error::request(format!(
                    "No change #{number} is waiting. /pending shows those that are."
                ))),
            },
        }
    }

    /// Takes them out of the record, and returns the decision in words.
    fn take(&mut self, decision: &str, chosen: &BTreeSet<u32>) -> String {
        let pending = &mut self.record.pending;
        let taken = pending.extract_if(.., |proposal| chosen.contains(&proposal.number));
        let taken = Vec::from_iter(taken.map(|proposal| proposal_in_words(&proposal)));
        format!("{decision} {}", taken.join("; "))
    }
}
