//! The Chapters panel.

use footlight_sdk::chapters::{self, Chapter};
use footlight_sdk::views::{Button, Card, Element, Form, Input, Meter, Placement, Tone, View};
use footlight_sdk::{Result, view_state};
use serde::{Deserialize, Serialize};

use crate::backlog::{self, Backlog};
use crate::edits::Edit;
use crate::marks::Marks;
use crate::outline::{self, EVERYTHING, Outline};
use crate::plan::Work;
use crate::sizes::Sizes;

const PAGE: usize = 6;

#[derive(Default, Serialize, Deserialize)]
pub struct ViewState {
    /// The page holds the last chapters that start before this. Without it, the newest.
    pub before: Option<u32>,
    /// Whether the player has been told what the backlog costs, and asked to confirm.
    pub confirming: bool,
}

impl ViewState {
    pub fn read() -> Result<Self> {
        view_state::load()
    }

    pub fn change(change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut state = Self::read()?;
        change(&mut state);
        view_state::save(&state)
    }
}

pub fn render() -> Result<View> {
    let (state, work) = (ViewState::read()?, Work::requested()?);
    let mut elements = backlog_status(&state, work)?;
    elements.extend(controls(work)?);
    elements.extend(page(state.before.unwrap_or(EVERYTHING.end))?);
    Ok(View::new("Chapters", Placement::Panel, elements))
}

fn backlog_status(state: &ViewState, work: Option<Work>) -> Result<Vec<Element>> {
    let outline = Outline::read()?;
    let Some(gap) = backlog::gap(&outline)? else {
        return Ok(Vec::new());
    };
    let Ok(sizes) = Sizes::now() else {
        let advice = "Connect a model to summarise the imported story.";
        return Ok(vec![Element::text(Tone::Quiet, advice)]);
    };
    let backlog = Backlog::measure(gap, &sizes)?;
    if work == Some(Work::Backlog) {
        return Ok(vec![Element::Meter(Meter {
            label: "Imported chapters".to_owned(),
            value: backlog.done.into(),
            min: 0,
            max: backlog.total.into(),
        })]);
    }
    let mut elements = vec![Element::text(Tone::Plain, backlog.quote(&outline, &sizes)?)];
    if work.is_none() {
        elements.push(Element::Buttons(match state.confirming {
            // The second half of a double click lands on the first of them.
            true => vec![
                Button::new("Not now", "cancel", ""),
                Button::new("Make these calls", "start", ""),
            ],
            false => vec![Button::new("Summarise the import…", "backlog", "")],
        }));
    }
    Ok(elements)
}

fn controls(work: Option<Work>) -> Result<Vec<Element>> {
    let doing = match work {
        Some(Work::Close { .. }) => "Closing a chapter…",
        Some(Work::Redo { .. }) => "Redoing a chapter…",
        Some(Work::Backlog) => "Summarising the import…",
        None if outline::tail()?.is_empty() => return Ok(Vec::new()),
        None => {
            let close = Button::new("Close a chapter here", "close", "");
            return Ok(vec![Element::Buttons(vec![close])]);
        }
    };
    Ok(vec![
        Element::text(Tone::Quiet, doing),
        Element::Buttons(vec![Button::new("Cancel", "cancel", "")]),
    ])
}

fn page(before: u32) -> Result<Vec<Element>> {
    let mut shown = chapters::starting_before(before, PAGE as u32 + 1)?;
    let newer = chapters::starting_from(before, PAGE as u32 + 1)?;
    if shown.is_empty() && newer.is_empty() {
        return Ok(vec![Element::text(Tone::Quiet, "No chapters yet.")]);
    }
    let has_older = shown.len() > PAGE;
    shown.truncate(PAGE);

    let mut turns = Vec::new();
    if !newer.is_empty() {
        let before = newer.get(PAGE).map_or(EVERYTHING.end, |c| c.start);
        turns.push(Button::new("Newer", "page", before));
    }
    if let Some(oldest) = shown.last().filter(|_| has_older) {
        turns.push(Button::new("Older", "page", oldest.start));
    }
    let marks = Marks::read()?;
    let cards = shown.into_iter().map(|chapter| card(chapter, &marks));
    let mut elements = cards.collect::<Result<Vec<_>>>()?;
    elements.extend((!turns.is_empty()).then_some(Element::Buttons(turns)));
    Ok(elements)
}

fn card(chapter: Chapter, marks: &Marks) -> Result<Element> {
    let (start, span) = (chapter.start, chapter.start..chapter.end);
    let (chapter, tag) = match Edit::of(start)? {
        Some(edit) => (edit.over(chapter), "Edited"),
        None => (chapter, ""),
    };
    let tag = if marks.is_stale(&span) {
        "Out of date"
    } else {
        tag
    };
    let details = [
        ("time", "When", chapter.time.clone().unwrap_or_default()),
        ("characters", "Who", chapter.characters.join("; ")),
        ("places", "Where", chapter.places.join("; ")),
        ("threads", "Threads", chapter.threads.join("; ")),
        ("keywords", "Keywords", chapter.keywords.join("; ")),
    ];
    let mut note = vec![format!("Length: {}", outline::length(&span))];
    let mut inputs = vec![
        Input::new("title", "Title", &chapter.title),
        Input::new("summary", "Summary", &chapter.summary).multiline(),
    ];
    for (name, label, value) in details {
        note.extend((!value.is_empty()).then(|| format!("{label}: {value}")));
        inputs.push(Input::new(name, label, value));
    }
    Ok(Element::Card(Card {
        tag: tag.to_owned(),
        note: note.join("\n"),
        forms: vec![Form::new("Edit", "edit", start, inputs)],
        buttons: vec![
            Button::new("Redo", "redo", start),
            Button::new("Go to start", "go", start),
        ],
        ..Card::new(&chapter.title, &chapter.summary)
    }))
}
