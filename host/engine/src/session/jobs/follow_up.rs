//! Handing a plugin the turns that it has not handled, oldest first.

use footlight_content::Backlog;
use footlight_sandbox::contract::follow_up;
use footlight_store::{JobResult, PendingTurn, Point};
use footlight_story::{Stage, TurnKind};

use super::{Failure, Job, Outcome, Worker};
use crate::Result;
use crate::rewrite::Destination;
use crate::run::{Callee, Run, shared};
use crate::story::state_at;
use crate::trace::{Recording, Work};

/// There is no job if no turn is pending.
pub(super) async fn start(
    at_head: &Run,
    head: Point,
    worker: &Worker,
    callee: Callee,
) -> Result<Option<Job>> {
    let (plugin, services) = (callee.plugin.clone(), &at_head.services);
    let plan = plugin.manifest().follow_up;
    let newest = plan.backlog == Backlog::Skip;
    let turns = services
        .library
        .store()
        .pending(head, plugin.id(), plan.batch, newest);
    let mut turns = turns.await?;
    let Some(source) = turns.last().map(|turn| turn.at) else {
        return Ok(None);
    };
    let run = at_head.as_of(source);
    let recording = Recording::of_job(&run, head, Work::FollowUp, plugin.name());
    let work = async move {
        let library = &run.services.library;
        for turn in &mut turns {
            let entries = std::mem::take(&mut turn.entries);
            turn.entries = run.rewritten(Destination::Model, entries).await?;
        }
        let turns = Vec::from_iter(turns.into_iter().map(|t| outgoing(t, callee.reads_story())));
        let stage = shared(Stage::new(
            state_at(library, &run.authored, source).await?,
            &[],
        ));
        let failure = run
            .call(&callee, &stage, |call| call.follow_up(&turns))
            .await
            .err();
        if !run.is_overtaken() {
            run.services.record(&callee, failure.as_ref());
        }
        match failure {
            Some(_) if run.is_overtaken() => return Ok(Outcome::Overtaken),
            Some(failure) => return Ok(Outcome::Failed(Failure::of(&callee, &failure))),
            None => {}
        }
        let (result, writes) = (JobResult { source, step: 0 }, stage.lock().writes());
        library
            .store()
            .add_result(result, callee.plugin.id(), &writes)
            .await?;
        run.trace.committed(Some(&stage.lock()));
        Ok(Outcome::Done)
    };
    Ok(Some(Job {
        label: Some(plugin.name().to_owned()),
        source: Some(source),
        ..Job::spawn(services, worker, Some(recording), work)
    }))
}

fn outgoing(turn: PendingTurn, with_entries: bool) -> follow_up::Turn {
    // An entry that the player has taken away is an edit to nothing, so that it is forgotten too.
    let is_edit = turn.kind == TurnKind::Corrected;
    let entries = turn.entries.into_iter().filter(|_| with_entries);
    let shown = entries.filter_map(|entry| match entry.hidden {
        true => is_edit.then(|| entry.tombstone()),
        false => Some(entry),
    });
    follow_up::Turn {
        kind: match turn.kind {
            TurnKind::Opening => follow_up::TurnKind::Opening,
            TurnKind::Played => follow_up::TurnKind::Played,
            TurnKind::Continued => follow_up::TurnKind::Continued,
            TurnKind::Corrected => follow_up::TurnKind::Edited,
        },
        entries: shown.map(Into::into).collect(),
    }
}
