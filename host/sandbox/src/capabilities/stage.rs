//! Proposing changes to shared state, by kind.

use footlight_story::{self as domain, StageKind, Table};

use super::Guest;
use crate::bindings::footlight::plugin::stage::{Badge, Host, Operation};
use crate::contract::Result;
use crate::convert::each;

impl Guest {
    pub(super) fn require_stage(&mut self, kind: StageKind) -> Result<()> {
        let granted = self.permissions.stage.contains(&kind);
        self.require(granted, || format!("stage: [{}]", kind.as_str()))
    }

    pub(super) fn stage(&mut self, operations: Vec<domain::Operation>) -> Result<()> {
        for kind in operations.iter().filter_map(domain::Operation::kind) {
            self.require_stage(kind)?;
        }
        self.host.stage(operations)
    }
}

impl Host for Guest {
    fn propose(&mut self, batch: Vec<Operation>) -> Result<()> {
        self.propose_with(batch, Vec::new())
    }

    fn propose_with(&mut self, batch: Vec<Operation>, badges: Vec<Badge>) -> Result<()> {
        let position = self.host.reply_position();
        let mut operations: Vec<domain::Operation> = each(batch);
        for operation in &mut operations {
            if let domain::Operation::Item(change) = operation {
                let is_counted = change.gain != 0 || change.equipped.is_some();
                change.settled_at = is_counted.then_some(position);
            }
        }
        let badge =
            |badge: Badge| domain::Operation::Badge(domain::Badge::new_key(position), badge.into());
        operations.extend(badges.into_iter().map(badge));
        self.stage(operations)
    }
}

impl From<Operation> for domain::Operation {
    fn from(operation: Operation) -> Self {
        let remove = |table, name| Self::Remove { table, name };
        match operation {
            Operation::Character(change) => Self::Character(domain::CharacterChange {
                name: change.name,
                aliases: change.aliases,
                title: change.title,
                description: change.description,
                status: change.status,
                disposition: change.disposition,
                relationship: change.relationship,
                looks: change.looks,
            }),
            Operation::Place(change) => Self::Place(domain::PlaceChange {
                name: change.name,
                aliases: change.aliases,
                description: change.description,
                picture: None,
                status: change.status,
                visits: change.visits,
            }),
            Operation::Item(change) => Self::Item(domain::ItemChange {
                name: change.name,
                gain: change.gain,
                description: change.description,
                equipped: change.equipped,
                tags: change.tags,
                whereabouts: change.whereabouts,
                ..domain::ItemChange::default()
            }),
            Operation::Thread(change) => Self::Thread(domain::ThreadChange {
                name: change.name,
                description: change.description,
                kind: change.kind.map(Into::into),
                status: change.status.map(Into::into),
                milestones: change.milestones.map(each),
            }),
            Operation::Scene(change) => Self::Scene(domain::SceneChange {
                place: change.place,
                mood: change.mood,
                time: change.time,
                present: change.present,
            }),
            Operation::RemoveCharacter(name) => remove(Table::Character, name),
            Operation::RemovePlace(name) => remove(Table::Place, name),
            Operation::RemoveItem(name) => remove(Table::Item, name),
            Operation::RemoveThread(name) => remove(Table::Thread, name),
        }
    }
}
