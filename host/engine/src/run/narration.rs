//! The part of a turn that plugins play: prepare, context, narrate.

use std::sync::Arc;

use footlight_sandbox::contract::{self, Block, Occasion};
use footlight_sandbox::{DraftStep, Export, Failure};
use footlight_story::{Action, PluginId, State, Write, limits};
use parking_lot::Mutex;

use super::{Callee, Run, SharedStage};
use crate::event::Outbox;
use crate::{Draft, DraftChange, Error, Event, Result};

/// A reply in the making. It outlives the call that writes it, so a Stop leaves the draft.
pub(crate) struct Narration {
    pub occasion: Occasion,
    /// The position that the prompt's history stops before.
    pub history_end: u32,
    outbox: Outbox,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    draft: Draft,
    /// All that has been written, withdrawn or not, so that resetting cannot go on for ever.
    bytes: usize,
    blocks: Vec<(PluginId, Vec<Block>)>,
    /// How the prompt's window moved, to be committed with the turn.
    window: Vec<Write>,
}

impl Narration {
    pub fn new(occasion: Occasion, history_end: u32, draft: Draft, outbox: Outbox) -> Arc<Self> {
        Arc::new(Self {
            occasion,
            history_end,
            outbox,
            progress: Mutex::new(Progress {
                draft,
                ..Progress::default()
            }),
        })
    }

    /// Runs the plugins. Only the narrator's failure is an error.
    pub async fn write(self: &Arc<Self>, run: &Arc<Run>, stage: &SharedStage) -> Result<()> {
        let narrator = run.plugins.narrator().ok_or(Error::NoNarrator)?;
        for callee in run.callees(Export::Prepare) {
            let occasion = self.occasion_for(&callee);
            run.contribute(&callee, stage, |call| call.prepare(&occasion))
                .await;
        }
        for callee in run.callees(Export::Context) {
            let occasion = self.occasion_for(&callee);
            let blocks = run
                .contribute(&callee, stage, |call| call.blocks(&occasion))
                .await;
            let plugin = callee.plugin.id().clone();
            self.progress
                .lock()
                .blocks
                .extend(blocks.map(|blocks| (plugin, blocks)));
        }

        let callee = Callee {
            narration: Some(self.clone()),
            ..Callee::new(&narrator, Export::Narration)
        };
        let occasion = self.occasion_for(&callee);
        let failure = match run
            .call(&callee, stage, |call| call.narrate(&occasion))
            .await
        {
            Ok(_) if self.draft().has_new_text() => return Ok(()),
            Ok(_) => Failure::Error(contract::Error::Failed("it wrote nothing".to_owned())),
            // These words are the host's own, and the plugin is not to blame.
            Err(Failure::Error(contract::Error::Model(words))) => {
                return Err(Error::Request(words));
            }
            Err(failure) => failure,
        };
        let plugin = narrator.name().to_owned();
        Err(Error::Plugin { plugin, failure })
    }

    /// A plugin that may not read the story learns only what kind of turn this is.
    fn occasion_for(&self, callee: &Callee) -> Occasion {
        match &self.occasion {
            occasion if callee.reads_story() => occasion.clone(),
            Occasion::Action(_) => Occasion::Action(Action::default().into()),
            Occasion::Continuation(_) => Occasion::Continuation(Vec::new()),
            Occasion::Advance => Occasion::Advance,
        }
    }

    pub fn draft(&self) -> Draft {
        self.progress.lock().draft.clone()
    }

    pub fn window(&self) -> Vec<Write> {
        self.progress.lock().window.clone()
    }

    pub(super) fn set_window(&self, writes: Vec<Write>) {
        self.progress.lock().window = writes;
    }

    /// What each context plugin contributed.
    pub(super) fn blocks(&self) -> Vec<(PluginId, Vec<Block>)> {
        self.progress.lock().blocks.clone()
    }

    pub(super) fn step(&self, step: DraftStep, state: &State) -> contract::Result<()> {
        // Empty steps count too, since each is an event for the client.
        const STEP: usize = 8;
        let (change, bytes) = match step {
            DraftStep::Begin(segment) => {
                let bytes = segment.text.len() + limits::NAME;
                (DraftChange::Begin(segment.resolve(state)), bytes)
            }
            DraftStep::Write(text) => {
                let bytes = text.len();
                (DraftChange::Text(text), bytes)
            }
            DraftStep::Reset => (DraftChange::Reset, 0),
        };
        let mut progress = self.progress.lock();
        progress.bytes += bytes + STEP;
        if progress.bytes > limits::REPLY {
            let words = format!("a reply may be at most {} MiB", limits::REPLY >> 20);
            return Err(contract::Error::Limit(words));
        }
        drop(progress);
        self.change(change);
        Ok(())
    }

    pub(super) fn change(&self, change: DraftChange) {
        self.progress.lock().draft.apply(change.clone());
        self.outbox.send(Event::Draft(change));
    }
}
