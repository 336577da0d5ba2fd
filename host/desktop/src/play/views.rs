//! Plugins' views in their places on the screen, and the commands that their controls stand for.

use std::collections::HashMap;
use std::rc::Rc;

use footlight_engine::views::{self, Element, Placement};
use footlight_engine::{Command, PluginView, Snapshot, actions};
use footlight_screens::{MainWindow, Part, Play, View};
use slint::{ComponentHandle, Model, ModelRc, SharedString};

use super::forms::{self, Forms, Offer};
use super::parts::{item, part};
use super::{Pending, control};
use crate::app::{App, callback};
use crate::rows::{move_row, refill};

#[derive(Default)]
pub struct Views {
    /// Each view with an id that it keeps while others come and go.
    views: Vec<(SharedString, PluginView)>,
    /// The current character's name.
    player: String,
    forms: Forms,
    /// An open form that its plugin no longer offers, which was put back in `views`.
    held: Option<Offer>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_press(control!(app, |it, play, view, part, button| {
        if let Some(command) = it.views.command(&view, part as usize, button as usize) {
            it.send(play, command);
        }
    }));
    screen.on_show_form(control!(app, app, window, |it, id| {
        if let Some(offer) = it.views.offer(&id) {
            it.views.forms.open(&window.global(), offer);
            it.views.draw(app, &window.global());
        }
    }));
    screen.on_submit_form(control!(app, |it, play| {
        if let Some((id, command)) = it.views.forms.submission(play) {
            let form = Some(id);
            it.submit(
                play,
                Pending {
                    form,
                    ..Pending::new(command)
                },
            );
        }
    }));
    screen.on_cancel_form(control!(app, app, window, |it| {
        if let Some(id) = it.views.forms.current().map(|open| open.id.clone()) {
            it.views.close_form(app, &window.global(), &id);
        }
    }));
}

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
        let before = std::mem::replace(&mut self.views, views.into_iter().map(identify).collect());
        self.player = story.map_or("", |story| &story.player.name).to_owned();
        self.held = None;
        if let Some(open) = self.forms.current().cloned() {
            if self.offer(&open.id).is_none() {
                self.hold(&open, &before);
            }
            if let Some(offer) = self.offer(&open.id) {
                self.forms.open(play, offer);
            }
        }
        self.draw(app, play);

        let tab = play.get_tab();
        let has_tab = |views: &[(SharedString, _)]| views.iter().any(|(id, _)| *id == tab);
        if has_tab(&before) && !has_tab(&self.views) {
            play.set_tab("".into());
        }
    }

    /// Keeps an open form's card where it was, since the player may be typing in it.
    fn hold(&mut self, open: &Offer, before: &[(SharedString, PluginView)]) -> Option<()> {
        let (_, old) = before.iter().find(|(id, _)| *id == open.view)?;
        let card = old.view.elements.get(open.element)?;
        let elements = self.elements(&open.view)?;
        let element = open.element.min(elements.len());
        elements.insert(element, card.clone());
        self.held = Some(Offer {
            element,
            ..open.clone()
        });
        Some(())
    }

    fn elements(&mut self, view: &str) -> Option<&mut Vec<Element>> {
        let (_, source) = self.views.iter_mut().find(|(id, _)| id == view)?;
        Some(&mut source.view.elements)
    }

    pub fn close_form(&mut self, app: &Rc<App>, play: &Play, id: &SharedString) {
        self.forms.close(id);
        if let Some(held) = self.held.take_if(|held| held.id == *id)
            && let Some(elements) = self.elements(&held.view)
        {
            elements.remove(held.element);
        }
        self.draw(app, play);
    }

    fn draw(&self, app: &Rc<App>, play: &Play) {
        let fill = |shown: ModelRc<View>, wanted: fn(&views::View) -> bool| {
            let placed = || self.views.iter().filter(|(_, it)| wanted(&it.view));
            // The tab that is showing keeps its row, and so its scroll position.
            let tab = play.get_tab();
            let from = shown.iter().position(|view| view.id == tab);
            move_row(&shown, from, placed().position(|(id, _)| *id == tab));
            refill(shown, placed(), |(id, it), old: View| {
                let parts = if old.id == *id {
                    old.parts
                } else {
                    ModelRc::default()
                };
                View {
                    id: id.clone(),
                    title: it.view.title.as_str().into(),
                    parts: self.parts(app, id, &it.view, parts),
                }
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
        let cards = self.views.iter().map(|(_, it)| &it.view);
        let numbered = cards
            .filter(|view| view.placement == Placement::Reply)
            .find_map(choices);
        play.set_choices(refill(
            play.get_choices(),
            numbered.unwrap_or_default(),
            |choice, _| item(choice, ""),
        ));
    }

    fn parts(
        &self,
        app: &Rc<App>,
        id: &str,
        view: &views::View,
        shown: ModelRc<Part>,
    ) -> ModelRc<Part> {
        let open = self.forms.current();
        let is_open = |form| open.is_some_and(|open| open.id == forms::id(id, form));
        let opened = view
            .elements
            .iter()
            .position(|element| forms::of(element).iter().any(is_open));
        // The open form keeps its row, and so the caret.
        let had_it = |part: Part| {
            let mut forms = part.forms.iter();
            open.is_some_and(|open| forms.any(|form| form.value == open.id))
        };
        move_row(&shown, shown.iter().position(had_it), opened);

        refill(
            shown,
            view.elements.iter().enumerate(),
            |(index, element), old| {
                let mut part = part(app, view, index, old, &self.player);
                part.form_open = opened == Some(index);
                part.forms = refill(part.forms, forms::of(element), |form, _| {
                    item(&form.title, &forms::id(id, form))
                });
                // A card's text is not shown twice while it is being edited.
                let mut inputs = open.iter().flat_map(|open| &open.form.inputs);
                if part.form_open && inputs.any(|input| part.text == input.value.trim()) {
                    part.text = SharedString::new();
                }
                part
            },
        )
    }

    fn offer(&self, id: &SharedString) -> Option<Offer> {
        self.views.iter().find_map(|(view, source)| {
            let elements = source.view.elements.iter().enumerate();
            let (element, form) = elements
                .flat_map(|(index, it)| forms::of(it).iter().map(move |form| (index, form)))
                .find(|(_, form)| forms::id(view, form) == *id)?;
            Some(Offer {
                id: id.clone(),
                view: view.clone(),
                element,
                plugin: source.plugin.clone(),
                form: form.clone(),
            })
        })
    }

    fn command(&self, view: &str, part: usize, button: usize) -> Option<Command> {
        let (_, source) = self.views.iter().find(|(id, _)| id == view)?;
        let button = match source.view.elements.get(part)? {
            Element::Buttons(buttons) => buttons.get(button)?,
            Element::Card(card) => card.buttons.get(button)?,
            _ => return None,
        };
        Some(Command::Act {
            plugin: source.plugin.clone(),
            request: actions::Request {
                name: button.action.clone(),
                text: button.argument.clone(),
                values: Vec::new(),
            },
        })
    }
}

fn choices(view: &views::View) -> Option<&[String]> {
    view.elements.iter().find_map(|element| match element {
        Element::Choices(choices) => Some(choices.as_slice()),
        _ => None,
    })
}
