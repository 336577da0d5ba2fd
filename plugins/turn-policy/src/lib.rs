//! Chooses which characters act in a round.

mod director;
mod manual;
mod mention;
mod names;
mod round;

use footlight_sdk::ensemble::{Plan, PlanRequest};
use footlight_sdk::{Advice, Error, Occasion, Result, planner, random, settings};
use serde::Deserialize;

use crate::names::Absent;
use crate::round::Round;

struct TurnPolicy;
footlight_sdk::plugin!(TurnPolicy: planner, views, actions);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    strategy: Strategy,
    actor_order: String,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Strategy {
    Mention,
    List,
    Random,
    Manual,
    Director,
}

impl planner::Guest for TurnPolicy {
    fn make_plan(request: PlanRequest) -> Result<Plan> {
        let settings: Settings = settings::load()?;
        let round = Round::new(request)?;
        if matches!(round.occasion, Occasion::Continuation(_)) {
            return Ok(round.plan(
                Vec::new(),
                Advice::User,
                "The narrator is finishing a reply.",
            ));
        }
        match settings.strategy {
            Strategy::Mention => mention::plan(&round),
            Strategy::List => in_order(&round, &settings.actor_order),
            Strategy::Random => Ok(at_random(&round)),
            Strategy::Manual => manual::plan(&round),
            Strategy::Director => director::plan(&round),
        }
    }
}

fn in_order(round: &Round, order: &str) -> Result<Plan> {
    let listed = names::lines(order);
    let mut actors = names::resolve(&listed, &round.present, Absent::Skip);
    if let Err(Error::Refused(words)) = &mut actors {
        words.insert_str(0, "Turn Policy’s “Actor order” setting cannot be used. ");
    }
    let mut actors = actors?;
    let mut rest = round.present.clone();
    rest.retain(|person| !actors.contains(person));
    if !listed.is_empty() {
        // A set order should not shift as people come and go.
        rest.sort_by_cached_key(|person| person.name.to_lowercase());
    }
    actors.extend(rest);
    Ok(round.plan(actors, round.advice(), "They are next in the set order."))
}

fn at_random(round: &Round) -> Plan {
    let mut actors = round.present.clone();
    actors.retain(|person| round.acting().is_none_or(|actor| actor.id != person.id));
    actors.sort_by_cached_key(|person| random::roll(&person.id));
    round.plan(actors, round.advice(), "They were drawn at random.")
}
