//! Plugins' views as the screen's parts, and the commands that their controls stand for.

use std::collections::HashMap;
use std::rc::Rc;

use footlight_engine::views::{self, Element, Placement, Tone};
use footlight_engine::{Command, PluginView, Snapshot, actions};
use footlight_screens::{Item, Part, PartKind, Play, View};
use slint::{ComponentHandle, Model, SharedString};

use crate::app::App;
use crate::labels;
use crate::pictures::{self, Source};
use crate::rows::refill;

/// Each view with an id that it keeps while others come and go.
#[derive(Default)]
pub struct Views(Vec<(SharedString, PluginView)>);

impl Views {
    pub fn show(
        &mut self,
        app: &Rc<App>,
        play: &Play,
        views: Vec<PluginView>,
        story: Option<&Snapshot>,
    ) {
        let mut counts = HashMap::new();
        let identify = |view: PluginView| {
            let name = format!("{}/{}", view.plugin, view.view.title);
            let count = counts.entry(name.clone()).or_insert(0);
            *count += 1;
            (slint::format!("{name}/{count}"), view)
        };
        let before = std::mem::replace(&mut self.0, views.into_iter().map(identify).collect());

        let player = story.map_or("", |story| &story.player.name);
        let fill = |shown, wanted: fn(&views::View) -> bool| {
            let placed = self.0.iter().filter(|(_, it)| wanted(&it.view));
            refill(shown, placed, |(id, it), old: View| View {
                id: id.clone(),
                title: it.view.title.as_str().into(),
                parts: refill(
                    if old.id == *id {
                        old.parts
                    } else {
                        Default::default()
                    },
                    it.view.elements.iter().enumerate(),
                    |(index, element), old| {
                        let part = part(app, element, old, player);
                        let kind = run_on(&it.view, index).unwrap_or(part.kind);
                        Part { kind, ..part }
                    },
                ),
            })
        };
        play.set_panels(fill(play.get_panels(), |view| {
            view.placement == Placement::Panel
        }));
        play.set_cards(fill(play.get_cards(), |view| {
            view.placement == Placement::Reply && choices(view).is_none()
        }));
        play.set_offers(fill(play.get_offers(), |view| {
            view.placement == Placement::Reply && choices(view).is_some()
        }));
        let cards = self.0.iter().map(|(_, it)| &it.view);
        let numbered = cards
            .filter(|view| view.placement == Placement::Reply)
            .find_map(choices);
        play.set_choices(refill(
            play.get_choices(),
            numbered.unwrap_or_default(),
            |choice, _| item(choice, ""),
        ));

        let tab = play.get_tab();
        let has_tab = |views: &[(SharedString, _)]| views.iter().any(|(id, _)| *id == tab);
        if has_tab(&before) && !has_tab(&self.0) {
            play.set_tab("".into());
        }
    }

    pub fn command(&self, play: &Play, view: &str, part: usize, item: usize) -> Option<Command> {
        let (_, source) = self.0.iter().find(|(id, _)| id == view)?;
        let request = match source.view.elements.get(part)? {
            Element::Buttons(buttons) => {
                let button = buttons.get(item)?;
                actions::Request {
                    name: button.action.clone(),
                    text: button.argument.clone(),
                    values: Vec::new(),
                }
            }
            Element::Form(form) => {
                let typed = shown(play)
                    .find(|it| it.id == view)?
                    .parts
                    .row_data(part)?
                    .items;
                let values = form.inputs.iter().zip(typed.iter());
                actions::Request {
                    name: form.action.clone(),
                    text: String::new(),
                    values: values
                        .map(|(input, item)| (input.name.clone(), item.value.into()))
                        .collect(),
                }
            }
            _ => return None,
        };
        Some(Command::Act {
            plugin: source.plugin.clone(),
            request,
        })
    }
}

/// Closes the form if it is still the open one, and clears what was typed in it.
pub fn close_form(play: &Play, view: &str, part: usize) {
    if play.get_open_form() != format!("{view}/{part}") {
        return;
    }
    play.set_open_form("".into());
    let form = shown(play).find(|it| it.id == view);
    if let Some(form) = form.and_then(|view| view.parts.row_data(part)) {
        for (index, item) in form
            .items
            .iter()
            .enumerate()
            .filter(|_| form.kind == PartKind::Form)
        {
            let value = item.initial.clone();
            form.items.set_row_data(index, Item { value, ..item });
        }
    }
}

fn shown(play: &Play) -> impl Iterator<Item = View> {
    [play.get_panels(), play.get_cards(), play.get_offers()]
        .into_iter()
        .flat_map(|views| views.iter().collect::<Vec<_>>())
}

fn choices(view: &views::View) -> Option<&[String]> {
    view.elements.iter().find_map(|element| match element {
        Element::Choices(choices) => Some(choices.as_slice()),
        _ => None,
    })
}

/// In a card, quiet text and the strong text after it are one paragraph, unless either has several.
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

fn item(label: &str, value: &str) -> Item {
    Item {
        label: label.into(),
        value: value.into(),
        ..Item::default()
    }
}

fn part(app: &Rc<App>, element: &Element, old: Part, player: &str) -> Part {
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
        Element::Form(form) => Part {
            items: refill(old.items, &form.inputs, |input, old| {
                // What the player is typing outlasts a refresh that leaves the box as it was.
                let same = old.label == input.label && old.initial == input.value;
                Item {
                    initial: input.value.as_str().into(),
                    multiline: input.multiline,
                    ..item(&input.label, if same { &old.value } else { &input.value })
                }
            }),
            ..text(PartKind::Form, &form.title)
        },
    }
}

fn load_picture(app: &Rc<App>, id: String) {
    pictures::load(
        app,
        Source::Stored(id.clone()),
        move |_, window, picture| {
            for view in shown(&window.global()) {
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
