//! Keeps exact count of items, money and equipment.

mod change;
mod exchange;
mod ledger;
mod listing;
mod refusal;

use footlight_sdk::actions::{self, Request};
use footlight_sdk::story;
use footlight_sdk::tools::{self, Tool};
use footlight_sdk::views::{self, View};
use footlight_sdk::{Block, Cadence, Error, Occasion, Result, bag, context, player, templates};
use serde_json::json;

const CHECK: &str = "check-bag";
const CHANGE: &str = "change-inventory";

struct Inventory;
footlight_sdk::plugin!(Inventory: context, tools, views, actions);

impl context::Guest for Inventory {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        let rules = templates::render("rules", &json!({}))?;
        let block = Block::new("inventory rules", Cadence::Never, rules);
        // It outranks all of the setting but the premise, since the tools are offered without it too.
        Ok(vec![block.priority(226).order(50)])
    }
}

impl tools::Guest for Inventory {
    fn list_tools() -> Result<Vec<Tool>> {
        let tool = |name: &str, description: &str, parameters: &str| Tool {
            name: name.to_owned(),
            description: description.to_owned(),
            parameters: parameters.to_owned(),
        };
        Ok(vec![
            tool(
                CHECK,
                "Lists what the player carries. A query narrows it by name or tag.",
                listing::PARAMETERS,
            ),
            tool(
                CHANGE,
                "Changes what the player carries. One call is one whole exchange: remove the \
                 price and add the goods together.",
                change::PARAMETERS,
            ),
        ])
    }

    fn call(name: String, arguments: String) -> Result<String> {
        match name.as_str() {
            CHECK => listing::for_narrator(&arguments),
            _ => exchange::settle(&arguments),
        }
    }
}

impl views::Guest for Inventory {
    fn render() -> Result<Vec<View>> {
        let page = player::view_state().parse().unwrap_or(0);
        Ok(vec![bag::section(page, 1)?])
    }
}

impl actions::Guest for Inventory {
    fn act(request: Request) -> Result<()> {
        match request.name.as_str() {
            "bag" => player::answer(&listing::for_player(&request.text)?),
            bag::TURN_PAGE => player::set_view_state(&request.text),
            other => {
                let before = story::all(story::items)?;
                let unknown = || Error::Refused(format!("There is no action “{other}”."));
                bag::act(&request).ok_or_else(unknown)??;
                ledger::note_corrections(&before)
            }
        }
    }
}
