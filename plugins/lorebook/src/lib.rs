//! Gives the narrator the lore that the story calls up. The host matches keys, and this judges.

mod budget;
mod catalogue;
mod commands;
mod constants;
mod forms;
mod groups;
mod keys;
mod last_turn;
mod panel;
mod report;
mod scan;
mod secrets;
mod selection;
mod timers;
mod veil;
mod wording;

use footlight_sdk::actions::{self, Request};
use footlight_sdk::views::{self, View};
use footlight_sdk::{Block, Occasion, Person, Result, actor_context, context, lore, settings};
use serde::Deserialize;

use crate::last_turn::LastTurn;
use crate::report::Report;
use crate::selection::Selection;

struct Lorebook;
footlight_sdk::plugin!(Lorebook: context, actor_context, views, actions);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    scan_depth: u32,
    include_names: bool,
    budget: u32,
    turn_budget: u32,
    recursion: bool,
    case_sensitive: bool,
    whole_words: bool,
    group_scoring: bool,
    model_selection: bool,
}

impl context::Guest for Lorebook {
    fn blocks(occasion: Occasion) -> Result<Vec<Block>> {
        let overview = lore::get_overview()?;
        if overview.entries == 0 {
            return Report::default().keep().map(|()| Vec::new());
        }
        let (blocks, report) = Selection::blocks(&settings::load()?, &overview, &occasion)?;
        report.keep()?;
        LastTurn::explain_lack_of_room(report).map(|()| blocks)
    }
}

/// The host shows this call only the character's own lore, and what they witnessed.
impl actor_context::Guest for Lorebook {
    fn actor_blocks(_: Person) -> Result<Vec<Block>> {
        let overview = lore::get_overview()?;
        if overview.entries == 0 {
            return Ok(Vec::new());
        }
        let settings = Settings {
            model_selection: false,
            ..settings::load()?
        };
        Ok(Selection::blocks(&settings, &overview, &Occasion::Advance)?.0)
    }
}

impl views::Guest for Lorebook {
    fn render() -> Result<Vec<View>> {
        Ok(vec![panel::view()?])
    }
}

impl actions::Guest for Lorebook {
    fn act(request: Request) -> Result<()> {
        commands::act(&request)
    }
}
