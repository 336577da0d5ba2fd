//! A round with actors: their lines in plan order, and the narration that joins them.

use footlight_prose::{Part, Teller, restore_draft};
use footlight_sdk::ensemble::{self, NarratorSlot, Plan};
use footlight_sdk::{Advice, Error, Person, Result, Segment, draft, player};
use serde::Serialize;

pub fn play(teller: &Teller, plan: &Plan) -> Result<Advice> {
    let mut round = Round {
        teller,
        so_far: Vec::new(),
        acted: Vec::new(),
        quiet: Vec::new(),
    };
    let mut failure = None;
    if plan.narrator == NarratorSlot::Before {
        failure = round.narrate_if_possible("lead-in", &plan.actors)?;
    }
    for actor in &plan.actors {
        round.perform(actor)?;
    }
    let acted = round.acted.clone();
    if round.so_far.is_empty() {
        return round.narrate("follow-on", &[]).map(|()| Advice::User);
    }
    if acted.is_empty() || plan.narrator == NarratorSlot::After {
        failure = round.narrate_if_possible("follow-on", &acted)?;
    }
    if let Some(cause) = &failure {
        player::notify(&format!(
            "The reply is kept without some of its narration. {cause}"
        ));
    }
    let went_to_plan = failure.is_none() && !acted.is_empty();
    Ok(if went_to_plan {
        plan.advice
    } else {
        Advice::User
    })
}

struct Round<'a> {
    teller: &'a Teller,
    /// What the draft holds.
    so_far: Vec<Segment>,
    acted: Vec<Person>,
    quiet: Vec<Person>,
}

#[derive(Serialize)]
struct Variables<'a> {
    actors: Vec<&'a str>,
    quiet: Vec<&'a str>,
    so_far: Option<String>,
}

impl Round<'_> {
    fn perform(&mut self, actor: &Person) -> Result<()> {
        let segments = ensemble::perform(&actor.id)?;
        segments.iter().try_for_each(draft::begin)?;
        let present = (self.so_far.iter().rev()).find_map(|it| it.cues.present.as_ref());
        match segments.is_empty() {
            true if present.is_some_and(|names| !self.teller.is_among(actor, names)) => {}
            true => self.quiet.push(actor.clone()),
            false => self.acted.push(actor.clone()),
        }
        self.so_far.extend(segments);
        Ok(())
    }

    fn narrate(&mut self, template: &str, actors: &[Person]) -> Result<()> {
        let variables = Variables {
            actors: names(actors),
            quiet: names(&self.quiet),
            so_far: (!self.so_far.is_empty()).then(|| footlight_prose::format(&self.so_far)),
        };
        let added = self.teller.tell_part(Part {
            so_far: &self.so_far,
            voiced: actors,
            note: self.teller.render(template, variables)?,
        })?;
        self.so_far.extend(added);
        Ok(())
    }

    /// If the model fails, this takes back what it had written and returns the cause.
    fn narrate_if_possible(&mut self, template: &str, actors: &[Person]) -> Result<Option<String>> {
        match self.narrate(template, actors) {
            Err(Error::Model(cause) | Error::Limit(cause)) => {
                restore_draft(&self.so_far).map(|()| Some(cause))
            }
            outcome => outcome.map(|()| None),
        }
    }
}

fn names(people: &[Person]) -> Vec<&str> {
    people.iter().map(|person| person.name.as_str()).collect()
}
