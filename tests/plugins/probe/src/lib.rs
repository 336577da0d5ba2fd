//! A test plugin. Each export runs the script in the setting of its name, and hands on the output.

mod outside;
mod script;

use footlight_sdk::ensemble::{NarratorSlot, Plan, PlanRequest};
use footlight_sdk::views::{Element, Placement, Tone, View};
use footlight_sdk::{
    Advice, Block, Body, Occasion, Result, Segment, actions, context, data, draft, follow_up,
    narration, prepare, settings, tools, views,
};
use footlight_sdk::{Person, actor, planner, rewrite, story, tasks};
use script::Output;
use serde::Deserialize;

struct Probe;
footlight_sdk::plugin!(Probe: narration, prepare, context, tools, follow_up, views, actions, planner, actor, tasks, rewrite);

#[derive(Deserialize)]
struct Scripts {
    prepare: String,
    context: String,
    tool: String,
    narrate: String,
    job: String,
    view: String,
    plan: String,
    actor: String,
    task: String,
    rewrite: String,
}

fn scripts() -> Result<Scripts> {
    settings::load()
}

impl narration::Guest for Probe {
    fn narrate(_: Occasion) -> Result<Advice> {
        let output = script::run(&scripts()?.narrate)?;
        let advice = output.advice();
        draft::write(&output.text())?;
        Ok(advice)
    }

    fn format(segments: Vec<Segment>) -> String {
        segments.into_iter().map(|segment| segment.text).collect()
    }

    fn parse(text: String) -> Vec<Segment> {
        vec![Segment::narration(text)]
    }
}

impl prepare::Guest for Probe {
    fn prepare(_: Occasion) -> Result<()> {
        script::run(&scripts()?.prepare).map(drop)
    }
}

impl context::Guest for Probe {
    fn blocks(occasion: Occasion) -> Result<Vec<Block>> {
        let action = match occasion {
            Occasion::Action(action) => action.text,
            _ => String::new(),
        };
        script::run(&scripts()?.context.replace("$action", &action)).map(Output::blocks)
    }
}

impl tools::Guest for Probe {
    fn list_tools() -> Result<Vec<tools::Tool>> {
        let tool = tools::Tool {
            name: "probe".to_owned(),
            description: "Runs the probe.".to_owned(),
            parameters: r#"{"type":"object","properties":{"n":{"type":"integer"}}}"#.to_owned(),
        };
        Ok(Vec::from_iter(
            (!scripts()?.tool.is_empty()).then_some(tool),
        ))
    }

    fn call(_: String, _: String) -> Result<String> {
        Ok(script::run(&scripts()?.tool)?.text())
    }
}

impl follow_up::Guest for Probe {
    /// Notes the text of each entry under its position, if it has a script at all.
    fn follow_up(turns: Vec<follow_up::Turn>) -> Result<()> {
        let script = scripts()?.job;
        if script.is_empty() {
            return Ok(());
        }
        for entry in turns.into_iter().flat_map(|turn| turn.entries) {
            let text = match entry.body {
                Body::Action(action) => action.text,
                Body::Reply(segments) => segments.into_iter().map(|s| s.text).collect(),
            };
            data::set(&format!("seen/{:03}", entry.position), &text)?;
        }
        script::run(&script).map(drop)
    }
}

impl tasks::Guest for Probe {
    /// With a script, there is a task for each of the entries but the last two, or for a request.
    fn next_task(request: Option<String>) -> Result<Option<tasks::Task>> {
        if scripts()?.task.is_empty() {
            return Ok(None);
        }
        let start = data::get("tasks")?.unwrap_or(0);
        let is_due = request.is_some() || start + 2 < story::length()?;
        Ok(is_due.then(|| tasks::Task {
            name: String::new(),
            start,
            end: start + 1,
            label: format!("Entry {start}"),
            meets_request: request.as_deref() == Some("once"),
        }))
    }

    fn run_task(task: tasks::Task) -> Result<()> {
        data::set(&format!("length/{}", task.start), &story::length()?)?;
        data::set("tasks", &task.end)?;
        script::run(&scripts()?.task).map(drop)
    }
}

impl rewrite::Guest for Probe {
    fn destinations() -> Result<Vec<rewrite::Destination>> {
        let is_wanted = !scripts()?.rewrite.is_empty();
        Ok(Vec::from_iter(
            is_wanted.then_some(rewrite::Destination::Model),
        ))
    }

    /// Runs its script once for each piece, with `$text`, and appends the output.
    fn rewrite(_: rewrite::Destination, pieces: Vec<rewrite::Piece>) -> Result<Vec<String>> {
        let script = scripts()?.rewrite;
        let rewrite = |piece: rewrite::Piece| {
            let output = script::run(&script.replace("$text", &piece.text))?;
            Ok(piece.text + &output.text())
        };
        pieces.into_iter().map(rewrite).collect()
    }
}

impl views::Guest for Probe {
    fn render() -> Result<Vec<View>> {
        let text = script::run(&scripts()?.view)?.text();
        let view = View {
            title: "Probe".to_owned(),
            placement: Placement::Panel,
            section: None,
            elements: vec![Element::text(Tone::Plain, &text)],
        };
        Ok(Vec::from_iter((!text.is_empty()).then_some(view)))
    }
}

impl actions::Guest for Probe {
    fn act(request: actions::Request) -> Result<()> {
        script::run(&request.text).map(drop)
    }
}

impl planner::Guest for Probe {
    /// `cast` takes everyone who may act, and `cast ID …` takes those.
    fn make_plan(request: PlanRequest) -> Result<Plan> {
        let output = script::run(&scripts()?.plan)?;
        let person = |id: &String| Person {
            id: id.clone(),
            name: id.clone(),
        };
        Ok(Plan {
            actors: match output.cast.as_slice() {
                [] => request.present,
                ids => ids.iter().map(person).collect(),
            },
            narrator: NarratorSlot::After,
            advice: output.advice(),
            reason: String::new(),
        })
    }
}

impl actor::Guest for Probe {
    fn perform(brief: actor::Brief) -> Result<Vec<actor::Line>> {
        let heard = format!("Playing {}\n{brief:?}", brief.character.name);
        let output = script::run_after(heard, &scripts()?.actor)?;
        Ok(output.spoken.into_iter().map(actor::Line::Says).collect())
    }
}
