//! Which texts of entries and views are translated.

use footlight_sandbox::contract::translation::Piece;
use footlight_story::{Body, Entry};

use super::{Panels, Surface};
use crate::PluginView;
use crate::views::{Element, Look, Placement};

/// A setting can be as long as a book, and a glance at it must not pay for all of that.
const SETTING_PARAGRAPHS: usize = 200;

#[derive(Clone)]
pub(crate) struct Wanted {
    pub surface: Surface,
    pub piece: Piece,
    /// Of its entry, or `None` for a view's text.
    pub position: Option<u32>,
}

impl Wanted {
    /// Figures and signs read the same in any language.
    pub(super) fn new(
        surface: Surface,
        text: &str,
        speaker: Option<&str>,
        position: Option<u32>,
    ) -> Option<Self> {
        text.contains(char::is_alphabetic).then(|| Self {
            surface,
            piece: Piece {
                text: text.to_owned(),
                speaker: speaker.map(str::to_owned),
            },
            position,
        })
    }
}

/// An entry that is hidden from models and plugins has none.
pub(crate) fn wanted_of_entry(entry: &Entry) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    if !entry.hidden {
        of_entry(&mut entry.clone(), &mut |surface, text, speaker| {
            wanted.extend(Wanted::new(surface, text, speaker, Some(entry.position)));
        });
    }
    wanted
}

pub(crate) fn wanted_of_views(views: &[PluginView], panels: &Panels) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for PluginView { view, .. } in views {
        let surface = surface(view.placement);
        let mut want = |text: &mut String| wanted.extend(Wanted::new(surface, text, None, None));
        let is_open = match (view.placement, panels) {
            (Placement::Reply, _) => true,
            (_, Panels::Hidden) => false,
            (Placement::Panel, panels) => {
                want(&mut view.title.clone());
                !matches!(panels, Panels::Open(titles) if !titles.contains(&view.title))
            }
            (Placement::Stage | Placement::Composer, _) => true,
        };
        for element in view.elements.iter().filter(|_| is_open) {
            of_element(&mut element.clone(), &mut want);
        }
    }
    wanted
}

pub(crate) fn wanted_of_setting(markdown: &str) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    of_setting(markdown, &mut |text| {
        wanted.extend(Wanted::new(Surface::Panels, text, None, None));
    });
    wanted.truncate(SETTING_PARAGRAPHS);
    wanted
}

/// The Markdown after each paragraph, and each heading without its marks, has been visited.
pub(super) fn of_setting(markdown: &str, visit: &mut impl FnMut(&mut String)) -> String {
    let is_prose = |line: &str| !line.trim().is_empty() && !line.starts_with('#');
    let lines = Vec::from_iter(markdown.lines());
    let runs = lines.chunk_by(|a, b| is_prose(a) && is_prose(b));
    let visited = runs.map(|lines| {
        let mut marks = lines.join("\n");
        let mut text = marks.split_off(marks.len() - marks.trim_start_matches(['#', ' ']).len());
        visit(&mut text);
        marks + &text
    });
    Vec::from_iter(visited).join("\n")
}

pub(super) fn surface(placement: Placement) -> Surface {
    match placement {
        Placement::Reply => Surface::Suggestions,
        Placement::Panel | Placement::Stage | Placement::Composer => Surface::Panels,
    }
}

/// Each text comes with its speaker. What the player wrote is not among them.
pub(super) fn of_entry(
    entry: &mut Entry,
    visit: &mut impl FnMut(Surface, &mut String, Option<&str>),
) {
    if let Body::Reply(reply) = &mut entry.body {
        for segment in &mut reply.segments {
            // A mood is shown only with a change of place.
            if let Some(place) = &mut segment.cues.place {
                for cue in std::iter::once(place).chain(&mut segment.cues.mood) {
                    visit(Surface::Narration, cue, None);
                }
            }
            let speaker = segment.speaker.as_ref().map(|person| person.name.as_str());
            visit(Surface::Narration, &mut segment.text, speaker);
        }
    }
    for badge in &mut entry.badges {
        visit(Surface::Panels, &mut badge.text, None);
    }
}

/// People's names are left out, so that they match the speakers', and so is all that is sent back
/// to a plugin.
pub(super) fn of_element(element: &mut Element, visit: &mut impl FnMut(&mut String)) {
    match element {
        Element::Heading(heading) => visit(heading),
        Element::Text(text) => visit(&mut text.content),
        Element::List(rows) => {
            for row in rows {
                if !row.person {
                    visit(&mut row.title);
                }
                visit(&mut row.detail);
            }
        }
        Element::Fields(fields) => {
            for field in fields {
                visit(&mut field.label);
                visit(&mut field.value);
            }
        }
        Element::Meter(meter) => visit(&mut meter.label),
        Element::Buttons(buttons) => buttons.iter_mut().for_each(|it| visit(&mut it.label)),
        Element::Form(form) => visit(&mut form.title),
        Element::Card(card) => {
            if card.look != Look::Person {
                visit(&mut card.title);
            }
            let parts = [
                &mut card.tag,
                &mut card.summary,
                &mut card.text,
                &mut card.note,
            ];
            let forms = card.forms.iter_mut().map(|form| &mut form.title);
            let buttons = card.buttons.iter_mut().map(|button| &mut button.label);
            parts
                .into_iter()
                .chain(forms)
                .chain(buttons)
                .for_each(visit);
        }
        Element::Choices(choices) => choices.iter_mut().for_each(visit),
        Element::Stage(stage) => visit(&mut stage.caption),
        // The player judges the very words that would change.
        Element::Diff(diff) => visit(&mut diff.label),
        Element::Picture(_) => {}
    }
}
