//! Offers other wordings of the last reply, any of which can take its place.

mod answer;
mod batch;
mod panel;
mod retelling;

use footlight_sdk::follow_up::{self, Turn, TurnKind};
use footlight_sdk::tasks::{self, Task};
use footlight_sdk::{Error, Result, player, settings};
use serde::Deserialize;

use crate::batch::{Batch, Latest};
use crate::retelling::Retelling;

struct ReplyVariants;
footlight_sdk::plugin!(ReplyVariants: follow_up, tasks, views, actions);

#[derive(Deserialize)]
struct Settings {
    automatic: bool,
    count: u32,
}

const TOO_LONG: &str = "This reply is too long for the fast model to retell, so it has no other \
                        versions. A larger context or shorter replies would leave room.";

impl follow_up::Guest for ReplyVariants {
    fn follow_up(turns: Vec<Turn>) -> Result<()> {
        let (Some(turn), Some(latest)) = (turns.last(), Latest::read()?) else {
            return Ok(());
        };
        let is_played = turn.kind == TurnKind::Played;
        match &latest.batch {
            Some(batch) if batch.is_just_picked() && is_played => latest.keep(batch.clone()),
            Some(batch) if batch.is_just_picked() => Batch::forget(),
            None if is_played && settings::load::<Settings>()?.automatic => {
                match next_batch(&latest)? {
                    Some(batch) => latest.keep(batch),
                    None => {
                        player::notify(TOO_LONG);
                        Ok(())
                    }
                }
            }
            _ => Ok(()),
        }
    }
}

impl tasks::Guest for ReplyVariants {
    fn next_task(request: Option<String>) -> Result<Option<Task>> {
        let Some(request) = request else {
            return Ok(None);
        };
        let asked = Latest::read()?.filter(|latest| latest.request() == request);
        Ok(asked.map(|latest| Task {
            name: String::new(),
            start: latest.entry.position,
            end: latest.entry.position + 1,
            label: "Writing new versions".to_owned(),
            meets_request: true,
        }))
    }

    fn run_task(_: Task) -> Result<()> {
        let latest = Latest::needed()?;
        let batch = next_batch(&latest)?.ok_or_else(|| Error::Model(TOO_LONG.to_owned()))?;
        latest.keep(batch)
    }
}

/// The original, the one in use and new versions. There is none if the reply is too long.
fn next_batch(latest: &Latest) -> Result<Option<Batch>> {
    let original = latest.batch.as_ref().map(Batch::original);
    let count = settings::load::<Settings>()?.count;
    let Some(retelling) = Retelling::plan(&latest.entry, original, count)? else {
        return Ok(None);
    };
    let mut batch = match &latest.batch {
        Some(batch) => batch.without_unused(),
        None => Batch::of(latest.entry.position, retelling.original.clone()),
    };
    let versions = retelling.write(&batch.candidates)?;
    batch.candidates.extend(versions);
    Ok(Some(batch))
}
