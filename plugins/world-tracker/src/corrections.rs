//! What the panel's forms and buttons, and the slash commands, do.
//!
//! A form is filled with what a model wrote, and a retry carries corrections over. So only the
//! fields that the player changed are staged.

use footlight_sdk::actions::Request;
use footlight_sdk::stats::{Holders, Scale};
use footlight_sdk::{Error, Result, bag, story};

use crate::hand;
use crate::names::{self, Named};
use crate::panel::{ITEMS, Pages};
use crate::profile::Stats;
use crate::slot::{PersonField, PlaceField, Slot, ThreadField, Value};
use crate::steps::{self, Change, Edit};
use crate::world::{Kind, World};

pub const DONE: &str = "[x]";
pub const NOT_DONE: &str = "[ ]";
const LONGEST: usize = 4_000;

pub fn act(request: &Request) -> Result<()> {
    if let Some(done) = bag::act(request) {
        return done;
    }
    let (mut desk, argument) = (
        Desk {
            world: World::load()?,
            request,
        },
        request.text.trim(),
    );
    let written_name = request.value("name").unwrap_or(argument);
    match request.name.as_str() {
        bag::TURN_PAGE => Pages::load().turn(ITEMS, argument.parse().unwrap_or(0)),
        "page" => {
            let (list, page) = argument.split_once(' ').unwrap_or_default();
            Pages::load().turn(list, page.parse().unwrap_or(0))
        }
        "time" if argument.is_empty() => refuse("Say when it is, as in /time Day 3, 18:40."),
        "time" => desk.set(Slot::Time, Value::text(argument)),
        "stat" => desk.stat_command(argument),
        "correct-stats" => {
            let holder = Some(argument).filter(|name| !name.is_empty());
            let mut values = request.values.iter();
            values.try_for_each(|(stat, value)| desk.stat(holder, stat, value.trim()))
        }
        "add-person" => {
            desk.add(Kind::Person, written_name)?;
            desk.person(written_name)?;
            desk.set(Slot::Present(written_name.to_owned()), Value::Flag(true))
        }
        "add-place" => desk
            .add(Kind::Place, written_name)
            .and_then(|()| desk.place(written_name)),
        "add-thread" | "thread" => desk
            .add(Kind::Thread, written_name)
            .and_then(|()| desk.thread(written_name)),
        "correct-person" => desk.person(argument),
        "correct-place" => desk.place(argument),
        "correct-thread" => desk.thread(argument),
        "bring-here" | "send-away" => desk.set(
            Slot::Present(argument.to_owned()),
            Value::Flag(request.name == "bring-here"),
        ),
        "remove-person" => {
            desk.set(Slot::Present(argument.to_owned()), Value::Flag(false))?;
            desk.remove(Kind::Person, argument)
        }
        "remove-place" => desk.remove(Kind::Place, argument),
        "remove-thread" => {
            steps::forget(argument).and_then(|()| desk.remove(Kind::Thread, argument))
        }
        other => refuse(format!("There is no action “{other}”.")),
    }
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::refused(why))
}

struct Desk<'a> {
    world: World,
    request: &'a Request,
}

impl Desk<'_> {
    fn set(&mut self, slot: Slot, value: Value) -> Result<()> {
        let is_same = match (slot.read(&self.world)?, &value) {
            (Value::Missing, _) => return refuse("That is no longer in the story."),
            (Value::Text(old), Value::Text(new)) => old.trim() == new,
            (old, new) => old == *new,
        };
        if is_same {
            return Ok(());
        } else if matches!(&value, Value::Text(text) if text.chars().count() > LONGEST) {
            return refuse(format!(
                "A field holds up to {LONGEST} characters. Shorten it."
            ));
        }
        slot.stage(&self.world, value)?;
        hand::mark(&slot)?;
        let Some((kind, name)) = slot.record() else {
            return Ok(());
        };
        // An edit of the reply that brought a record in must not take it away from the player.
        hand::mark(&Slot::Exists(kind, name.to_owned()))?;
        self.world.reload(kind)
    }

    fn text(&mut self, slot: Slot, input: &str) -> Result<()> {
        let value = self.request.value(input);
        value.map_or(Ok(()), |text| self.set(slot, Value::text(text)))
    }

    fn aliases(&mut self, slot: Slot) -> Result<()> {
        let old = slot.read(&self.world)?.into_names().join(", ");
        let Some(written) = self.request.value("aliases").filter(|new| *new != old) else {
            return Ok(());
        };
        let names = written
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty());
        self.set(slot, Value::Names(names.map(Into::into).collect()))
    }

    fn add(&mut self, kind: Kind, name: &str) -> Result<()> {
        fn owner<'a, T: Named>(records: &'a [T], name: &str) -> Option<&'a str> {
            let wanted = names::fold(name);
            let has_it = |record: &&T| record.spellings().any(|own| own == wanted);
            records.iter().find(has_it).map(Named::name)
        }
        let taken = match kind {
            Kind::Person => owner(&self.world.people, name),
            Kind::Place => owner(&self.world.places, name),
            _ => owner(&self.world.threads, name),
        };
        match taken {
            _ if name.is_empty() => refuse("Give it a name."),
            Some(owner) => refuse(format!(
                "The story already has “{owner}”. Correct that card instead."
            )),
            None => self.set(Slot::Exists(kind, name.to_owned()), Value::Flag(true)),
        }
    }

    fn remove(&mut self, kind: Kind, name: &str) -> Result<()> {
        self.set(Slot::Exists(kind, name.to_owned()), Value::Flag(false))
    }

    fn person(&mut self, name: &str) -> Result<()> {
        // Someone whom only a cue has named gets a record now.
        if self.world.people.iter().any(|person| person.name == name) {
            self.set(
                Slot::Exists(Kind::Person, name.to_owned()),
                Value::Flag(true),
            )?;
        }
        for (field, input, _) in PersonField::TEXTS {
            self.text(Slot::Person(name.to_owned(), field), input)?;
        }
        self.aliases(Slot::Person(name.to_owned(), PersonField::Aliases))
    }

    fn place(&mut self, name: &str) -> Result<()> {
        let slot = |field| Slot::Place(name.to_owned(), field);
        self.text(slot(PlaceField::Description), "description")?;
        self.text(slot(PlaceField::Status), "status")?;
        self.aliases(slot(PlaceField::Aliases))?;
        match self.request.value("visits").map(str::parse::<u32>) {
            Some(Ok(visits)) => self.set(slot(PlaceField::Visits), Value::Number(visits.into())),
            Some(Err(_)) => refuse("Visits must be a whole number, 0 or more."),
            None => Ok(()),
        }
    }

    fn thread(&mut self, name: &str) -> Result<()> {
        let slot = |field| Slot::Thread(name.to_owned(), field);
        self.text(slot(ThreadField::Kind), "kind")?;
        self.text(slot(ThreadField::Status), "status")?;
        self.text(slot(ThreadField::Description), "description")?;
        let Some(lines) = self.request.value("milestones") else {
            return Ok(());
        };
        let old = slot(ThreadField::Milestones)
            .read(&self.world)?
            .into_steps();
        let new: Vec<(&str, bool)> = lines.lines().filter_map(milestone).collect();
        let mut changes = Vec::new();
        for &(text, done) in &new {
            match old.iter().find(|step| step.text == text) {
                None => changes.push((text, Change::Add { done })),
                Some(step) if step.done != done => changes.push((text, Change::Mark { done })),
                Some(_) => {}
            }
        }
        let gone = old
            .iter()
            .filter(|step| new.iter().all(|(text, _)| *text != step.text));
        changes.extend(gone.map(|step| (step.text.as_str(), Change::Remove)));
        let mut edits = Vec::new();
        for (text, change) in changes {
            hand::mark(&(name, text))?;
            hand::mark(&Slot::Exists(Kind::Thread, name.to_owned()))?;
            let (thread, text) = (name.to_owned(), text.to_owned());
            edits.push(Edit {
                thread,
                text,
                change,
            });
        }
        steps::correct(edits)
    }

    fn stat(&mut self, holder: Option<&str>, name: &str, written: &str) -> Result<()> {
        let Some(stat) = Stats::load()?.0.into_iter().find(|stat| stat.name == name) else {
            return refuse(format!("This world has no stat called “{name}”."));
        };
        // The host refuses text for a number, and says what the range is.
        let value = match (stat.scale, written.parse()) {
            (Scale::Number(_), Ok(number)) => Value::Number(number),
            _ => Value::text(written),
        };
        self.set(Slot::Stat(holder.map(Into::into), stat.name), value)
    }

    /// "Nerve = 4", or "Odo: Trust = 2".
    fn stat_command(&mut self, line: &str) -> Result<()> {
        let Some((target, value)) = line.split_once('=') else {
            return refuse("Write /stat STAT = VALUE, or /stat NAME: STAT = VALUE.");
        };
        let current = story::get_seating()?.current.name;
        let (who, name) = target.split_once(':').unwrap_or((&current, target));
        let stats = Stats::load()?.0;
        let Some(stat) = stats
            .iter()
            .find(|stat| names::fold(&stat.name) == names::fold(name))
        else {
            return refuse(format!("This world has no stat called “{}”.", name.trim()));
        };
        let holder = match names::resolve(&self.world.people, who.trim()).one() {
            _ if stat.holders == Holders::Story => None,
            Some(person)
                if Stats::load()?
                    .of(Some(person))?
                    .iter()
                    .any(|(held, _)| held == stat) =>
            {
                Some(person.name.clone())
            }
            Some(person) => return refuse(format!("{} has no {}.", person.name, stat.name)),
            None => return refuse(format!("Nobody is called “{}”.", who.trim())),
        };
        self.stat(holder.as_deref(), &stat.name, value.trim())
    }
}

/// A line of the form, and whether it is ticked.
fn milestone(line: &str) -> Option<(&str, bool)> {
    let line = line.trim();
    let ticked = [DONE, "[X]"]
        .into_iter()
        .find_map(|mark| line.strip_prefix(mark));
    let unticked = [NOT_DONE, "[]"]
        .into_iter()
        .find_map(|mark| line.strip_prefix(mark));
    let text = ticked.or(unticked).unwrap_or(line).trim();
    (!text.is_empty()).then_some((text, ticked.is_some()))
}
