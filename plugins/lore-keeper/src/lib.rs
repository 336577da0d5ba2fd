//! Proposes new, merged and updated lore after each chapter. The host lays it over the story's own.

mod answer;
mod commands;
mod panel;
mod passage;
mod plan;
mod proposal;
mod question;
mod rejections;
mod review;
mod shelf;

use footlight_sdk::Result;
use footlight_sdk::actions::{self, Request};
use footlight_sdk::tasks::{self, Task};
use footlight_sdk::views::{self, View};

struct LoreKeeper;
footlight_sdk::plugin!(LoreKeeper: tasks, views, actions);

impl tasks::Guest for LoreKeeper {
    fn next_task(request: Option<String>) -> Result<Option<Task>> {
        plan::next(request.as_deref())
    }

    fn run_task(task: Task) -> Result<()> {
        plan::carry_out(&task)
    }
}

impl views::Guest for LoreKeeper {
    fn render() -> Result<Vec<View>> {
        Ok(vec![panel::view()?])
    }
}

impl actions::Guest for LoreKeeper {
    fn act(request: Request) -> Result<()> {
        commands::act(&request)
    }
}
