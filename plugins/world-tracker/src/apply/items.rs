//! What the prose gained, lost or equipped without a tool.

use footlight_sdk::Result;
use footlight_sdk::bag::{self, Found};

use super::Application;
use crate::answer::Part;
use crate::slot::{ItemField, Slot, Value};
use crate::world::Kind;

const LONGEST_WHEREABOUTS: usize = 80;

impl Application<'_> {
    pub(super) fn item(&mut self, change: Part) -> Result<()> {
        let Some(written) = change.name() else {
            return Ok(());
        };
        let gain = change.get("change").number().unwrap_or(0);
        let items = &self.journal.world.items;
        let found = match (bag::find(items, &written), bag::find_held(items, &written)) {
            // "Manifest" is the "Night manifest" that a tool has just handed over.
            (Found::Nothing, Found::One(item)) if self.settled_at.contains_key(&item.name) => {
                Found::One(item)
            }
            (found, _) if gain > 0 => found,
            (_, held) => held,
        };
        let (name, held) = match found {
            Found::One(item) => (item.name.clone(), i64::from(item.quantity)),
            Found::Nothing
                if gain > 0 && self.is_new_name(&written) && !self.extends_settled(&written) =>
            {
                (written.clone(), 0)
            }
            _ => return Ok(()),
        };
        let (quantity, turn) = (held + gain, change.get("turn").number());
        let is_new =
            self.journal.read(&Slot::Exists(Kind::Item, name.clone()))? == Value::Flag(false);
        if u32::try_from(quantity).is_err()
            || !(is_new || self.is_open(&name, &written, turn))
            || (gain > 0 && self.went_unpaid(&name, turn)?)
            || !self.journal.create(Kind::Item, &name)?
        {
            return Ok(());
        }

        let slot = |field| Slot::Item(name.clone(), field);
        if quantity == 0 {
            self.journal
                .set(slot(ItemField::Equipped), Value::Flag(false))?;
        }
        self.journal
            .set(slot(ItemField::Quantity), Value::Number(quantity))?;
        if gain > 0 {
            self.journal
                .set(slot(ItemField::Whereabouts), Value::text(""))?;
        } else if gain < 0 && quantity == 0 {
            self.set_text(
                slot(ItemField::Whereabouts),
                change.get("where"),
                LONGEST_WHEREABOUTS,
            )?;
        }
        if let Some(equipped) = change.get("equipped").flag() {
            self.journal
                .set(slot(ItemField::Equipped), Value::Flag(equipped))?;
        }
        self.describe(slot(ItemField::Description), change)
    }

    /// Whether a tool refused to hand it over, in that turn or any that is being read.
    fn went_unpaid(&self, name: &str, turn: Option<i64>) -> Result<bool> {
        for passage in &self.reading.passages {
            let is_meant = turn.is_none_or(|turn| turn == passage.turn);
            if is_meant && bag::went_unpaid(passage.position, name)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it is a settled item under a longer name, as "coil of rope" is for "Rope".
    fn extends_settled(&self, written: &str) -> bool {
        let words = crate::names::Text::new(written);
        self.settled_at.keys().any(|name| words.has(name))
    }

    /// Whether the change comes from a turn that nobody has accounted for. The world has accounted
    /// for the opening.
    fn is_open(&self, name: &str, written: &str, turn: Option<i64>) -> bool {
        let passages = &self.reading.passages;
        let mentions = [self.reading.with(name), self.reading.with(written)].concat();
        let Some(&settled) = self.settled_at.get(name) else {
            return mentions.is_empty() || mentions.iter().any(|passage| passage.turn > 0);
        };
        let is_later = match turn {
            Some(turn) => passages
                .iter()
                .any(|p| p.turn == turn && p.position > settled),
            None => mentions.iter().all(|passage| passage.position > settled),
        };
        is_later && mentions.iter().any(|passage| passage.position > settled)
    }
}
