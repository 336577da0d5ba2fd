//! Folds old turns into chapters, and old chapters into parts, so that the prompt stays bounded.

mod actions;
mod backlog;
mod block;
mod boundary;
mod edition;
mod edits;
mod fit;
mod marks;
mod merging;
mod outline;
mod panel;
mod plan;
mod sizes;
mod writing;

use footlight_sdk::follow_up::{self, Turn};
use footlight_sdk::tasks::{self, Task};
use footlight_sdk::views::{self, View};
use footlight_sdk::{Block, Occasion, Result, context};

use crate::plan::Job;

struct HistoryCompaction;
footlight_sdk::plugin!(HistoryCompaction: context, follow_up, tasks, views, actions);

impl context::Guest for HistoryCompaction {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        Ok(block::story_so_far()?.into_iter().collect())
    }
}

impl follow_up::Guest for HistoryCompaction {
    fn follow_up(turns: Vec<Turn>) -> Result<()> {
        let entries = turns.iter().flat_map(|turn| &turn.entries);
        marks::note_revisions(entries.map(|entry| entry.position))
    }
}

impl tasks::Guest for HistoryCompaction {
    fn next_task(request: Option<String>) -> Result<Option<Task>> {
        plan::next(request.as_deref().map(serde_json::from_str).transpose()?)
    }

    fn run_task(task: Task) -> Result<()> {
        let job: Job = serde_json::from_str(&task.name)?;
        writing::carry_out(job.step, task.start..task.end)?;
        match job.at_once {
            true => edition::advance(),
            false => Ok(()),
        }
    }
}

impl views::Guest for HistoryCompaction {
    fn render() -> Result<Vec<View>> {
        Ok(vec![panel::render()?])
    }
}

impl footlight_sdk::actions::Guest for HistoryCompaction {
    fn act(request: footlight_sdk::actions::Request) -> Result<()> {
        actions::act(&request)
    }
}
