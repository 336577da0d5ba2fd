//! Milestones, and the player's corrections to them.
//!
//! Shared state holds a thread's milestones as one list, which has the model's words in it, and a
//! retry carries corrections over. So the player's are kept apart until the next update.

use footlight_sdk::story::{self, Milestone, Thread};
use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::slot::{Slot, ThreadField, Value};
use crate::world::World;

const KEY: &str = "milestones";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub text: String,
    pub done: bool,
}

impl Step {
    pub fn all_of(thread: &Thread) -> Vec<Self> {
        let step = |milestone: &Milestone| Self {
            text: milestone.text.clone(),
            done: milestone.done,
        };
        thread.milestones.iter().map(step).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub thread: String,
    pub text: String,
    pub change: Change,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Change {
    Add { done: bool },
    Mark { done: bool },
    Remove,
}

fn edits() -> Result<Vec<Edit>> {
    Ok(data::get(KEY)?.unwrap_or_default())
}

pub fn correct(new: Vec<Edit>) -> Result<()> {
    match new.is_empty() {
        true => Ok(()),
        false => data::set(KEY, &Vec::from_iter(edits()?.into_iter().chain(new))),
    }
}

/// Drops the corrections to a thread that is being removed.
pub fn forget(thread: &str) -> Result<()> {
    let mut edits = edits()?;
    edits.retain(|edit| edit.thread != thread);
    data::set(KEY, &edits)
}

/// Every thread, as the player has corrected it.
pub fn threads() -> Result<Vec<Thread>> {
    let mut threads = story::all(story::threads)?;
    if threads.is_empty() {
        return Ok(threads);
    }
    for Edit {
        thread,
        text,
        change,
    } in edits()?
    {
        let Some(thread) = threads.iter_mut().find(|known| known.name == thread) else {
            continue;
        };
        let steps = &mut thread.milestones;
        match (change, steps.iter().position(|step| step.text == text)) {
            (Change::Add { done } | Change::Mark { done }, Some(at)) => steps[at].done = done,
            (Change::Add { done }, None) => steps.push(Milestone { text, done }),
            (Change::Remove, Some(at)) => drop(steps.remove(at)),
            _ => {}
        }
    }
    Ok(threads)
}

/// Moves the player's corrections into shared state.
pub fn settle(world: &World) -> Result<()> {
    let edits = edits()?;
    if edits.is_empty() {
        return Ok(());
    }
    for thread in &world.threads {
        if edits.iter().any(|edit| edit.thread == thread.name) {
            let slot = Slot::Thread(thread.name.clone(), ThreadField::Milestones);
            slot.stage(world, Value::Steps(Step::all_of(thread)))?;
        }
    }
    data::remove(KEY)
}
