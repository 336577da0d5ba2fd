//! The top of the inspector, and what it says when a tab has no rows.

use std::sync::Arc;

use footlight_engine::trace::{Absence, Ending, Inspection, TRACED_TURNS, duration};
use footlight_screens::{Inspector, InspectorFigure, InspectorTab, InspectorTone};
use tr::tr;

use super::item::one_line;
use crate::labels::grouped;
use crate::rows::list;

const UNKNOWN: &str = "–";

pub fn show(screen: &Inspector, read: Option<&Result<Arc<Inspection>, String>>) {
    let inspection = read.and_then(|read| read.as_deref().ok());
    let title = match inspection {
        None => tr!("Inspector"),
        Some(Inspection { story: None, .. }) => tr!("Assistant"),
        Some(it) => tr!("Entry {}", it.position),
    };
    let turn = inspection.and_then(|it| it.turn.as_ref());
    screen.set_title(title.into());
    screen.set_subtitle(match (turn, inspection.and_then(|it| it.absence)) {
        (Some(turn), _) => one_line(&turn.label),
        (None, Some(Absence::NotKept)) => tr!("This turn has no record").into(),
        (None, _) => "".into(),
    });
    screen.set_has_previous(inspection.is_some_and(|it| it.previous.is_some()));
    screen.set_has_next(inspection.is_some_and(|it| it.next.is_some()));
    screen.set_has_record(inspection.is_some_and(|it| it.records().next().is_some()));
    // The rest are of the narrator's request.
    let shown = if screen.get_of_assistant() {
        2
    } else {
        usize::MAX
    };
    screen.set_figures(list(figures(inspection).into_iter().take(shown)));
    let (title, text) = emptiness(screen.get_tab(), read);
    screen.set_empty_title(title.into());
    screen.set_empty_text(text.into());
}

pub fn ending(ending: Ending) -> (String, InspectorTone) {
    match ending {
        Ending::Committed => (tr!("Committed"), InspectorTone::Good),
        Ending::Answered => (tr!("Answered"), InspectorTone::Good),
        Ending::Stopped => (tr!("Stopped"), InspectorTone::Accent),
        Ending::Failed => (tr!("Failed"), InspectorTone::Bad),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0).floor())
}

fn figures(inspection: Option<&Inspection>) -> [InspectorFigure; 5] {
    let figure = |label: String, value: Option<String>| InspectorFigure {
        label: label.into(),
        value: value.as_deref().unwrap_or(UNKNOWN).into(),
        tone: InspectorTone::Plain,
    };
    let turn = inspection.and_then(|it| it.turn.as_ref());
    let is_on_path = inspection.is_some_and(|it| it.is_on_path);
    let outcome = turn.map(|turn| match (turn.ending, is_on_path) {
        (Ending::Committed, false) => (tr!("Committed, on another path"), InspectorTone::Plain),
        (Ending::Stopped | Ending::Failed, true) => (tr!("Draft kept"), InspectorTone::Accent),
        (other, _) => ending(other),
    });
    let counted = turn.and_then(|turn| turn.story_calls().next()?.tokens);
    let size = turn.and_then(|turn| turn.prompt.as_ref()).map(|prompt| {
        let tokens = counted.map_or(prompt.tokens(), |counted| counted.sent);
        tr!(
            "{} of {} tokens",
            grouped(tokens.into()),
            grouped(prompt.context.into())
        )
    });
    let cached = counted.map(|it| match it.cached {
        // A server that says nothing of its cache counts as 0 too.
        0 => tr!("None, or not known"),
        cached => percent(f64::from(cached) / f64::from(it.sent.max(1))),
    });
    let difference = inspection.and_then(|it| it.difference.as_ref());
    [
        InspectorFigure {
            tone: outcome.as_ref().map_or(InspectorTone::Plain, |it| it.1),
            ..figure(tr!("Outcome"), outcome.map(|it| it.0))
        },
        figure(
            tr!("Time taken"),
            turn.map(|turn| duration(turn.microseconds)),
        ),
        figure(tr!("Prompt"), size),
        figure(tr!("Cached by the server"), cached),
        figure(
            tr!("Same as before"),
            difference.map(|it| percent(it.shared)),
        ),
    ]
}

fn emptiness(
    tab: InspectorTab,
    read: Option<&Result<Arc<Inspection>, String>>,
) -> (String, String) {
    let absence = match (tab, read) {
        (InspectorTab::Jobs, _) => {
            let text = tr!("Background work that fails is listed here until it succeeds.");
            return (tr!("Nothing has failed"), text);
        }
        (_, None) => return (tr!("Reading…"), String::new()),
        (_, Some(Err(error))) => return (tr!("The record could not be read"), error.clone()),
        (_, Some(Ok(inspection))) => inspection.absence,
    };
    match (absence, tab) {
        (Some(Absence::Opening), _) => (
            tr!("This is the opening"),
            tr!(
                "It comes from the world, so no model was asked. Play a turn to see how a reply comes about."
            ),
        ),
        (Some(Absence::Imported), _) => (
            tr!("This entry was imported"),
            tr!("It was written elsewhere, so there is no record of its request."),
        ),
        (Some(Absence::NotKept), _) => (
            tr!("This turn has no record"),
            tr!(
                "The library keeps the records of at most {} turns. Erasing any part of a story drops all of its own.",
                TRACED_TURNS
            ),
        ),
        (None, InspectorTab::Changes) => (
            tr!("Nothing changed"),
            tr!("No operation was staged in this turn, or in the work that followed it."),
        ),
        (None, _) => (
            tr!("No request was made"),
            tr!("The turn ended without one. Its calls show what happened."),
        ),
    }
}
