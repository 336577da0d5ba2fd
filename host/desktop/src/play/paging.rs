//! Moving through a long story: reading further pages, jumping to an entry, and coming back.

use std::ops::Range;
use std::rc::Rc;

use footlight_engine::Snapshot;
use footlight_engine::domain::Entry;
use footlight_screens::{MainWindow, NoticeKind, Play, Stage};
use slint::ComponentHandle;

use super::events::during;
use super::{Playing, control, notify};
use crate::app::{App, callback};

/// Entries read each time the reader nears the top or the bottom of those that are loaded.
const PAGE: u32 = 20;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_load_older(control!(app, app, _window, |it| {
        let first = it.transcript.positions().start;
        it.read(app, first.saturating_sub(PAGE)..first)
    }));
    screen.on_load_newer(control!(app, app, _window, |it| {
        let next = it.transcript.positions().end;
        it.read(app, next..next + PAGE)
    }));
    screen.on_return_to_end(control!(app, |it, play| it.return_to_end(play)));
}

/// Whether entries that were read for one snapshot will do for the other.
pub fn shown_alike(one: &Snapshot, other: &Snapshot) -> bool {
    let [plugins, others] = [one, other].map(|story| {
        let active = story.composition.active();
        active.map(|choice| (&choice.plugin.manifest.id, &choice.settings))
    });
    one.head == other.head && plugins.eq(others)
}

impl Playing {
    pub(super) fn jump(&mut self, app: &Rc<App>, window: &MainWindow, position: u32) {
        let length = self.snapshot.as_ref().map_or(0, |story| story.head.length);
        let position = position.min(length.saturating_sub(1));
        window.global::<Stage>().set_wanted(false);
        self.destination = Some(position);
        if self.transcript.positions().contains(&position) {
            return self.land(&window.global(), position);
        }
        let around = position.saturating_sub(PAGE / 2)..length.min(position + PAGE);
        self.read_then(app, around, move |playing, play, page| {
            if playing.destination == Some(position) {
                playing.transcript.move_to(page);
                playing.land(play, position);
            }
        });
    }

    fn land(&mut self, play: &Play, position: u32) {
        self.destination = None;
        play.set_following(false);
        self.settle_on(play, position as i32);
    }

    pub(super) fn return_to_end(&mut self, play: &Play) {
        self.destination = None;
        play.set_following(true);
        if play.get_has_newer() {
            self.transcript.move_to(Vec::new());
            self.settle_on(play, -1);
        }
    }

    fn settle_on(&mut self, play: &Play, marked: i32) {
        play.set_anchor(-1);
        play.set_marked(marked);
        play.set_landing(true);
        play.set_jumps(play.get_jumps().wrapping_add(1));
        self.transcript.show(play);
    }

    pub(super) fn read(&self, app: &Rc<App>, positions: Range<u32>) {
        self.read_then(app, positions, |playing, play, page| {
            playing.transcript.extend(page);
            playing.transcript.show(play);
        });
    }

    /// Reads again if the story moves on, or its settings change, meanwhile.
    fn read_then(
        &self,
        app: &Rc<App>,
        positions: Range<u32>,
        then: impl FnOnce(&mut Playing, &Play, Vec<Entry>) + 'static,
    ) {
        let Some(story) = self.snapshot.clone() else {
            return;
        };
        let (visit, head, wanted) = (self.visit, story.head, positions.clone());
        app.ask(
            |library| async move { library.entries(head, wanted).await },
            move |app, window, page| {
                during(app, window, visit, |playing, play| match page {
                    _ if playing
                        .snapshot
                        .as_ref()
                        .is_some_and(|now| !shown_alike(now, &story)) =>
                    {
                        playing.read_then(app, positions, then);
                    }
                    Ok(page) => then(playing, play, page),
                    Err(error) => notify(play, &error.to_string(), NoticeKind::Refusal),
                });
            },
        );
    }
}
