//! Laying translations over the story and the views, and saying what is on screen.

use std::rc::Rc;

use footlight_engine::{OnScreen, Panels, Translations};
use footlight_screens::{MainWindow, Play};
use slint::ComponentHandle;

use super::{Playing, control};
use crate::app::{App, callback};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_look(control!(app, |it, play| it.look(play)));
    screen.on_flip_wording(control!(app, app, window, |it, position| {
        it.transcript.flip(position as u32);
        it.show(window)
    }));
    screen.on_toggle_originals(control!(app, app, window, |it| {
        let play = &window.global::<Play>();
        play.set_originals(!play.get_originals());
        it.reword(app, play);
        it.look(play);
        it.show(window)
    }));
}

pub fn reset(play: &Play) {
    play.set_translating(false);
    play.set_originals(false);
    play.set_first_seen(-1);
    play.set_last_seen(-1);
    play.set_held(-1);
}

impl Playing {
    pub(super) fn take_translations(&mut self, app: &Rc<App>, play: &Play, new: &Translations) {
        if self.translations != *new {
            self.translations = new.clone();
            play.set_translating(new.is_on());
            play.set_originals(play.get_originals() && new.is_on());
            self.reword(app, play);
        }
    }

    fn reword(&mut self, app: &Rc<App>, play: &Play) {
        let shown = match play.get_originals() {
            true => Translations::default(),
            false => self.translations.clone(),
        };
        self.transcript.translate(shown.clone());
        self.stage.translations = shown.clone();
        self.views.translate(app, play, shown);
        self.show_setting(play);
    }

    fn look(&self, play: &Play) {
        let Some(session) = &self.session else {
            return;
        };
        let (first, last) = (play.get_first_seen(), play.get_last_seen());
        session.look(match play.get_originals() {
            true => OnScreen::default(),
            false => OnScreen {
                entries: first.max(0) as u32..(last + 1) as u32,
                panels: Panels::Open(self.views.open_tab(play).into_iter().collect()),
                setting: play.get_setting_open()
                    && play.get_panel_open()
                    && play.get_tab() == "you",
            },
        });
    }
}
