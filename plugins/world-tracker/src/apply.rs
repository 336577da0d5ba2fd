//! Making the changes that an answer gives, as far as each holds.

mod items;
mod people;
mod places;
mod threads;

use std::collections::BTreeMap;

use footlight_sdk::Result;

pub use self::places::count_visits;
use crate::answer::Part;
use crate::clock;
use crate::journal::Journal;
use crate::names;
use crate::reading::{Reading, Settled};
use crate::secrets::Secrets;
use crate::slot::{Slot, Value};

const LONGEST_DESCRIPTION: usize = 240;
const LONGEST_TIME: usize = 60;
const LONGEST_NEW_NAME: usize = 60;

pub struct Application<'a> {
    pub journal: &'a mut Journal,
    pub reading: &'a Reading,
    pub secrets: &'a Secrets,
    pub settled: &'a Settled,
    /// Of the items that someone else has settled within these turns.
    pub settled_at: &'a BTreeMap<String, u32>,
}

impl Application<'_> {
    pub fn apply(mut self, answer: &serde_json::Value) -> Result<()> {
        let answer = Part(answer);
        answer
            .get("people")
            .changes()
            .try_for_each(|one| self.person(one))?;
        answer
            .get("items")
            .changes()
            .try_for_each(|one| self.item(one))?;
        answer
            .get("place")
            .changes()
            .try_for_each(|one| self.place(one))?;
        answer
            .get("threads")
            .changes()
            .try_for_each(|one| self.thread(one))?;
        answer
            .get("stats")
            .changes()
            .try_for_each(|one| self.stat(one))?;
        answer
            .get("secrets")
            .changes()
            .try_for_each(|one| self.reveal(one))?;
        self.time(answer)
    }

    /// Text that may be kept.
    fn text(&self, part: Part, characters: usize) -> Option<String> {
        part.text(characters)
            .filter(|text| !self.secrets.is_given_away_by(text))
    }

    fn set_text(&mut self, slot: Slot, part: Part, characters: usize) -> Result<()> {
        if let Some(text) = self.text(part, characters) {
            self.journal.set(slot, Value::Text(text))?;
        }
        Ok(())
    }

    /// A description is given once, so that an author's or the player's is never written over.
    fn describe(&mut self, slot: Slot, part: Part) -> Result<()> {
        match self.journal.read(&slot)? == Value::text("") {
            true => self.set_text(slot, part.get("description"), LONGEST_DESCRIPTION),
            false => Ok(()),
        }
    }

    /// Whether a record may be made under this name.
    fn is_new_name(&self, name: &str) -> bool {
        name.chars().count() <= LONGEST_NEW_NAME
            && names::is_a_name(name)
            && self.reading.whole.has(name)
    }

    fn reveal(&mut self, number: Part) -> Result<()> {
        let index = number
            .number()
            .and_then(|number| usize::try_from(number - 1).ok());
        if let Some(secret) = index.and_then(|index| self.secrets.shown.get(index)) {
            self.journal
                .set(Slot::Revealed(secret.id.clone()), Value::Flag(true))?;
        }
        Ok(())
    }

    fn time(&mut self, answer: Part) -> Result<()> {
        let now = self.journal.read(&Slot::Time)?.into_text();
        let stated = self.text(answer.get("time"), LONGEST_TIME);
        let minutes = answer.get("minutes").number();
        let next = clock::next(&now, stated.as_deref(), minutes, &self.reading.whole);
        let first = self.journal.first_counted();
        if let Some(next) = next.filter(|_| self.settled.time.is_none_or(|at| at < first)) {
            self.journal.set(Slot::Time, Value::Text(next))?;
        }
        Ok(())
    }
}
