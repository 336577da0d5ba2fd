//! World Tracker: keeps shared state in step with the prose, and tells the narrator how it stands.

mod answer;
mod apply;
mod badges;
mod briefing;
mod choice;
mod clock;
mod corrections;
mod hand;
mod journal;
mod names;
mod operations;
mod panel;
mod profile;
mod question;
mod reading;
mod relevance;
mod secrets;
mod slot;
mod steps;
mod update;
mod world;

use footlight_sdk::{Block, Occasion, Result, actions, context, follow_up, views};

struct Tracker;
footlight_sdk::plugin!(Tracker: context, follow_up, views, actions);

impl context::Guest for Tracker {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        briefing::blocks()
    }
}

impl follow_up::Guest for Tracker {
    fn follow_up(turns: Vec<follow_up::Turn>) -> Result<()> {
        update::run(&turns)
    }
}

impl views::Guest for Tracker {
    fn render() -> Result<Vec<views::View>> {
        panel::sections()
    }
}

impl actions::Guest for Tracker {
    fn act(request: actions::Request) -> Result<()> {
        corrections::act(&request)
    }
}
