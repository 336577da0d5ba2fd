//! Follow-up work in the background: at most one job for each plugin, oldest turns first.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use footlight_content::Backlog;
use footlight_sandbox::Export;
use footlight_sandbox::contract::follow_up;
use footlight_store::{PendingTurn, Point, Store, StoreError};
use footlight_story::{PluginId, Stage, TurnKind};
use tokio_util::task::AbortOnDropHandle;

use crate::run::{Callee, Run, Services, shared};
use crate::story::{Story, state_at};
use crate::{Error, Event, Result};

#[derive(Default)]
pub(super) struct Jobs {
    running: BTreeMap<PluginId, Job>,
    /// Plugins whose last job failed. They try again after the next turn, not at once.
    resting: HashSet<PluginId>,
    announced: Vec<String>,
}

struct Job {
    name: String,
    source: Point,
    /// Whether the plugin may go straight on to more work.
    task: AbortOnDropHandle<bool>,
}

impl Jobs {
    /// Starts a job for each plugin that has pending turns and is free.
    pub async fn start(&mut self, services: &Services, story: &Story) -> Result<()> {
        let at_head = Run::new(services, &story.authored, Some(story.head()), Vec::new()).await;
        for callee in at_head.callees(Export::FollowUp) {
            let (id, plan) = (
                callee.plugin.id().clone(),
                &callee.plugin.manifest().follow_up,
            );
            if self.running.contains_key(&id) || self.resting.contains(&id) {
                continue;
            }
            let newest = matches!(plan.backlog, Backlog::Skip);
            let turns = match services
                .library
                .store()
                .pending(story.head(), &id, plan.batch, newest)
                .await
            {
                // The next command catches up with the other process, and starts the work.
                Err(StoreError::Moved) => break,
                turns => turns?,
            };
            let Some(source) = turns.last().map(|turn| turn.at) else {
                continue;
            };
            let name = callee.plugin.name().to_owned();
            let run = Run::new(services, &story.authored, Some(source), Vec::new()).await;
            let task = AbortOnDropHandle::new(tokio::spawn(async move {
                match work(&run, &callee, source, turns).await {
                    Ok(goes_on) => return goes_on,
                    Err(Error::Store(StoreError::Moved)) => return true,
                    Err(error) => run.services.outbox.notice(Some(callee.plugin.id()), error),
                }
                false
            }));
            self.running.insert(id, Job { name, source, task });
        }
        self.announce(services);
        Ok(())
    }

    /// Never ends while there are none.
    pub async fn one_finished(&mut self) {
        if self.running.is_empty() {
            return std::future::pending().await;
        }
        let tasks = self.running.values_mut().map(|job| &mut job.task);
        let (outcome, index, _) = futures::future::select_all(tasks).await;
        if let Some(plugin) = self.running.keys().nth(index).cloned() {
            self.running.remove(&plugin);
            if !outcome.unwrap_or(false) {
                self.resting.insert(plugin);
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn forgive(&mut self) {
        self.resting.clear();
    }

    /// Returns once they have let go of the model server. Their turns stay pending.
    pub async fn cancel_all(&mut self) {
        for job in std::mem::take(&mut self.running).into_values() {
            job.task.abort();
            job.task.await.ok();
        }
    }

    /// Nothing is spent on a turn that was undone or retried.
    pub async fn cancel_abandoned(&mut self, store: &Store) -> Result<()> {
        let sources: Vec<_> = self
            .running
            .iter()
            .map(|(id, job)| (id.clone(), job.source))
            .collect();
        for (plugin, source) in sources {
            if !store.is_on_path(source).await? {
                self.running.remove(&plugin);
            }
        }
        Ok(())
    }

    pub fn announce(&mut self, services: &Services) {
        let names: Vec<String> = self.running.values().map(|job| job.name.clone()).collect();
        if names != self.announced {
            self.announced.clone_from(&names);
            services.outbox.send(Event::Working(names));
        }
    }
}

/// Returns false if the plugin failed.
async fn work(
    run: &Arc<Run>,
    callee: &Callee,
    source: Point,
    turns: Vec<PendingTurn>,
) -> Result<bool> {
    let library = &run.services.library;
    let turns: Vec<_> = turns
        .into_iter()
        .map(|turn| outgoing(turn, callee.reads_story()))
        .collect();
    let stage = shared(Stage::new(
        state_at(library, &run.authored, source).await?,
        &[],
    ));
    if run
        .contribute(callee, &stage, |call| call.follow_up(&turns))
        .await
        .is_none()
    {
        return Ok(run.is_overtaken());
    }
    let writes = stage.lock().writes();
    library
        .store()
        .add_result(source, callee.plugin.id(), &writes)
        .await?;
    Ok(true)
}

fn outgoing(turn: PendingTurn, with_entries: bool) -> follow_up::Turn {
    follow_up::Turn {
        kind: match turn.kind {
            TurnKind::Opening => follow_up::TurnKind::Opening,
            TurnKind::Played => follow_up::TurnKind::Played,
            TurnKind::Continued => follow_up::TurnKind::Continued,
            TurnKind::Corrected => follow_up::TurnKind::Edited,
        },
        entries: turn
            .entries
            .into_iter()
            .filter(|_| with_entries)
            .map(Into::into)
            .collect(),
    }
}
