//! A plugin's long work: asking it for the next step, and running that step.

use std::sync::Arc;

use footlight_sandbox::Failure;
use footlight_sandbox::contract::Error;
use footlight_sandbox::contract::tasks::Task;
use footlight_store::{JobResult, Point};
use footlight_story::{Stage, clip_name};

use super::{Job, Outcome, Worker};
use crate::Event;
use crate::run::{Callee, Run, shared};
use crate::story::{Story, state_at};
use crate::trace::{Recording, Work};

pub(super) struct Planned {
    task: Task,
    result: JobResult,
    /// Whether it is for the player's request.
    is_asked: bool,
}

pub(super) fn plan(
    at_head: &Arc<Run>,
    worker: &Worker,
    callee: Callee,
    story: &Story,
    request: Option<String>,
) -> Job {
    let (run, status) = (at_head.again(), story.status.clone());
    let stage = shared(Stage::new(story.state.clone(), &[]));
    let work = async move {
        let callee = Callee {
            is_read_only: true,
            ..callee
        };
        let (services, plugin) = (&run.services, callee.plugin.id());
        let next = run.call(&callee, &stage, |call| call.next_task(request.as_deref()));
        let outcome = match next.await {
            Ok(Some(task)) => {
                let store = services.library.store();
                return Ok(Outcome::Planned(Planned {
                    result: store.place_task(status.head, plugin, task.end).await?,
                    is_asked: request.is_some(),
                    task,
                }));
            }
            Ok(None) => Outcome::Idle(status),
            Err(_) if run.is_overtaken() => return Ok(Outcome::Overtaken),
            Err(failure) => {
                services.record(&callee, Some(&failure));
                Outcome::Failed(super::Failure::of(&callee, &failure))
            }
        };
        if request.is_some() {
            services.end_request(plugin);
        }
        Ok(outcome)
    };
    Job {
        is_task: true,
        ..Job::spawn(&at_head.services, worker, None, work)
    }
}

/// Unless `reports`, a model's failure passes in silence: the player has been told enough.
pub(super) fn run(
    at_head: &Run,
    worker: &Worker,
    callee: Callee,
    planned: Planned,
    head: Point,
    reports: bool,
) -> Job {
    let Planned {
        task,
        result,
        is_asked,
    } = planned;
    let name = callee.plugin.name().to_owned();
    let label = clip_name(&task.label).map_or(name.clone(), |label| format!("{name}: {label}"));
    if is_asked {
        at_head.services.outbox.send(Event::Progress(label.clone()));
    }
    let run = at_head.as_of(result.source);
    let recording = Recording::of_job(&run, head, Work::Task, &label);
    let work = async move {
        let (services, plugin) = (&run.services, callee.plugin.id());
        let state = state_at(&services.library, &run.authored, result.source).await?;
        let stage = shared(Stage::new(state, &[]));
        let ran = run.call(&callee, &stage, |call| call.run_task(&task)).await;
        let writes = stage.lock().writes();
        let staged_nothing = || Failure::Error(Error::Failed("its task staged nothing".to_owned()));
        let failure = ran.err().or_else(|| writes.is_empty().then(staged_nothing));
        if run.is_overtaken() {
            return Ok(Outcome::Overtaken);
        }
        let is_the_model = matches!(
            failure,
            Some(Failure::Error(Error::Model(_) | Error::Network(_)))
        );
        if reports || is_asked || !is_the_model {
            services.record(&callee, failure.as_ref());
        }
        if failure.is_none() {
            services
                .library
                .store()
                .add_result(result, plugin, &writes)
                .await?;
            run.trace.committed(Some(&stage.lock()));
        }
        let request = services.scratch(plugin).request.filter(|_| is_asked);
        if is_asked && (task.meets_request || failure.is_some()) {
            services.end_request(plugin);
        }
        let failure = failure.map(|failure| super::Failure {
            request,
            ..super::Failure::of(&callee, &failure)
        });
        Ok(failure.map_or(Outcome::TaskDone, Outcome::TaskFailed))
    };
    Job {
        label: Some(label),
        source: Some(result.source),
        is_task: true,
        ..Job::spawn(&at_head.services, worker, Some(recording), work)
    }
}
