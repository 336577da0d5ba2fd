//! The agentic mode: a loop in which the model chooses one tool at a time.

mod call;
mod history;
mod lookup;
mod tools;

use footlight_sdk::models::Message;
use footlight_sdk::{Result, templates};
use serde_json::json;

use crate::Job;
use crate::brief::Brief;
use crate::run::{Ending, Run, Step};
use call::{Call, Offer, Tool};
use history::History;
use tools::{MOST_READS, Tools};

/// In tokens, however large the context is.
const LONGEST_RESULT: u32 = 5_500;

pub fn research(job: &Job, run: &mut Run) -> Result<Ending> {
    let offer = Offer::new(job)?;
    if !offer.search && !offer.read {
        return Ok(Ending::NoChapters);
    }
    // What cannot be searched has to be shown.
    let brief = Brief::new(job, 20, if offer.search { 16 } else { 24 })?;
    let variables = json!({
        "locale": job.model.locale,
        "offer": offer,
        "steps": job.settings.steps,
        "reads": MOST_READS,
        "chapters": brief.chapters,
    });
    let opening = [
        Message::System(templates::render("agent", &variables)?),
        Message::User(brief.situation),
    ];
    let room = job.model.room_after(&opening, &offer.schema())?;
    let mut history = History::new(room);
    let mut tools = Tools::new(job, brief.shown_from, (room * 3 / 5).min(LONGEST_RESULT));

    let mut steps_left = job.settings.steps;
    loop {
        // What was found lives only in this conversation, so the last step has to report it.
        let schema = match steps_left {
            1 => Offer::finishing_schema(),
            _ => offer.schema(),
        };
        let messages = [&opening[..], &history.messages()].concat();
        let call: Call = job.model.ask(&messages, &schema)?;
        if call.tool == Tool::Finish {
            run.report = Some(call.report());
            run.steps.push(Step {
                tried: call.describe(),
                outcome: String::new(),
            });
            return Ok(Ending::Finished);
        }
        steps_left -= 1;

        let call = call.tidied();
        let earlier = history.replay(&call);
        let is_repeat = earlier.is_some();
        let outcome = match earlier {
            Some(outcome) => outcome,
            None => tools.run(&call, &mut run.findings)?,
        };
        run.steps.push(Step {
            tried: call.describe(),
            outcome: match is_repeat {
                true => format!("A repeat: {}", outcome.gist),
                false => outcome.gist.clone(),
            },
        });
        let progress = json!({
            "steps": run.steps,
            "repeat": is_repeat,
            "steps_left": steps_left,
            "reads_left": offer.read.then(|| tools.reads_left()),
        });
        history.add(call, outcome, &progress)?;
    }
}
