//! The elements of plugins' views as the parts that the screen draws.

use std::rc::Rc;

use footlight_engine::views::{self, Element, Placement, Tone};
use footlight_screens::{CardFace, Item, Part, PartKind, Play};
use slint::{ComponentHandle, Model, SharedString};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::app::App;
use crate::labels;
use crate::pictures::{self, Source};
use crate::rows::refill;

/// About how many characters a line of a card holds, and how many a folded card shows.
const LINE: usize = 40;
const FOLDED: usize = 4 * LINE;

/// The element at `index`, with any forms as they were in `old`.
pub fn part(app: &Rc<App>, view: &views::View, index: usize, old: Part, player: &str) -> Part {
    let forms = old.forms.clone();
    let part = element_part(app, &view.elements[index], old, player);
    let kind = run_on(view, index).unwrap_or(part.kind);
    Part {
        kind,
        forms,
        ..part
    }
}

/// Under a reply, quiet text and the strong text after it are one paragraph, unless either has several.
fn run_on(view: &views::View, index: usize) -> Option<PartKind> {
    let leads = |index: usize| {
        matches!(
            view.elements.get(index..index + 2),
            Some([Element::Text(first), Element::Text(second)])
                if (first.tone, second.tone) == (Tone::Quiet, Tone::Strong)
                    && ![first, second].iter().any(|text| text.content.contains('\n'))
        )
    };
    match view.placement {
        Placement::Reply if leads(index) => Some(PartKind::LeadIn),
        Placement::Reply if index > 0 && leads(index - 1) => Some(PartKind::Absorbed),
        _ => None,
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
        Element::Picture(id) if old.kind == PartKind::Picture && old.text == id => old,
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
        Element::Card(card) => Part {
            items: refill(old.items, &card.buttons, |button, _| {
                item(&button.label, "")
            }),
            card: CardFace {
                title: card.title.as_str().into(),
                tag: card.tag.as_str().into(),
                start: start_of_long(&card.text),
                note: card.note.as_str().into(),
            },
            ..text(PartKind::Card, card.text.trim())
        },
    }
}

/// Empty if folding `text` would save little room.
fn start_of_long(text: &str) -> SharedString {
    let mut width = 0;
    let mut start = None;
    for (offset, word) in text.split_word_bound_indices() {
        width += if word.contains('\n') {
            LINE / 2
        } else {
            word.width()
        };
        if width > FOLDED {
            let start = start.get_or_insert(text[..offset].trim_end_matches([' ', '\n', '.', ',']));
            if width > FOLDED + 2 * LINE {
                return slint::format!("{start}…");
            }
        }
    }
    SharedString::new()
}

fn load_picture(app: &Rc<App>, id: String) {
    pictures::load(
        app,
        Source::Stored(id.clone()),
        move |_, window, picture| {
            let play = window.global::<Play>();
            let placed = [play.get_panels(), play.get_cards(), play.get_offers()];
            for view in placed.iter().flat_map(Model::iter) {
                for (index, part) in view.parts.iter().enumerate() {
                    if part.kind == PartKind::Picture && part.text == id {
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
