//! The part of a turn that plugins play: prepare, context, narrate.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_sandbox::contract::{self, Advice, Block, Occasion};
use footlight_sandbox::{DraftStep, Export, Failure};
use footlight_story::{
    Action, ActionKind, Body, Entry, PluginId, RecordId, Scene, Service, State, Write, limits,
};
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::tags::Lifted;
use super::{Callee, Run, SharedStage, shared};
use crate::event::Outbox;
use crate::{Draft, DraftChange, Error, Event, Result, prompt};

/// A reply in the making. It outlives the call that writes it, so a Stop leaves the draft.
pub(crate) struct Narration {
    /// The action that it answers, or the reply that it continues.
    pub subject: Option<Entry>,
    /// The scene as the reply begins.
    pub scene: Scene,
    /// The position that the prompt's history stops before.
    pub history_end: u32,
    /// What the player asks of this attempt alone.
    pub instruction: Option<String>,
    pub(super) lifted: Lifted,
    outbox: Outbox,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    draft: Draft,
    /// The last draft that was cleared for a rewrite.
    withdrawn: Option<Draft>,
    service_calls: BTreeMap<Service, u32>,
    /// All that has been written, withdrawn or not, so that resetting cannot go on for ever.
    bytes: usize,
    blocks: Vec<(PluginId, Vec<Block>)>,
    lacks_blocks: bool,
    /// How the prompt's window moved, to be committed with the turn.
    window: Vec<Write>,
}

impl Narration {
    pub fn new(
        subject: Option<Entry>,
        scene: Scene,
        history_end: u32,
        instruction: Option<String>,
        draft: Draft,
        outbox: Outbox,
    ) -> Arc<Self> {
        Arc::new(Self {
            subject,
            scene,
            history_end,
            instruction,
            lifted: Lifted::default(),
            outbox,
            progress: Mutex::new(Progress {
                draft,
                ..Progress::default()
            }),
        })
    }

    /// Runs the plugins. Only the narrator's failure is an error.
    pub async fn write(self: &Arc<Self>, run: &Arc<Run>, stage: &SharedStage) -> Result<Advice> {
        let narrator = run.plugins.narrator().ok_or(Error::NoNarrator)?;
        for callee in run.callees(Export::Prepare) {
            let occasion = self.occasion_for(&callee);
            run.contribute(&callee, stage, |call| call.prepare(&occasion))
                .await;
        }
        // The history that the prompt will need is read meanwhile.
        let state = stage.lock().state().clone();
        let recent = prompt::likely_history(&state, self.history_end);
        let (_, ()) = tokio::join!(run.entries_at(&recent), self.gather_blocks(run, stage));

        let callee = Callee {
            narration: Some(self.clone()),
            ..Callee::new(&narrator, Export::Narration)
        };
        let occasion = self.occasion_for(&callee);
        let failure = match run
            .call(&callee, stage, |call| call.narrate(&occasion))
            .await
        {
            Ok(advice) if self.draft().has_new_text() => {
                self.lifted.stage(run, stage, &self.draft().segments);
                return Ok(advice);
            }
            Ok(_) => Failure::Error(contract::Error::Failed("it wrote nothing".to_owned())),
            // The narrator is not to blame for these.
            Err(Failure::Error(
                contract::Error::Model(words) | contract::Error::Refused(words),
            )) => {
                return Err(Error::Request(words));
            }
            Err(failure) => failure,
        };
        let plugin = narrator.name().to_owned();
        Err(Error::Plugin { plugin, failure })
    }

    /// The plugins work side by side, and what they stage is taken in their order.
    async fn gather_blocks(&self, run: &Arc<Run>, stage: &SharedStage) {
        let ask = |callee: Callee| {
            let (run, occasion) = (run.clone(), self.occasion_for(&callee));
            let fork = shared(stage.lock().fork());
            AbortOnDropHandle::new(tokio::spawn(async move {
                let blocks = run.contribute(&callee, &fork, |call| call.blocks(&occasion));
                Some((callee.plugin.id().clone(), blocks.await?, fork))
            }))
        };
        for asked in Vec::from_iter(run.callees(Export::Context).into_iter().map(ask)) {
            match asked.await {
                Ok(Some((plugin, blocks, fork))) => {
                    run.report_rejections(stage.lock().absorb(&fork.lock()));
                    self.progress.lock().blocks.push((plugin, blocks));
                }
                _ => self.progress.lock().lacks_blocks = true,
            }
        }
    }

    /// A plugin that may not read the story learns only what kind of turn this is.
    pub(super) fn occasion_for(&self, callee: &Callee) -> Occasion {
        match (
            self.subject.clone().map(|entry| entry.body),
            callee.reads_story(),
        ) {
            (None, _) => Occasion::Advance,
            (Some(Body::Reply(_)), false) => Occasion::Continuation(Vec::new()),
            (Some(Body::Reply(reply)), true) => {
                Occasion::Continuation(reply.segments.into_iter().map(Into::into).collect())
            }
            (Some(Body::Action(mut action)), reads_story) => {
                let own = action
                    .attachment
                    .take()
                    .filter(|(plugin, _)| plugin == callee.plugin.id());
                if !reads_story {
                    action = Action {
                        kind: action.kind,
                        ..Action::default()
                    };
                }
                Occasion::Action(contract::Action {
                    attachment: own.map(|(_, attachment)| attachment),
                    ..action.into()
                })
            }
        }
    }

    /// The action that is being answered, if this character knows of it.
    pub(super) fn action_known_to(&self, character: &RecordId) -> Option<&Action> {
        let Some(Entry {
            body: Body::Action(action),
            scene,
            ..
        }) = &self.subject
        else {
            return None;
        };
        let witnesses = scene
            .clone()
            .before_reply(&self.scene, &self.progress.lock().draft.segments);
        (action.kind != ActionKind::Think && witnesses.has(character)).then_some(action)
    }

    /// The scene after the draft's cues so far.
    pub(super) fn scene_now(&self) -> Scene {
        self.scene.after(&self.progress.lock().draft.segments)
    }

    pub(super) fn count_service_call(&self, service: Service, most: u32) -> contract::Result<()> {
        let mut progress = self.progress.lock();
        let calls = progress.service_calls.entry(service).or_default();
        *calls += 1;
        match *calls <= most {
            true => Ok(()),
            false => Err(contract::Error::Limit(format!(
                "its calls to {} in one round exceed {most}",
                service.as_str()
            ))),
        }
    }

    /// Brings back a cleared draft whose rewrite never began, so that the player can keep it.
    pub fn restore_withdrawn(&self) {
        let withdrawn = self.progress.lock().withdrawn.take();
        if let Some(draft) = withdrawn.filter(|_| !self.draft().has_new_text()) {
            draft.steps().into_iter().for_each(|step| self.change(step));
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

    /// Whether one of them failed.
    pub(super) fn lacks_blocks(&self) -> bool {
        self.progress.lock().lacks_blocks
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
            DraftStep::MarkOmniscient => {
                self.progress.lock().draft.omniscient = true;
                return Ok(());
            }
            DraftStep::Reset => {
                let cleared = Some(self.draft()).filter(Draft::has_new_text);
                self.progress.lock().withdrawn = cleared;
                (DraftChange::Reset, 0)
            }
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
