//! Reading one passage with one model call, and filing or applying what comes of it.

use std::ops::Range;

use footlight_sdk::budget::Budget;
use footlight_sdk::text::counted;
use footlight_sdk::{Error, Result, log, player, settings};
use serde::Deserialize;

use crate::passage::Passage;
use crate::plan::Progress;
use crate::proposal::Proposal;
use crate::shelf::Shelf;
use crate::{answer, question};

const ANSWER_TOKENS: u32 = 2_000;
/// However large the context is.
const PROMPT_TOKENS: u32 = 24_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Chapter,
    Backlog,
    /// The player asked for the latest turns to be read.
    Asked,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    auto_apply: bool,
}

pub fn read(
    span: Range<u32>,
    source: &str,
    occasion: Occasion,
    progress: &mut Progress,
) -> Result<()> {
    let mut budget = Budget::of(question::ROLE, ANSWER_TOKENS)?;
    budget.prompt.0 = budget.prompt.0.min(PROMPT_TOKENS);
    let room = budget.prompt.0;
    let passage = Passage::read(span, (occasion == Occasion::Asked).then_some(room / 2))?;
    if passage.lines.is_empty() {
        return Ok(());
    }
    let shelf = Shelf::about(&passage, room)?;
    let answer = question::ask(&passage, &shelf, occasion == Occasion::Backlog, &budget)?;
    let drafts = answer::proposals(&answer, &passage, &shelf)?;

    let settings: Settings = settings::load()?;
    let (mut applied, mut waiting) = (Vec::new(), 0);
    for draft in drafts {
        progress.number += 1;
        let proposal = Proposal {
            number: progress.number,
            source: source.to_owned(),
            ..draft.proposal
        };
        let entries = proposal.entries()?;
        if settings.auto_apply && !proposal.cuts_most_of(&entries) {
            match proposal.apply(&entries) {
                Ok(()) => applied.push(proposal.title),
                Err(Error::Refused(why)) => {
                    left_out(&proposal.title, &why);
                    continue;
                }
                Err(error) => return Err(error),
            }
        } else {
            proposal.keep()?;
            waiting += 1;
        }
        for number in draft.replaces {
            Proposal::forget(number)?;
        }
    }

    if !applied.is_empty() {
        player::notify(&format!("Changed the lore: {}.", applied.join(", ")));
    }
    if waiting > 0 {
        let changes = counted(waiting, "change", "changes");
        let warning = match occasion {
            Occasion::Asked => {
                " If you retry the last reply, what still waits stays with this attempt."
            }
            Occasion::Chapter | Occasion::Backlog => "",
        };
        player::notify(&format!(
            "Proposed {changes}. See the Lore panel, or /keeper.{warning}"
        ));
    } else if applied.is_empty() && occasion == Occasion::Asked {
        player::notify("Found nothing to change.");
    }
    Ok(())
}

pub fn left_out(what: &str, why: &str) {
    log::write(log::Level::Info, &format!("Left out {what}: {why}"));
}
