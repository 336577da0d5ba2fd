//! Plugins' views in their places on the screen, and the commands that their controls stand for.

use std::collections::HashSet;
use std::rc::Rc;

use footlight_engine::views::{Element, Placement};
use footlight_engine::{PluginView, Snapshot, Translations};
use footlight_screens::{MainWindow, Part, Play, View};
use slint::{ComponentHandle, Model, ModelRc, SharedString};

use super::forms::{self, Forms, Offer};
use super::gathered::{Gathered, Ids, Piece, gather};
use super::parts::{item, part};
use super::{Pending, cards, control};
use crate::app::{App, callback};
use crate::rows::{move_row, refill};

#[derive(Default)]
pub struct Views {
    views: Vec<Gathered>,
    /// Laid over them as they are drawn, so that tabs, cards and forms keep their ids.
    translations: Translations,
    /// The current character's name.
    player: String,
    forms: Forms,
    /// An open form that its plugin no longer offers, which was put back in `views`.
    held: Option<Offer>,
    /// The ids of the cards that the player has opened.
    unfolded: HashSet<SharedString>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_press(control!(app, |it, play, view, part, button| {
        let view = it.views.view(&view);
        if let Some(pressed) =
            view.and_then(|view| press(play, view, part as usize, button as usize))
        {
            it.submit(play, pressed);
        }
    }));
    screen.on_press_number(control!(app, |it, play, wanted| {
        let pressed = it.views.views.iter().find_map(|view| {
            let (_, card) = view
                .numbered()
                .find(|(number, _)| i32::from(*number) == wanted)?;
            press(play, view, card, 0)
        });
        if let Some(pressed) = pressed {
            it.submit(play, pressed);
        }
    }));
    screen.on_toggle_card(control!(app, app, window, |it, id| {
        if !it.views.unfolded.remove(&id) {
            it.views.unfolded.insert(id);
        }
        it.views.draw(app, &window.global())
    }));
    screen.on_show_form(control!(app, app, window, |it, id| {
        if let Some(offer) = it.views.offer(&id) {
            it.views.forms.open(&window.global(), offer);
            it.views.draw(app, &window.global());
        }
    }));
    screen.on_submit_form(control!(app, |it, play| {
        if let Some(submitted) = it.views.forms.submission(play) {
            it.submit(play, submitted);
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
        let before = std::mem::replace(&mut self.views, gather(views));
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
        let is_own = ["you", "plugins", "usage"].contains(&tab.as_str());
        if !is_own && !self.views.iter().any(|view| view.id == tab) {
            play.set_tab("".into());
        }
    }

    pub fn translate(&mut self, app: &Rc<App>, play: &Play, translations: Translations) {
        self.translations = translations;
        self.draw(app, play);
    }

    /// The title of the plugins' tab that is showing.
    pub fn open_tab(&self, play: &Play) -> Option<String> {
        let tab = play.get_tab();
        let mut tabs = self.views.iter().filter(|view| place(view) == Place::Panel);
        let open = tabs.find(|view| tab.is_empty() || view.id == tab)?;
        play.get_panel_open().then(|| open.title.clone())
    }

    /// Keeps an open form's card where it was, since the player may be typing in it.
    fn hold(&mut self, open: &Offer, before: &[Gathered]) -> Option<()> {
        let old = before.iter().find(|view| view.id == open.view)?;
        let card = old.pieces.get(open.element)?;
        let pieces = self.pieces(&open.view)?;
        let element = open.element.min(pieces.len());
        pieces.insert(element, card.clone());
        self.held = Some(Offer {
            element,
            ..open.clone()
        });
        Some(())
    }

    fn view(&self, id: &str) -> Option<&Gathered> {
        self.views.iter().find(|view| view.id == id)
    }

    fn pieces(&mut self, id: &str) -> Option<&mut Vec<Piece>> {
        let view = self.views.iter_mut().find(|view| view.id == id)?;
        Some(&mut view.pieces)
    }

    pub fn close_form(&mut self, app: &Rc<App>, play: &Play, id: &SharedString) {
        self.forms.close(id);
        if let Some(held) = self.held.take_if(|held| held.id == *id)
            && let Some(pieces) = self.pieces(&held.view)
        {
            pieces.remove(held.element);
        }
        self.draw(app, play);
    }

    pub fn reword(&mut self, app: &Rc<App>, play: &Play) {
        if let Some(open) = self.forms.current().cloned() {
            self.forms.open(play, open);
        }
        self.draw(app, play);
    }

    fn draw(&self, app: &Rc<App>, play: &Play) {
        let fill = |shown: ModelRc<View>, wanted: Place| {
            let placed = || self.views.iter().filter(|view| place(view) == wanted);
            // The tab that is showing keeps its row, and so its scroll position.
            let tab = play.get_tab();
            let from = shown.iter().position(|view| view.id == tab);
            move_row(&shown, from, placed().position(|view| view.id == tab));
            refill(shown, placed(), |view, old: View| {
                let parts = if old.id == view.id {
                    old.parts
                } else {
                    ModelRc::default()
                };
                View {
                    id: view.id.clone(),
                    title: view.label(&self.translations, &view.title),
                    parts: self.parts(app, view, parts),
                }
            })
        };
        play.set_panels(fill(play.get_panels(), Place::Panel));
        play.set_cards(fill(play.get_cards(), Place::Cards));
        play.set_picks(fill(play.get_picks(), Place::Picks));
        play.set_offers(fill(play.get_offers(), Place::Offers));
        play.set_tools(fill(play.get_tools(), Place::Tools));

        let with_form = self.forms.current().and_then(|open| self.view(&open.view));
        play.set_tool_form_open(with_form.map(place) == Some(Place::Tools));
        let offer = self.views.iter().find(|view| place(view) == Place::Offers);
        let offer = offer.map(|view| view.translated(&self.translations));
        play.set_choices(refill(
            play.get_choices(),
            offer
                .as_deref()
                .and_then(Gathered::choices)
                .unwrap_or_default(),
            |choice, _| item(choice, ""),
        ));
    }

    fn parts(&self, app: &Rc<App>, view: &Gathered, shown: ModelRc<Part>) -> ModelRc<Part> {
        let open = self.forms.current();
        let opened = open.filter(|open| open.view == view.id).and_then(|open| {
            let mut pieces = view.pieces.iter();
            pieces.position(|piece| forms::find(&view.id, piece, &open.id).is_some())
        });
        // The open form keeps its row, and so the caret.
        let had_it = |part: Part| {
            let mut forms = part.forms.iter();
            open.is_some_and(|open| forms.any(|form| form.value == open.id))
        };
        move_row(&shown, shown.iter().position(had_it), opened);

        let translated = view.translated(&self.translations);
        let mut ids = Ids::default();
        refill(
            shown,
            view.pieces.iter().enumerate(),
            |(index, piece), old| {
                let mut part = part(app, &translated, index, old, &self.player);
                if let Element::Card(card) = &piece.element {
                    part.card.id = ids.next(format!("{}/{}", view.id, cards::name(card)));
                    part.card.unfolded = self.unfolded.contains(&part.card.id);
                }
                part.form_open = opened == Some(index);
                part.forms = refill(part.forms, forms::of(&piece.element), |form, _| {
                    item(
                        &view.label(&self.translations, &form.title),
                        &forms::id(&view.id, &piece.plugin, form),
                    )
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
        self.views.iter().find_map(|view| {
            view.pieces.iter().enumerate().find_map(|(element, piece)| {
                Some(Offer {
                    form: forms::find(&view.id, piece, id)?.clone(),
                    id: id.clone(),
                    view: view.id.clone(),
                    element,
                    plugin: piece.plugin.clone(),
                })
            })
        })
    }
}

/// Which of the screen's lists a view is in.
#[derive(PartialEq)]
enum Place {
    Panel,
    Cards,
    Picks,
    Offers,
    Tools,
    Stage,
}

fn place(view: &Gathered) -> Place {
    match view.placement {
        Placement::Panel => Place::Panel,
        Placement::Reply if view.choices().is_some() => Place::Offers,
        Placement::Reply if view.is_pick() => Place::Picks,
        Placement::Reply => Place::Cards,
        Placement::Composer => Place::Tools,
        Placement::Stage => Place::Stage,
    }
}

fn press(play: &Play, view: &Gathered, part: usize, button: usize) -> Option<Pending> {
    let piece = view.pieces.get(part)?;
    let button = piece.button(button)?;
    let borrows = view.placement == Placement::Composer && button.argument.is_empty();
    let lent = borrows.then(|| play.get_composer().trim().to_owned());
    let command = piece.command(button, lent.as_ref().unwrap_or(&button.argument));
    Some(Pending {
        label: crate::language::of_plugin(piece.plugin.as_str(), &button.label),
        lent,
        under_reply: view.is_pick(),
        ..Pending::new(command)
    })
}
