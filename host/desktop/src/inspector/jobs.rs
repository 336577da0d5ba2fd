//! Background work that has failed.

use footlight_engine::{FailedJob, NextTry};
use footlight_screens::InspectorTone;
use tr::tr;

use super::item::{Action, Item};
use crate::language;

pub fn items(failed: &[FailedJob]) -> Vec<Item> {
    failed.iter().map(item).collect()
}

fn item(job: &FailedJob) -> Item {
    let (next, can_retry) = match job.next_try {
        NextTry::UnderWay => (tr!("It is being tried again now."), false),
        NextTry::AfterTurns(turns) => (
            tr!("It goes again after {n} turn." | "It goes again after {n} turns." % turns),
            true,
        ),
        NextTry::IfAskedAgain => (
            tr!("It goes again if you retry it before the next turn."),
            true,
        ),
        NextTry::OnRetry => (tr!("The plugin is paused until you retry it."), true),
        NextTry::WhenResumed => (
            tr!("It waits while background calls are paused in Settings."),
            false,
        ),
    };
    Item::new(&language::of_plugin(&job.id, &job.name), &next)
        .heading()
        .figure(tr!("{n} failure" | "{n} failures" % job.failures))
        .tone(InspectorTone::Bad)
        .about(next)
        .text(language::of_any(&job.cause))
        .action(can_retry.then(|| Action::Retry(job.id.clone())))
}
