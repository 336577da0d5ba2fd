//! Finds what the narrator repeats, shows it, and steers the narrator away from it.
//!
//! Every call counts afresh from the replies on the path, so undo, retry and editing need no care.
//! Only a model's review is stored.

mod actions;
mod finder;
mod panel;
mod report;
mod review;
mod settings;
mod steering;
mod window;

use footlight_sdk::tasks::{self, Task};
use footlight_sdk::views::{self, View};
use footlight_sdk::{Block, Occasion, Person, Result, actor_context, context};

struct StyleReview;
footlight_sdk::plugin!(StyleReview: context, actor_context, tasks, views, actions);

impl context::Guest for StyleReview {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        Ok(steering::block()?.into_iter().collect())
    }
}

/// The host narrows what this reads, so an actor hears only of what its character witnessed.
impl actor_context::Guest for StyleReview {
    fn actor_blocks(_: Person) -> Result<Vec<Block>> {
        Ok(steering::block()?.into_iter().collect())
    }
}

impl tasks::Guest for StyleReview {
    fn next_task(request: Option<String>) -> Result<Option<Task>> {
        review::due(request.is_some())
    }

    fn run_task(task: Task) -> Result<()> {
        review::carry_out(task.end)
    }
}

impl views::Guest for StyleReview {
    fn render() -> Result<Vec<View>> {
        Ok(vec![panel::render()?])
    }
}

impl footlight_sdk::actions::Guest for StyleReview {
    fn act(request: footlight_sdk::actions::Request) -> Result<()> {
        actions::act(&request)
    }
}
