//! Moves, what becomes of places, and counting visits.

use footlight_sdk::Result;

use super::Application;
use crate::answer::Part;
use crate::journal::Journal;
use crate::names::{self, Match};
use crate::reading::{Reading, Stop};
use crate::slot::{PlaceField, Slot, Value};
use crate::update::Trail;
use crate::world::Kind;

/// A reply may hold any number of cues.
const MOST_ARRIVALS: usize = 32;
const LONGEST_STATUS: usize = 100;

impl Application<'_> {
    pub(super) fn place(&mut self, change: Part) -> Result<()> {
        let Some(written) = change.name() else {
            return Ok(());
        };
        let world = &self.journal.world;
        let scene = world.scene.place.clone().unwrap_or_default();
        let is_the_scene = names::fold(&scene) == names::fold(&written);
        let (name, is_here) = match names::resolve(&world.places, &written) {
            Match::One(place) => (place.name.clone(), world.here() == Some(place)),
            Match::Nothing if is_the_scene => (scene, true),
            Match::Nothing if self.is_new_name(&written) => (written.clone(), false),
            _ => return Ok(()),
        };
        let may_be_here = is_here || self.reading.allows(&written, self.settled.place);
        if !may_be_here || !self.journal.create(Kind::Place, &name)? {
            return Ok(());
        }
        self.describe(Slot::Place(name.clone(), PlaceField::Description), change)?;
        let status = Slot::Place(name.clone(), PlaceField::Status);
        self.set_text(status, change.get("status"), LONGEST_STATUS)?;
        if !is_here {
            self.journal.set(Slot::Setting, Value::Text(name))?;
        }
        Ok(())
    }
}

/// Adds a visit for each arrival since the update that left this trail.
pub fn count_visits(journal: &mut Journal, reading: &Reading, trail: &Trail) -> Result<()> {
    let now = journal.world.scene.place.clone();
    let mut route = reading.route();
    let is_stale =
        |stop: &&Stop| matches!(stop, Stop::Found(at) if Some(*at) == trail.found_at.as_deref());
    route.drain(..route.iter().take_while(is_stale).count());
    let mut route: Vec<&str> = route
        .into_iter()
        .map(|(Stop::Found(at) | Stop::Cued(at))| at)
        .collect();
    route.extend(now.as_deref());
    route.dedup();

    let known_as = |journal: &Journal, name: &str| match names::resolve(&journal.world.places, name)
    {
        Match::One(place) => Some(place.name.clone()),
        Match::Nothing => Some(name.trim().to_owned()),
        Match::Several => None,
    };
    let mut last = trail
        .left
        .place
        .as_deref()
        .and_then(|name| known_as(journal, name));
    for stop in &route[route.len().saturating_sub(MOST_ARRIVALS)..] {
        let place = known_as(journal, stop);
        if let Some(name) = place.clone().filter(|_| place != last)
            && journal.create(Kind::Place, &name)?
        {
            let slot = Slot::Place(name, PlaceField::Visits);
            let visits = journal.read(&slot)?.number() + 1;
            journal.set(slot, Value::Number(visits))?;
        }
        last = place;
    }
    Ok(())
}
