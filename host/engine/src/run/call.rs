//! The host, as one plugin call sees it.

mod cards;
mod denials;
mod effects;
mod host;
mod pictures;
mod reading;
mod staging;

use std::sync::{Arc, OnceLock};

use footlight_sandbox::Clock;
use footlight_sandbox::contract::{Block, Result};
use footlight_story::macros::LastMessages;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::ensemble::Ensemble;
use super::{Callee, Narration, Run, SharedStage};
use crate::trace::StepId;

pub(super) struct Call {
    run: Arc<Run>,
    callee: Callee,
    stage: SharedStage,
    clock: Arc<Clock>,
    step: StepId,
    /// The first permission that it lacked.
    denial: OnceLock<String>,
    logged_denials: Mutex<Vec<String>>,
    messages: OnceCell<LastMessages>,
    actor_blocks: OnceCell<Vec<Block>>,
}

impl Call {
    pub fn new(
        run: Arc<Run>,
        callee: Callee,
        stage: SharedStage,
        clock: Arc<Clock>,
        step: StepId,
    ) -> Self {
        Self {
            run,
            callee,
            stage,
            clock,
            step,
            denial: OnceLock::new(),
            logged_denials: Mutex::default(),
            messages: OnceCell::new(),
            actor_blocks: OnceCell::new(),
        }
    }

    fn ensemble(&self) -> Result<Ensemble<'_>> {
        Ok(Ensemble {
            narration: self.narration("call a service")?,
            run: &self.run,
            stage: &self.stage,
        })
    }

    fn narration(&self, what: &str) -> Result<&Arc<Narration>> {
        let denied = || self.out_of_place(format!("only `narrate` can {what}"));
        self.callee.narration.as_ref().ok_or_else(denied)
    }
}
