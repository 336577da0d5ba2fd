//! The waterfall: each call to a plugin or a model, in the turn and in the work that followed it.

use footlight_engine::trace::{Bar, Inspection, ModelCall, Record, Step, Work, duration};
use footlight_screens::InspectorTone;
use tr::tr;

use super::item::{Action, Item, author};
use super::summary::ending;
use crate::labels::grouped;

pub fn items(inspection: &Inspection) -> Vec<Item> {
    let (mut items, mut calls) = (Vec::new(), 0);
    for record in inspection.records() {
        items.push(heading(record));
        for bar in record.waterfall() {
            let item = match bar {
                Bar::Step(step) => step_item(step),
                Bar::Model(call) => {
                    calls += 1;
                    Item {
                        // A failure is explained by the turn's own row.
                        is_start: call.is_story && record.error.is_none(),
                        ..model_item(call).action(Some(Action::ShowRequest(calls - 1)))
                    }
                }
            };
            let (start, length) = (bar.span().start, bar.span().microseconds());
            items.push(
                item.figure(duration(length))
                    .bar(start, length, record.microseconds),
            );
        }
    }
    items
}

pub fn heading(record: &Record) -> Item {
    let (kind, about) = match record.work {
        Work::Turn => (
            tr!("The turn"),
            tr!("From the action to the commit. Each bar is a share of that time."),
        ),
        Work::FollowUp => (
            tr!("Follow-up"),
            tr!("Work on this turn, done in the background."),
        ),
        Work::Task => (
            tr!("Task"),
            tr!("A step of long work, done in the background."),
        ),
        Work::Action => (
            tr!("Command"),
            tr!("A plugin’s button or command, used after this turn."),
        ),
        Work::Picture => (
            tr!("Picture"),
            tr!("A picture that was drawn for this turn."),
        ),
        Work::Translation => (
            tr!("Translation"),
            tr!("Text that was translated for the screen."),
        ),
        Work::Assistant => (tr!("Assistant"), tr!("The calls for your last message.")),
    };
    let (outcome, tone) = ending(record.ending);
    let name = match (record.work, record.steps.first()) {
        (Work::Turn | Work::Assistant, _) => None,
        (_, Some(step)) if step.by == record.label => Some(author(step.plugin.as_ref(), &step.by)),
        _ => Some(record.label.as_str().into()),
    };
    let item = match name {
        None => Item::new(&kind, &outcome),
        Some(name) => Item::new(&name, &format!("{kind} · {outcome}")),
    };
    let omitted = (record.omitted > 0).then(|| {
        tr!("{n} more step, note or operation was not kept."
            | "{n} more steps, notes or operations were not kept." % record.omitted)
    });
    item.heading()
        .tone(tone)
        .figure(duration(record.microseconds))
        .about(about)
        .about(omitted.unwrap_or_default())
        .text(record.error.clone().unwrap_or_default())
}

fn step_item(step: &Step) -> Item {
    let what = match step.what.as_str() {
        "narration" => tr!("writes the reply"),
        "prepare" => tr!("prepares the turn"),
        "context" | "actor-context" => tr!("gives prompt blocks"),
        "supplement" => tr!("supplements the prompt"),
        "tools" => tr!("lists or runs tools"),
        "planner" => tr!("plans who speaks"),
        "actor" => tr!("plays a character"),
        "follow-up" => tr!("follows up"),
        "tasks" => tr!("runs a task"),
        "actions" => tr!("carries out a command"),
        "painter" => tr!("describes a picture"),
        "draw" => tr!("has it drawn"),
        "translation" => tr!("translates"),
        "embed" => tr!("searches by meaning"),
        "format" => tr!("marks the reply up"),
        "commit" => tr!("saves the turn"),
        other => other.to_owned(),
    };
    let said = Vec::from_iter(step.notes.iter().chain(&step.error).map(String::as_str));
    Item::new(&author(step.plugin.as_ref(), &step.by), &what)
        .tone(tone(step.error.is_some(), InspectorTone::Plain))
        .about(tr!(
            "“{}” began after {} and took {}.",
            step.what,
            duration(step.span.start),
            duration(step.span.microseconds())
        ))
        .text(said.join("\n\n"))
}

pub fn model_item(call: &ModelCall) -> Item {
    let by = author(Some(&call.plugin), &call.by);
    let counts = match call.tokens {
        None => tr!("The server gave no count of tokens."),
        Some(it) if it.cached == 0 => tr!(
            "{} tokens sent and {} received. The server reported none as cached.",
            grouped(it.sent.into()),
            grouped(it.received.into())
        ),
        Some(it) => tr!(
            "{} tokens sent, {} of them cached, and {} received.",
            grouped(it.sent.into()),
            grouped(it.cached.into()),
            grouped(it.received.into())
        ),
    };
    let wait = call
        .first_word
        .map(|time| duration(time.saturating_sub(call.span.start)));
    let remarks = [
        wait.map(|wait| tr!("The answer began after {}.", wait)),
        (call.attempts.len() > 1).then(|| tr!("It was sent {} times.", call.attempts.len())),
        call.is_cut_off
            .then(|| tr!("The answer was cut off at its limit.")),
        call.is_private.then(|| {
            tr!("An actor’s request and answer hold its private intent, so they are not kept.")
        }),
        call.error.clone(),
    ];
    let item = Item::new(&call.model, &tr!("asked by {}", by))
        .tone(tone(call.error.is_some(), InspectorTone::Accent))
        .about(tr!("{} asked the model of the “{}” role.", by, call.role))
        .about(counts)
        .text(&call.answer);
    remarks.into_iter().flatten().fold(item, Item::about)
}

fn tone(has_failed: bool, otherwise: InspectorTone) -> InspectorTone {
    if has_failed {
        InspectorTone::Bad
    } else {
        otherwise
    }
}
