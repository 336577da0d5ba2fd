//! Staging an update's changes one by one, with a note of each so that it can be taken back.

use footlight_sdk::{Error, Result, log};
use serde::{Deserialize, Serialize};

use crate::hand;
use crate::slot::{Slot, Value};
use crate::world::{Kind, World};

#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub slot: Slot,
    pub before: Value,
    pub after: Value,
}

pub struct Journal {
    /// With what has been staged.
    pub world: World,
    /// One for each slot, in the order that they were first changed.
    pub changes: Vec<Change>,
    /// The position from which the player's corrections stand.
    pub start: u32,
}

impl Journal {
    pub fn new(start: u32) -> Result<Self> {
        Ok(Self {
            world: World::load()?,
            changes: Vec::new(),
            start,
        })
    }

    /// Time, stats and items are not counted in the opening, so what the player corrects just after
    /// it is where the first turn starts from.
    pub fn first_counted(&self) -> u32 {
        self.start.max(1)
    }

    pub fn read(&self, slot: &Slot) -> Result<Value> {
        slot.read(&self.world)
    }

    pub fn has_changed(&self, slot: &Slot) -> bool {
        self.changes.iter().any(|change| change.slot == *slot)
    }

    /// Returns whether the slot now has the value. It has not if its record does not exist, the
    /// player has corrected it or the host refuses.
    pub fn set(&mut self, slot: Slot, after: Value) -> Result<bool> {
        let before = self.read(&slot)?;
        if before == after {
            return Ok(true);
        } else if before == Value::Missing || !self.stage(&slot, after)? {
            return Ok(false);
        }
        // The host spells a choice as the world does.
        let after = self.read(&slot)?;
        match self.changes.iter_mut().find(|change| change.slot == slot) {
            Some(change) => change.after = after,
            None => self.changes.push(Change {
                slot,
                before,
                after,
            }),
        }
        Ok(true)
    }

    /// Returns whether the record now exists under this name.
    pub fn create(&mut self, kind: Kind, name: &str) -> Result<bool> {
        let slot = Slot::Exists(kind, name.to_owned());
        Ok(self.set(slot.clone(), Value::Flag(true))? && self.read(&slot)?.is_on())
    }

    /// Undoes those of an earlier update's changes that nobody has built on, and returns them.
    pub fn take_back(&mut self, changes: Vec<Change>) -> Result<Vec<Change>> {
        let (mut undone, mut standing) = (Vec::new(), Vec::<Slot>::new());
        for change in changes.into_iter().rev() {
            // A picture would go with its record, and not come back with it.
            let is_needed = matches!(&change.slot, Slot::Exists(kind, name)
                if self.world.has_picture(*kind, name)
                    || standing.iter().any(|slot| slot.record() == change.slot.record()));
            let now = self.read(&change.slot)?;
            let was_nothing = change.before == change.after;
            let is_undone = match was_nothing {
                true => now == change.after || now == Value::Missing,
                false => {
                    !is_needed
                        && now == change.after
                        && self.stage(&change.slot, change.before.clone())?
                }
            };
            match is_undone {
                true => undone.push(change),
                false => standing.push(change.slot),
            }
        }
        undone.reverse();
        Ok(undone)
    }

    fn stage(&mut self, slot: &Slot, value: Value) -> Result<bool> {
        let since = match slot {
            Slot::Time | Slot::Stat(..) => self.first_counted(),
            _ => self.start,
        };
        if hand::has_corrected(slot, since)? {
            return Ok(false);
        }
        match slot.stage(&self.world, value) {
            Err(Error::Refused(why)) => {
                log::write(log::Level::Info, &format!("A change was left out: {why}"));
                return Ok(false);
            }
            outcome => outcome?,
        }
        let kind = slot.record().map_or(Kind::Person, |(kind, _)| kind);
        self.world.reload(kind)?;
        Ok(true)
    }
}
