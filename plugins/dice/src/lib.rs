//! Rolls dice for the player and the narrator.

mod ability;
mod check;
mod command;
mod difficulty;
mod roll;

use footlight_sdk::actions::{self, Request};
use footlight_sdk::tools::{self, Tool};
use footlight_sdk::views::{self, Button, Card, Element, Look, Placement, View};
use footlight_sdk::{Block, Cadence, Error, Occasion, Result, context, story, templates};
use serde_json::json;

use crate::ability::Ability;
use crate::command::Rolled;

const ROLL: &str = "roll";

struct Table;
footlight_sdk::plugin!(Table: context, tools, views, actions);

impl context::Guest for Table {
    fn blocks(occasion: Occasion) -> Result<Vec<Block>> {
        let rules = templates::render("rules", &json!({ "abilities": ability::described()? }))?;
        let rules = Block::new("dice rules", Cadence::Never, rules);
        let mut blocks = vec![rules.priority(200).order(51)];
        let turn_start = match occasion {
            Occasion::Action(_) => story::reply_position()?.saturating_sub(1),
            Occasion::Advance => story::reply_position()?,
            Occasion::Continuation(_) => return Ok(blocks),
        };
        let rolls = Rolled::before(turn_start)?.latest;
        if !rolls.is_empty() {
            let rolls: Vec<String> = rolls.iter().map(|roll| roll.badge().text).collect();
            let rolled = templates::render("rolled", &json!({ "rolls": rolls }))?;
            let rolled = Block::new("your rolls", Cadence::Turn, rolled);
            blocks.push(rolled.priority(240).order(900));
        }
        Ok(blocks)
    }
}

impl tools::Guest for Table {
    fn list_tools() -> Result<Vec<Tool>> {
        Ok(vec![Tool {
            name: "roll-check".to_owned(),
            description: "Rolls for a risky attempt by the player's character, and says whether \
                          it succeeds."
                .to_owned(),
            parameters: check::PARAMETERS.to_owned(),
        }])
    }

    fn call(_name: String, arguments: String) -> Result<String> {
        check::make(&arguments)
    }
}

impl views::Guest for Table {
    fn render() -> Result<Vec<View>> {
        let abilities = ability::of_player()?;
        if abilities.is_empty() {
            return Ok(Vec::new());
        }
        let mut elements = vec![Element::Heading("Abilities".to_owned())];
        elements.extend(abilities.iter().map(card).map(Element::Card));
        let view = View::new("World", Placement::Panel, elements);
        Ok(vec![view.section("stats", 35, 0)])
    }
}

fn card(ability: &Ability) -> Card {
    let mut note = format!("{} of {}", ability.value, ability.max);
    if ability.equipment != 0 {
        note += &format!(", and {:+} from equipment", ability.equipment);
    }
    Card {
        tag: format!("{:+}", ability.modifier + ability.equipment),
        look: Look::Line,
        note,
        buttons: vec![Button::new("Roll", ROLL, &ability.name)],
        ..Card::new(&ability.name, &ability.description)
    }
}

impl actions::Guest for Table {
    fn act(request: Request) -> Result<()> {
        match request.name.as_str() {
            ROLL => command::roll(&request.text),
            other => Err(Error::Refused(format!("There is no action “{other}”."))),
        }
    }
}
