//! Changes to people and to stats.

use footlight_sdk::Result;
use footlight_sdk::stats::{Holders, Scale};
use footlight_sdk::story::{self, Character};

use super::Application;
use crate::answer::Part;
use crate::names::{self, Match};
use crate::profile::Stats;
use crate::slot::{PersonField, Slot, Value};
use crate::world::{Kind, Record, Spotter};

const THE_PLAYER: [&str; 5] = ["you", "i", "me", "player", "protagonist"];
const MOST_ALIASES: usize = 8;
const LONGEST_STAT: usize = 200;

impl Application<'_> {
    pub(super) fn person(&mut self, change: Part) -> Result<()> {
        let Some(written) = change.name() else {
            return Ok(());
        };
        let alias = change.get("alias").name();
        let Some(person) = self.find_or_create(&written, alias.as_deref())? else {
            return Ok(());
        };
        let slot = |field| Slot::Person(person.name.clone(), field);
        for (field, key, characters) in PersonField::TEXTS {
            match field {
                _ if field.is_on_sheets() && person.authored => {}
                _ if field.is_about_the_player() && person.player => {}
                PersonField::Description => self.describe(slot(field), change)?,
                _ => self.set_text(slot(field), change.get(key), characters)?,
            }
        }
        for alias in alias.into_iter().chain([written]) {
            let is_free = matches!(
                names::resolve(&self.journal.world.people, &alias),
                Match::Nothing
            );
            let mut aliases = self.journal.read(&slot(PersonField::Aliases))?.into_names();
            if is_free && self.is_new_name(&alias) && aliases.len() < MOST_ALIASES {
                aliases.push(alias);
                self.journal
                    .set(slot(PersonField::Aliases), Value::Names(aliases))?;
            }
        }
        if let Some(present) = change.get("present").flag()
            && !person.player
            && self.may_move(&person)
        {
            self.journal
                .set(Slot::Present(person.name), Value::Flag(present))?;
        }
        Ok(())
    }

    /// A cue or a correction stands, unless a later turn has the person in it.
    fn may_move(&self, person: &Character) -> bool {
        self.settled.present.is_none_or(|settled| {
            let spotter = Spotter::new(&self.journal.world);
            let last = spotter.last_in(Record::Person(person), &self.reading.texts);
            last.is_some_and(|index| self.reading.passages[index].position > settled)
        })
    }

    fn find(&self, name: &str) -> Result<Match<'_, Character>> {
        let people = &self.journal.world.people;
        Ok(
            match THE_PLAYER.contains(&names::fold(name).join(" ").as_str()) {
                true => names::resolve(people, &story::get_seating()?.current.name),
                false => names::resolve(people, name),
            },
        )
    }

    /// A stranger whose name has come out is found by what they were called before.
    fn find_or_create(&mut self, name: &str, alias: Option<&str>) -> Result<Option<Character>> {
        let found = match (self.find(name)?, alias) {
            (Match::Nothing, Some(alias)) => {
                match names::resolve(&self.journal.world.people, alias) {
                    Match::One(known) if !known.authored => Match::One(known),
                    _ => Match::Nothing,
                }
            }
            (found, _) => found,
        };
        let name = match found {
            Match::One(known) => known.name.clone(),
            Match::Nothing if self.is_new_name(name) => name.to_owned(),
            _ => return Ok(None),
        };
        // The host's own matching differs in details, and may know who it is.
        if let story::Lookup::Found(known) = story::find_character(&name)? {
            return Ok(Some(known));
        }
        Ok(match self.journal.create(Kind::Person, &name)? {
            true => self.find(&name)?.one().cloned(),
            false => None,
        })
    }

    pub(super) fn stat(&mut self, change: Part) -> Result<()> {
        let name = change
            .get("stat")
            .name()
            .or(change.name())
            .unwrap_or_default();
        let mut stats = Stats::load()?.0.into_iter();
        let Some(stat) = stats.find(|stat| names::fold(&stat.name) == names::fold(&name)) else {
            return Ok(());
        };
        let holder = match (stat.holders, change.get("who").name()) {
            (Holders::Story, _) => None,
            (_, who) => match self.find(who.as_deref().unwrap_or(THE_PLAYER[0]))? {
                Match::One(person) => Some(person.name.clone()),
                _ => return Ok(()),
            },
        };
        let (written, slot) = (change.get("value"), Slot::Stat(holder.clone(), stat.name));
        if let Some(name) = &holder {
            self.journal.create(Kind::Person, name)?;
        }
        let value = match stat.scale {
            Scale::Number(_) => {
                let is_rise = written.line().is_some_and(|line| line.starts_with('+'));
                let base = if is_rise {
                    self.journal.read(&slot)?.number()
                } else {
                    0
                };
                written
                    .number()
                    .map(|number| Value::Number(base.saturating_add(number)))
            }
            Scale::Choice(_) => written.line().map(Value::Text),
            Scale::Text => self.text(written, LONGEST_STAT).map(Value::Text),
        };
        if let Some(value) = value {
            self.journal.set(slot, value)?;
        }
        Ok(())
    }
}
