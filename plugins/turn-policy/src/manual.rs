//! The manual strategy: the player's selection, made in a form or with `/actors`.

use footlight_prose::markup::split_names;
use footlight_sdk::actions::{self, Request};
use footlight_sdk::ensemble::{NarratorSlot, Plan};
use footlight_sdk::story::{self, Seat};
use footlight_sdk::views::{self, Element, Form, Input, Placement, Row, Tone, View};
use footlight_sdk::{Advice, Error, Person, Result, player, settings};
use serde::{Deserialize, Serialize};

use crate::names::{self, Absent, MAX_NAMES};
use crate::round::Round;
use crate::{Settings, Strategy, TurnPolicy};

const CHOOSE: &str = "choose";

/// Travels as the action's attachment, so that no later turn can see it.
#[derive(Serialize, Deserialize)]
struct Selection {
    names: Vec<String>,
    has_direction: bool,
}

impl Selection {
    fn actors(&self, present: &[Person]) -> Result<Vec<Person>> {
        if self.names.is_empty() {
            return Err(names::refusal("Name at least one actor.", present));
        }
        names::resolve(&self.names, present, Absent::Refuse)
    }
}

pub fn plan(round: &Round) -> Result<Plan> {
    let Some(attachment) = round.action().and_then(|a| a.attachment.as_deref()) else {
        return Ok(round.plan(Vec::new(), Advice::User, "Nobody was chosen."));
    };
    let selection: Selection = serde_json::from_str(attachment)?;
    let actors = selection.actors(&round.present)?;
    if actors.len() > round.max_actors {
        player::notify(&format!(
            "The limit on actors in a round is {}, which leaves out {}.",
            round.max_actors,
            names::join(&actors[round.max_actors..])
        ));
    }
    let mut plan = round.plan(actors, Advice::User, "The player chose them.");
    if !selection.has_direction {
        plan.narrator = NarratorSlot::After;
    }
    Ok(plan)
}

impl views::Guest for TurnPolicy {
    fn render() -> Result<Vec<View>> {
        if !is_manual()? || story::get_seating()?.seat == Seat::Spectator {
            return Ok(Vec::new());
        }
        let row = |person: Person| Row {
            title: person.name,
            detail: String::new(),
            person: true,
        };
        let rows: Vec<Row> = present()?.into_iter().map(row).collect();
        let elements = match rows.is_empty() {
            true => vec![Element::text(Tone::Quiet, "Nobody else is here.")],
            false => vec![
                Element::Heading("Who can act".to_owned()),
                Element::List(rows),
                Element::Form(form()),
            ],
        };
        Ok(vec![View::new("Actors", Placement::Panel, elements)])
    }
}

fn form() -> Form {
    let inputs = vec![
        Input::new("actors", "Actors, one name a line", "").multiline(),
        Input::new("direction", "Direction (optional)", ""),
    ];
    Form::new("Choose actors", CHOOSE, "", inputs)
}

impl actions::Guest for TurnPolicy {
    fn act(request: Request) -> Result<()> {
        if !is_manual()? {
            let words =
                "Choosing actors needs the manual strategy: /set turn-policy.strategy=manual";
            return Err(Error::refused(words));
        }
        let value = |name: &str| request.value(name).unwrap_or_default();
        let (names, direction) = match request.name.as_str() {
            CHOOSE => (names::lines(value("actors")), value("direction")),
            "actors" => {
                let parts = request.text.split_once([':', '：']);
                let (list, direction) = parts.unwrap_or((&request.text, ""));
                (split_names(list), direction)
            }
            other => {
                return Err(Error::Refused(format!(
                    "Turn Policy has no action called “{other}”."
                )));
            }
        };
        let direction = direction.trim();
        let selection = Selection {
            names,
            has_direction: !direction.is_empty(),
        };
        let actors = selection.actors(&present()?)?;
        let text = match direction {
            "" => format!("The scene turns to {}.", names::join(&actors)),
            direction => direction.to_owned(),
        };
        player::direct(&text, &serde_json::to_string(&selection)?)
    }
}

fn is_manual() -> Result<bool> {
    Ok(settings::load::<Settings>()?.strategy == Strategy::Manual)
}

/// Those whom a plan request would list now.
fn present() -> Result<Vec<Person>> {
    let mut players = story::all(story::characters)?;
    players.retain(|character| character.player);
    let mut present = story::current_scene()?.present;
    present.retain(|person| players.iter().all(|player| player.id != person.id));
    present.truncate(MAX_NAMES);
    Ok(present)
}
