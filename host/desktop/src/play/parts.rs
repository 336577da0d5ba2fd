//! The elements of plugins' views as the parts that the screen draws.

use std::rc::Rc;

use footlight_engine::views::{Diff, Element, Look, Placement, Tone};
use footlight_screens::{CardFace, Difference, Item, Part, PartKind, Play};
use slint::{ComponentHandle, Model};

use super::cards;
use super::gathered::Gathered;
use crate::app::App;
use crate::labels;
use crate::pictures::{self, Source};
use crate::rows::refill;

/// The element at `index`, with any forms as they were in `old`.
pub fn part(app: &Rc<App>, view: &Gathered, index: usize, old: Part, player: &str) -> Part {
    let piece = &view.pieces[index];
    let mut part = Part {
        forms: old.forms.clone(),
        diffs: refill(old.diffs.clone(), diffs(view, index), |diff, _| {
            Difference {
                label: diff.label.as_str().into(),
                before: diff.before.as_str().into(),
                after: diff.after.as_str().into(),
            }
        }),
        ..element_part(app, &piece.element, old, player)
    };
    part.minor =
        matches!(part.kind, PartKind::Buttons | PartKind::Form) && (piece.shared || view.is_pick());
    if let Element::Card(card) = &piece.element {
        part.card = cards::face(view, index, card, player);
    }
    let absorbs = |back: usize| {
        index
            .checked_sub(back)
            .is_some_and(|at| absorbed(view, at).len() >= back)
    };
    match (&piece.element, absorbed(view, index).as_slice()) {
        _ if absorbs(1) || absorbs(2) => part.kind = PartKind::Absorbed,
        (Element::Diff(_), _) if is_in_card(view, index) => part.kind = PartKind::Absorbed,
        (_, []) => {}
        (Element::Picture(_), [title, aside @ ..]) => {
            part.kind = PartKind::Scene;
            part.card = CardFace {
                title: (*title).into(),
                summary: aside.concat().into(),
                ..CardFace::default()
            };
        }
        _ => part.kind = PartKind::LeadIn,
    }
    part
}

/// The diffs that the element at `index` draws: itself, or those that follow it as a plain card.
fn diffs(view: &Gathered, index: usize) -> Vec<&Diff> {
    let diff = |at| match view.element(at) {
        Some(Element::Diff(diff)) => Some(diff),
        _ => None,
    };
    match diff(index) {
        _ if is_plain_card(view, index) => (index + 1..).map_while(diff).collect(),
        Some(own) if !is_in_card(view, index) => vec![own],
        _ => Vec::new(),
    }
}

fn is_in_card(view: &Gathered, diff: usize) -> bool {
    let other = (0..diff).rfind(|at| !matches!(view.element(*at), Some(Element::Diff(_))));
    other.is_some_and(|at| is_plain_card(view, at))
}

fn is_plain_card(view: &Gathered, index: usize) -> bool {
    matches!(view.element(index), Some(Element::Card(card))
        if card.look == Look::Plain && view.number(card).is_none())
}

/// The texts after the element at `index` that are drawn as part of it.
///
/// In a panel, a picture makes one card with a title after it and an aside after that. Under a
/// reply, quiet text and the strong text after it are one paragraph, unless either has several.
fn absorbed(view: &Gathered, index: usize) -> Vec<&str> {
    let text = |ahead: usize, tone| match view.element(index + ahead) {
        Some(Element::Text(text)) if text.tone == tone => Some(text.content.as_str()),
        _ => None,
    };
    let Some(strong) = text(1, Tone::Strong) else {
        return Vec::new();
    };
    match (view.placement, view.element(index), text(0, Tone::Quiet)) {
        (Placement::Panel, Some(Element::Picture(_)), _) => {
            [strong].into_iter().chain(text(2, Tone::Quiet)).collect()
        }
        (Placement::Reply, _, Some(quiet)) if !quiet.contains('\n') && !strong.contains('\n') => {
            vec![strong]
        }
        _ => Vec::new(),
    }
}

pub fn item(label: &str, value: &str) -> Item {
    Item {
        label: label.into(),
        value: value.into(),
        ..Item::default()
    }
}

fn element_part(app: &Rc<App>, element: &Element, old: Part, player: &str) -> Part {
    let text = |kind, text: &str| Part {
        kind,
        text: text.into(),
        ..Part::default()
    };
    match element {
        Element::Heading(heading) => text(PartKind::Heading, heading),
        Element::Text(paragraph) => {
            let kind = match paragraph.tone {
                Tone::Plain => PartKind::Plain,
                Tone::Strong => PartKind::Strong,
                Tone::Quiet => PartKind::Quiet,
            };
            text(kind, &paragraph.content)
        }
        Element::List(rows) => Part {
            items: refill(old.items, rows, |row, _| Item {
                badge: match row.person {
                    true => labels::badge(&row.title, row.title == player),
                    false => Default::default(),
                },
                ..item(&row.title, &row.detail)
            }),
            ..text(PartKind::List, "")
        },
        Element::Fields(fields) => Part {
            items: refill(old.items, fields, |field, _| {
                item(&field.label, &field.value)
            }),
            ..text(PartKind::Fields, "")
        },
        Element::Meter(meter) => {
            let above_min = |value: i64| value as f64 - meter.min as f64;
            Part {
                reading: slint::format!("{} / {}", meter.value, meter.max),
                share: (above_min(meter.value) / above_min(meter.max).max(1.0)) as f32,
                ..text(PartKind::Meter, &meter.label)
            }
        }
        Element::Picture(id) if shows(&old, id) => Part {
            picture: old.picture,
            ..text(PartKind::Picture, id)
        },
        Element::Picture(id) => {
            load_picture(app, id.clone());
            text(PartKind::Picture, id)
        }
        Element::Buttons(buttons) => Part {
            items: refill(old.items, buttons, |button, _| item(&button.label, "")),
            ..text(PartKind::Buttons, "")
        },
        Element::Choices(choices) => Part {
            items: refill(old.items, choices, |choice, _| item(choice, "")),
            ..text(PartKind::Choices, "")
        },
        // Anywhere but in the transcript's place, there is room only for its caption.
        Element::Stage(stage) => text(PartKind::Quiet, &stage.caption),
        Element::Form(_) => text(PartKind::Form, ""),
        Element::Diff(_) => text(PartKind::Diff, ""),
        Element::Card(card) => Part {
            items: refill(old.items, &card.buttons, |button, _| {
                item(&button.label, "")
            }),
            ..text(PartKind::Card, card.text.trim())
        },
    }
}

fn shows(part: &Part, picture: &str) -> bool {
    matches!(part.kind, PartKind::Picture | PartKind::Scene) && part.text == picture
}

fn load_picture(app: &Rc<App>, id: String) {
    pictures::load(
        app,
        Source::Stored(id.clone()),
        move |_, window, picture| {
            let play = window.global::<Play>();
            let placed = [
                play.get_panels(),
                play.get_cards(),
                play.get_picks(),
                play.get_offers(),
            ];
            for view in placed.iter().flat_map(Model::iter) {
                for (index, part) in view.parts.iter().enumerate() {
                    if shows(&part, &id) {
                        view.parts.set_row_data(
                            index,
                            Part {
                                picture: picture.clone(),
                                ..part
                            },
                        );
                    }
                }
            }
        },
    );
}
