//! Work in the background: at most one job for each plugin, its follow-ups before its tasks.

mod drawing;
mod failures;
mod follow_up;
mod task;
mod translation;

use std::collections::BTreeMap;
use std::sync::Arc;

use failures::{FAILURES, Failure, Streak};
pub use failures::{FailedJob, NextTry};
use footlight_sandbox::Export;
use footlight_store::{FailedRequest, Point, Status, Store, StoreError};
use footlight_story::PluginId;
use task::Planned;
use tokio_util::task::AbortOnDropHandle;
pub(super) use translation::Setbacks;

use crate::embeddings::embed_story;
use crate::models::{EMBEDDING_ROLE, Embedder, Route, STORY_ROLE, Server};
use crate::run::{Callee, Run, Services};
use crate::story::Story;
use crate::trace::Recording;
use crate::{Error, Event, Result};

/// Tasks that a plugin may run unasked before the player next does something.
const UNASKED_TASKS: u32 = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Worker {
    Plugin(PluginId),
    Drawing,
    Translation(PluginId),
    Embedding,
}

#[derive(Default)]
pub(super) struct Jobs {
    running: BTreeMap<Worker, Job>,
    records: BTreeMap<Worker, Record>,
    announced: Vec<String>,
    announced_failures: Vec<FailedJob>,
    /// As the library has them, once they have been read.
    kept_requests: Option<Vec<FailedRequest>>,
    /// Whether the last translation that was started is of the story itself.
    reader_waits: bool,
    /// Work that is no job, and that is announced with them.
    foreground: Option<String>,
}

#[derive(Default)]
struct Record {
    /// Its last job failed, and it tries again after this many turns.
    resting: u32,
    /// The same for its tasks alone.
    task_rest: u32,
    streak: Option<Streak>,
    /// The head when it last had no turn to follow up.
    followed_to: Option<Point>,
    /// The story as it was when it last had no task.
    idle_at: Option<Status>,
    planned: Option<Planned>,
    unasked_tasks: u32,
    /// In a row, and those of them that a model was paid for.
    failed_tasks: u32,
    paid_failures: u32,
}

struct Job {
    /// What the player sees of it, if anything.
    label: Option<String>,
    source: Option<Point>,
    is_task: bool,
    handle: AbortOnDropHandle<Outcome>,
}

enum Outcome {
    /// There may be more to do.
    Done,
    /// The story moved under it.
    Overtaken,
    /// There was nothing to do in the story as it stood.
    Idle(Status),
    Planned(Planned),
    Failed(Failure),
    /// It rests by itself, surface by surface.
    Untranslated(Failure),
    TaskFailed(Failure),
    TaskDone,
}

impl Job {
    fn spawn(
        services: &Services,
        worker: &Worker,
        recording: Option<Recording>,
        work: impl Future<Output = Result<Outcome>> + Send + 'static,
    ) -> Self {
        let (outbox, worker) = (services.outbox.clone(), worker.clone());
        let handle = tokio::spawn(async move {
            let mut outcome = work.await.unwrap_or_else(|error| {
                match (&error, worker) {
                    (Error::Store(StoreError::Moved), _) => return Outcome::Overtaken,
                    (error, Worker::Plugin(id) | Worker::Translation(id)) => {
                        outbox.notice(Some(&id), error)
                    }
                    (error, Worker::Drawing) => {
                        outbox.notice(None, format!("A picture could not be kept: {error}"));
                    }
                    (error, Worker::Embedding) => {
                        outbox.notice(None, format!("The story could not be embedded: {error}"));
                    }
                }
                Outcome::Failed(Failure::new(error))
            });
            if let Some(recording) = recording
                && let Outcome::Failed(failure)
                | Outcome::Untranslated(failure)
                | Outcome::TaskFailed(failure) = &mut outcome
            {
                recording.fail(&failure.cause);
                failure.was_paid = recording.was_answered();
            }
            outcome
        });
        Self {
            label: None,
            source: None,
            is_task: false,
            handle: AbortOnDropHandle::new(handle),
        }
    }
}

impl Jobs {
    /// Starts a job for each worker that is free and has something to do.
    pub async fn start(&mut self, services: &Services, story: &Story) -> Result<()> {
        self.keep_requests(story.head().story, services).await?;
        if self.is_behind_reader(services).await {
            self.announce(services);
            return Ok(());
        }
        let at_head = Run::at_head(services, story).await;
        self.review_failures(&at_head);
        let is_paused = services.library.models().settings().background_paused;
        let may_run =
            |callee: &Callee| !is_paused || callee.plugin.manifest().permissions.models.is_empty();
        for callee in at_head
            .callees(Export::FollowUp)
            .into_iter()
            .filter(may_run)
        {
            let worker = Worker::Plugin(callee.plugin.id().clone());
            if self.is_free(&worker) && self.record(&worker).followed_to != Some(story.head()) {
                match follow_up::start(&at_head, story.head(), &worker, callee).await {
                    // The next command catches up with the other process, and starts the work.
                    Err(Error::Store(StoreError::Moved)) => return Ok(()),
                    Ok(None) => {
                        let record = self.record(&worker);
                        record.followed_to = Some(story.head());
                        record.succeed(false);
                    }
                    job => {
                        self.record(&worker).planned = None;
                        self.running.extend(job?.map(|job| (worker, job)));
                    }
                }
            }
        }
        for callee in at_head.callees(Export::Tasks) {
            if may_run(&callee) || services.scratch(callee.plugin.id()).request.is_some() {
                self.start_task(&at_head, story, callee);
            }
        }
        self.start_drawing(&at_head, story, is_paused).await?;
        if !is_paused {
            self.start_embedding(&at_head, story);
        }
        self.announce(services);
        Ok(())
    }

    fn start_task(&mut self, at_head: &Arc<Run>, story: &Story, callee: Callee) {
        let worker = Worker::Plugin(callee.plugin.id().clone());
        if !self.is_free(&worker) || self.record(&worker).task_rest > 0 {
            return;
        }
        let request = at_head.services.scratch(callee.plugin.id()).request;
        let record = self.record(&worker);
        let job = match record.planned.take() {
            Some(planned) => {
                record.unasked_tasks += u32::from(request.is_none());
                task::run(
                    at_head,
                    &worker,
                    callee,
                    planned,
                    story.head(),
                    record.failed_tasks < FAILURES,
                )
            }
            None if record.idle_at.as_ref() == Some(&story.status) => return,
            None if request.is_none() && record.unasked_tasks >= UNASKED_TASKS => return,
            None => task::plan(at_head, &worker, callee, story, request),
        };
        self.running.insert(worker, job);
    }

    fn start_embedding(&mut self, at_head: &Run, story: &Story) {
        let (services, worker) = (&at_head.services, Worker::Embedding);
        let mut plugins = at_head.plugins.0.iter();
        let is_wanted = plugins.any(|p| p.manifest().permissions.models.contains(EMBEDDING_ROLE));
        let is_due = self.record(&worker).idle_at.as_ref().map(|s| s.head) != Some(story.head());
        if !(is_wanted && is_due && self.is_free(&worker)) {
            return;
        }
        if services
            .library
            .models()
            .route(EMBEDDING_ROLE, None)
            .is_none()
        {
            return;
        }
        let (library, status) = (services.library.clone(), story.status.clone());
        let job = Job {
            label: Some("Embedding".to_owned()),
            ..Job::spawn(services, &worker, None, async move {
                if let Some(embedder) = Embedder::of(&library, status.head).await? {
                    embed_story(&library, &embedder, status.head.story).await?;
                }
                Ok(Outcome::Idle(status))
            })
        };
        self.running.insert(worker, job);
    }

    fn record(&mut self, worker: &Worker) -> &mut Record {
        self.records.entry(worker.clone()).or_default()
    }

    fn is_free(&mut self, worker: &Worker) -> bool {
        !self.running.contains_key(worker) && self.record(worker).resting == 0
    }

    /// Never ends while there are none.
    pub async fn one_finished(&mut self, services: &Services) {
        if self.running.is_empty() {
            return std::future::pending().await;
        }
        let handles = self.running.values_mut().map(|job| &mut job.handle);
        let (outcome, index, _) = futures::future::select_all(handles).await;
        let Some(worker) = self.running.keys().nth(index).cloned() else {
            return;
        };
        let is_task = self.running.remove(&worker).is_some_and(|job| job.is_task);
        let record = self.record(&worker);
        match outcome.unwrap_or_else(|panic| Outcome::Failed(Failure::new(panic))) {
            Outcome::Overtaken => {}
            Outcome::Done => record.succeed(is_task),
            Outcome::Idle(status) => {
                record.idle_at = Some(status);
                record.succeed(is_task);
            }
            Outcome::Planned(planned) => record.planned = Some(planned),
            Outcome::Failed(failure) => {
                record.resting = 1;
                record.fail(&worker, failure.cause, is_task, services);
            }
            Outcome::Untranslated(failure) => {
                record.fail(&worker, failure.cause, is_task, services)
            }
            Outcome::TaskDone => {
                (record.failed_tasks, record.paid_failures) = (0, 0);
                record.succeed(is_task);
            }
            Outcome::TaskFailed(failure) => record.fail_task(&worker, failure, services),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// The player has moved the story on, so what failed or ran long may go again.
    pub fn forgive(&mut self) {
        for record in self.records.values_mut() {
            record.resting = record.resting.saturating_sub(1);
            record.task_rest = record.task_rest.saturating_sub(1);
            record.unasked_tasks = 0;
        }
    }

    /// Drops a plugin's task, since the player has changed what it was planned from.
    pub fn replan(&mut self, plugin: &PluginId) {
        let worker = Worker::Plugin(plugin.clone());
        self.running
            .retain(|other, job| *other != worker || !job.is_task);
        let record = self.record(&worker);
        *record = Record {
            streak: record.streak.take(),
            failed_tasks: record.failed_tasks,
            paid_failures: record.paid_failures,
            ..Record::default()
        };
    }

    /// Drops what a plugin was doing and has failed at, since another build has taken its place.
    pub fn start_afresh(&mut self, plugin: &PluginId) {
        let worker = Worker::Plugin(plugin.clone());
        self.running.remove(&worker);
        self.records.remove(&worker);
    }

    /// On a server that takes one request at a time, the player goes first.
    pub async fn make_way(&mut self, services: &Services, plugin: &PluginId) {
        self.make_way_on(services, STORY_ROLE, plugin).await;
    }

    /// The same for a call on any role.
    pub async fn make_way_on(&mut self, services: &Services, role: &str, plugin: &PluginId) {
        let (models, catalog) = (services.library.models(), services.library.catalog());
        let Some(route) = queued_route(services, role, Some(plugin)).await else {
            return;
        };
        let goes_there = |role: &str, id| {
            models
                .route(role, id)
                .is_some_and(|own| own.server == route.server)
        };
        self.cancel(|worker| match worker {
            // A picture may be paid for already, and its server has a queue of its own.
            Worker::Drawing => false,
            Worker::Embedding => goes_there(EMBEDDING_ROLE, None),
            Worker::Plugin(id) | Worker::Translation(id) => {
                catalog.plugins.get(id).is_none_or(|plugin| {
                    let roles = &plugin.manifest.permissions.models;
                    roles.is_empty()
                        || roles
                            .iter()
                            .any(|role| goes_there(role, Some(&plugin.manifest.id)))
                })
            }
        })
        .await;
        self.announce(services);
    }

    /// There, a reply is also translated before other work on it starts.
    async fn is_behind_reader(&self, services: &Services) -> bool {
        let translating = self.running.keys().find_map(|worker| match worker {
            Worker::Translation(id) if self.reader_waits => Some(id),
            _ => None,
        });
        let (models, catalog) = (services.library.models(), services.library.catalog());
        let Some(plugin) = translating.and_then(|id| catalog.plugins.get(id)) else {
            return false;
        };
        let Some(story) = queued_route(services, STORY_ROLE, None).await else {
            return false;
        };
        let roles = plugin.manifest.permissions.models.iter();
        let mut routes = roles.filter_map(|role| models.route(role, Some(&plugin.manifest.id)));
        routes.any(|route| route.server == story.server)
    }

    pub async fn cancel_all(&mut self) {
        self.cancel(|_| true).await;
    }

    /// Returns once they have let go of the model server. Their work stays pending.
    async fn cancel(&mut self, is_in_the_way: impl Fn(&Worker) -> bool) {
        self.records
            .values_mut()
            .for_each(|record| record.planned = None);
        for (_, job) in Vec::from_iter(
            self.running
                .extract_if(.., |worker, _| is_in_the_way(worker)),
        ) {
            job.handle.abort();
            job.handle.await.ok();
        }
    }

    /// Nothing is spent on a turn that was undone or retried.
    pub async fn cancel_abandoned(&mut self, store: &Store) -> Result<()> {
        let sourced = |(worker, job): (&Worker, &Job)| Some((worker.clone(), job.source?));
        for (worker, source) in Vec::from_iter(self.running.iter().filter_map(sourced)) {
            if !store.is_on_path(source).await? {
                self.running.remove(&worker);
            }
        }
        Ok(())
    }

    pub fn announce_also(&mut self, services: &Services, label: Option<&str>) {
        self.foreground = label.map(str::to_owned);
        self.announce(services);
    }

    pub fn announce(&mut self, services: &Services) {
        let running = self.running.values().filter_map(|job| job.label.clone());
        let labels = Vec::from_iter(self.foreground.clone().into_iter().chain(running));
        if labels != self.announced {
            self.announced.clone_from(&labels);
            services.outbox.send(Event::Working(labels));
        }
        let (jobs, is_asked) = (self.failed(services), false);
        if jobs != self.announced_failures {
            self.announced_failures.clone_from(&jobs);
            services.outbox.send(Event::FailedJobs { jobs, is_asked });
        }
    }
}

/// Where a call would go, if that server takes one request at a time.
async fn queued_route(services: &Services, role: &str, plugin: Option<&PluginId>) -> Option<Route> {
    let models = services.library.models();
    let route = models.route(role, plugin)?;
    let is_shared = route.server == Server::BuiltIn
        || models
            .client(&route)
            .await
            .is_ok_and(|client| client.one_at_a_time());
    is_shared.then_some(route)
}
