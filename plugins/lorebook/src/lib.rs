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
use footlight_sdk::{Block, Occasion, Result, context, lore, settings};
use serde::Deserialize;

use crate::report::Report;
use crate::selection::Selection;

struct Lorebook;
footlight_sdk::plugin!(Lorebook: context, views, actions);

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
        Selection::blocks(&settings::load()?, &overview, &occasion)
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
