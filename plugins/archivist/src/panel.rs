//! The last run, for the player.

use footlight_sdk::text::counted;
use footlight_sdk::views::{Element, Placement, Row, Tone, View};

use crate::run::{Ending, Step, Transcript};

pub fn view(last: Option<Transcript>) -> View {
    let waiting = "Research starts once the story is longer than the narrator can reread.";
    let elements = last.map_or_else(|| vec![Element::text(Tone::Quiet, waiting)], elements);
    View::new("Archivist", Placement::Panel, elements)
}

fn elements(last: Transcript) -> Vec<Element> {
    let calls = counted(last.calls as usize, "model call", "model calls");
    let status = match last.ending {
        Ending::Finished => format!("Finished in {calls}."),
        Ending::Failed(cause) => format!("Incomplete after {calls}. {cause}"),
        Ending::NoRoom => "Skipped: the narrator’s prompt had no room for a note.".to_owned(),
        Ending::NoChapters => "Skipped: there are no chapter summaries to go by. \
                               Only an agent that may search the text can do without them."
            .to_owned(),
    };
    let row = |step: Step| Row {
        title: step.tried,
        detail: step.outcome,
        person: false,
    };
    let mut elements = vec![
        Element::Heading("Last research".to_owned()),
        Element::text(Tone::Quiet, status),
    ];
    if !last.steps.is_empty() {
        elements.push(Element::List(last.steps.into_iter().map(row).collect()));
    }
    elements.push(Element::Heading("Note to the narrator".to_owned()));
    elements.push(match last.note {
        Some(note) => Element::text(Tone::Plain, note),
        None => Element::text(Tone::Quiet, "None."),
    });
    elements
}
