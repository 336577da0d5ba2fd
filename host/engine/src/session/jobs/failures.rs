//! Background work that has failed: how long it rests, what wakes it, and the list of it.

use footlight_store::FailedRequest;
use footlight_story::{PluginId, StoryId};
use serde::Serialize;

use super::{Jobs, Record, Worker};
use crate::models::{EMBEDDING_ROLE, Route};
use crate::run::{Callee, Run, Services};
use crate::{Event, Result};

/// Failed tasks in a row at which the player is told that it keeps happening.
pub(super) const FAILURES: u32 = 3;
/// Failures that a model was paid for, after which each rest is twice as long as the last.
const PAID_TRIES: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FailedJob {
    /// What [`crate::Command::RetryJobs`] takes: a plugin's id, `embedding` or `drawing`.
    pub id: String,
    pub name: String,
    pub cause: String,
    /// In a row.
    pub failures: u32,
    pub next_try: NextTry,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NextTry {
    UnderWay,
    AfterTurns(u32),
    /// The plugin is paused.
    OnRetry,
    /// It was the player's request, which the next turn drops.
    IfAskedAgain,
    /// The player has paused background calls.
    WhenResumed,
}

/// How a job failed.
pub(super) struct Failure {
    pub cause: String,
    /// Whether a model answered, which a server that is down does not.
    pub was_paid: bool,
    /// What the player had asked for, if anything.
    pub request: Option<String>,
}

impl Failure {
    pub fn new(cause: impl ToString) -> Self {
        Self {
            cause: cause.to_string(),
            was_paid: false,
            request: None,
        }
    }

    pub fn of(callee: &Callee, failure: &footlight_sandbox::Failure) -> Self {
        Self::new(format!("{} {failure}", callee.plugin.name()))
    }
}

/// A worker's failures since it last succeeded.
pub(super) struct Streak {
    cause: String,
    count: u32,
    is_task: bool,
    request: Option<String>,
    /// Where its calls went. Another model may do better.
    routes: Vec<Route>,
}

impl Worker {
    fn plugin(&self) -> Option<&PluginId> {
        match self {
            Self::Plugin(id) | Self::Translation(id) => Some(id),
            Self::Drawing | Self::Embedding => None,
        }
    }

    fn id(&self) -> &str {
        match self {
            Self::Plugin(id) | Self::Translation(id) => id.as_str(),
            Self::Drawing => "drawing",
            Self::Embedding => "embedding",
        }
    }

    fn name(&self, services: &Services) -> String {
        let catalog = services.library.catalog();
        match (self, self.plugin().and_then(|id| catalog.plugins.get(id))) {
            (_, Some(plugin)) => plugin.manifest.name.clone(),
            (Self::Drawing, _) => "Drawing".to_owned(),
            (Self::Embedding, _) => "Embedding".to_owned(),
            _ => self.id().to_owned(),
        }
    }

    fn routes(&self, services: &Services) -> Vec<Route> {
        let (models, catalog) = (services.library.models(), services.library.catalog());
        let Some(plugin) = self.plugin().and_then(|id| catalog.plugins.get(id)) else {
            return Vec::from_iter(models.route(EMBEDDING_ROLE, None));
        };
        let roles = plugin.manifest.permissions.models.iter();
        roles
            .filter_map(|role| models.route(role, self.plugin()))
            .collect()
    }
}

impl Record {
    pub(super) fn fail(
        &mut self,
        worker: &Worker,
        cause: String,
        is_task: bool,
        services: &Services,
    ) {
        self.streak = Some(Streak {
            cause,
            count: self.streak.as_ref().map_or(0, |streak| streak.count) + 1,
            is_task,
            request: None,
            routes: worker.routes(services),
        });
    }

    /// A failure that cost nothing is tried again after the next turn, so that work catches up as
    /// soon as a server is back.
    pub(super) fn fail_task(&mut self, worker: &Worker, failure: Failure, services: &Services) {
        self.fail(worker, failure.cause, true, services);
        if let Some(streak) = &mut self.streak {
            streak.request = failure.request;
        }
        self.failed_tasks += 1;
        self.paid_failures += u32::from(failure.was_paid);
        self.task_rest = match failure.was_paid {
            true => 2u32.saturating_pow(self.paid_failures.saturating_sub(PAID_TRIES)),
            false => 1,
        };
        if self.failed_tasks == FAILURES {
            let message = format!(
                "{} has failed three times in a row. Nothing is lost, and it will keep trying, \
                 ever less often if that costs anything, without saying more. /jobs lists it.",
                worker.name(services)
            );
            services.outbox.notice(worker.plugin(), message);
        }
    }

    /// A plugin's follow-ups and its tasks do not make up for each other.
    pub(super) fn succeed(&mut self, is_task: bool) {
        self.streak.take_if(|streak| streak.is_task == is_task);
    }

    /// Has the work go again now, as the player's request if that is what it was.
    fn wake(&mut self, worker: &Worker, services: &Services) {
        (self.resting, self.task_rest) = (0, 0);
        let request = self.streak.as_ref().and_then(|it| it.request.clone());
        if let (Some(plugin), Some(request)) = (worker.plugin(), request) {
            services.change_scratch(plugin, |it| _ = it.request.get_or_insert(request));
            self.idle_at = None;
        }
    }
}

impl Jobs {
    /// Keeps failed requests in the library, having first taken up those that it has. Other work
    /// needs no record, since it is found to be due again.
    pub(super) async fn keep_requests(
        &mut self,
        story: StoryId,
        services: &Services,
    ) -> Result<()> {
        let store = services.library.store();
        if self.kept_requests.is_none() {
            let (kept, catalog) = (
                store.failed_requests(story).await?,
                services.library.catalog(),
            );
            for failed in &kept {
                if let Some(id) = catalog
                    .plugins
                    .keys()
                    .find(|id| id.as_str() == failed.plugin)
                {
                    let worker = Worker::Plugin(id.clone());
                    let failure = Failure {
                        request: Some(failed.request.clone()),
                        ..Failure::new(&failed.cause)
                    };
                    self.record(&worker).fail_task(&worker, failure, services);
                }
            }
            self.kept_requests = Some(kept);
        }
        let failed = Vec::from_iter(self.records.iter().filter_map(|(worker, record)| {
            let streak = record.streak.as_ref()?;
            Some(FailedRequest {
                plugin: worker.id().to_owned(),
                request: streak.request.clone()?,
                cause: streak.cause.clone(),
            })
        }));
        if self.kept_requests.as_ref() != Some(&failed) {
            store.keep_failed_requests(story, &failed).await?;
            self.kept_requests = Some(failed);
        }
        Ok(())
    }

    /// Has a worker's failed work, or everyone's, go again now. Returns whether there was any.
    pub fn retry(&mut self, id: Option<&str>, services: &Services) -> bool {
        let mut found = false;
        for (worker, record) in &mut self.records {
            if record.streak.is_some() && id.is_none_or(|id| id == worker.id()) {
                record.wake(worker, services);
                // The player has asked, and so is told how it goes.
                (record.failed_tasks, record.unasked_tasks) = (0, 0);
                if let Some(plugin) = worker.plugin() {
                    services.health.resume(plugin);
                    services.outbox.send(Event::Outdated {
                        plugins: vec![plugin.clone()],
                        messages: Vec::new(),
                    });
                }
                found = true;
            }
        }
        found
    }

    /// The player has changed plugins or their settings, so a long rest may have lost its reason.
    pub fn shorten_rests(&mut self) {
        for record in self.records.values_mut() {
            record.task_rest = record.task_rest.min(1);
        }
    }

    /// Forgets the failures of plugins that are now off, and wakes those that have another model.
    pub(super) fn review_failures(&mut self, at_head: &Run) {
        for (worker, record) in &mut self.records {
            let is_on = |id| at_head.plugins.0.iter().any(|active| active.id() == id);
            record
                .streak
                .take_if(|_| !worker.plugin().is_none_or(is_on));
            let Some(streak) = &mut record.streak else {
                continue;
            };
            let routes = worker.routes(&at_head.services);
            if routes != streak.routes {
                (streak.routes, record.paid_failures) = (routes, 0);
                record.wake(worker, &at_head.services);
            }
        }
    }

    pub fn failed(&self, services: &Services) -> Vec<FailedJob> {
        let listed = self.records.iter().filter_map(|(worker, record)| {
            let streak = record.streak.as_ref()?;
            let job = self.running.get(worker);
            let next_try = if job.is_some_and(|job| job.is_task == streak.is_task) {
                NextTry::UnderWay
            } else if worker
                .plugin()
                .is_some_and(|id| services.health.is_paused(id))
            {
                NextTry::OnRetry
            } else if services.library.models().settings().background_paused {
                NextTry::WhenResumed
            } else if streak.request.is_some() {
                NextTry::IfAskedAgain
            } else {
                NextTry::AfterTurns(record.resting.max(record.task_rest).max(1))
            };
            Some(FailedJob {
                id: worker.id().to_owned(),
                name: worker.name(services),
                cause: streak.cause.clone(),
                failures: streak.count,
                next_try,
            })
        });
        listed.collect()
    }
}
