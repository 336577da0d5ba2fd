//! Moving through a long story: reading further pages, jumping to an entry, and coming back.

use std::ops::Range;
use std::rc::Rc;

use footlight_engine::Snapshot;
use footlight_engine::domain::Entry;
use footlight_screens::{MainWindow, NoticeKind, Play, Stage};
use slint::ComponentHandle;

use super::events::during;
use super::transcript::PAGE;
use super::{Playing, control, notify};
use crate::app::{App, callback};

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// An entry that is lit for a moment.
    Marked(u32),
    /// An entry that is put at the top of the view.
    Top(u32),
    /// How far the scroll bar was dragged, from 0 to 1.
    Share(f32),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_fill(control!(app, app, window, |it| it.fill(app, &window.global())));
    screen.on_seek(control!(app, app, window, |it, share| match share < 1.0 {
        true => it.go(app, window, Destination::Share(share)),
        false => it.return_to_end(&window.global()),
    }));
    screen.on_go_to(control!(app, app, window, |it, position| {
        it.go(app, window, Destination::Top(position as u32))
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
        self.go(app, window, Destination::Marked(position));
    }

    pub(super) fn go(&mut self, app: &Rc<App>, window: &MainWindow, to: Destination) {
        window.global::<Stage>().set_wanted(false);
        self.head_for(app, &window.global(), to);
    }

    fn head_for(&mut self, app: &Rc<App>, play: &Play, to: Destination) {
        let (position, _) = self.locate(to);
        if self.transcript.positions().contains(&position) {
            return self.land(play, to);
        }
        // One read runs at a time, so that dragging the scroll bar does not pile them up.
        if self.snapshot.is_none() || self.destination.replace(to).is_some() {
            return;
        }
        let around = position.saturating_sub(PAGE)..position + PAGE;
        self.read_then(app, around, move |playing, app, play, page| {
            if let Some(latest) = playing.destination {
                playing.transcript.move_to(page);
                playing.land(play, to);
                if latest != to {
                    playing.head_for(app, play, latest);
                }
            }
        });
    }

    /// A position, and how far into its entry.
    fn locate(&self, to: Destination) -> (u32, f32) {
        let length = self.snapshot.as_ref().map_or(0, |story| story.head.length);
        let (position, within) = match to {
            Destination::Marked(position) | Destination::Top(position) => (position, 0.0),
            Destination::Share(share) => {
                let place = share * length as f32;
                (place as u32, place.fract())
            }
        };
        (position.min(length.saturating_sub(1)), within)
    }

    pub(super) fn land(&mut self, play: &Play, to: Destination) {
        let (position, within) = self.locate(to);
        let target = self.transcript.nearest(position) as i32;
        self.destination = None;
        play.set_following(false);
        play.set_target_share(within);
        play.set_target_line(match to {
            Destination::Share(share) => share,
            _ => 0.0,
        });
        self.settle_on(play, target, matches!(to, Destination::Marked(_)));
    }

    pub(super) fn return_to_end(&mut self, play: &Play) {
        self.destination = None;
        play.set_following(true);
        if play.get_has_newer() {
            self.transcript.move_to(Vec::new());
            self.settle_on(play, -1, false);
        }
    }

    fn settle_on(&mut self, play: &Play, target: i32, is_marked: bool) {
        play.set_target(target);
        play.set_first_seen(target);
        play.set_last_seen(target);
        play.set_marked(if is_marked { target } else { -1 });
        play.set_landing(true);
        play.set_jumps(play.get_jumps().wrapping_add(1));
        self.transcript.show(play);
    }

    /// Makes a few more rows, and reads on before the entries run out.
    fn fill(&mut self, app: &Rc<App>, play: &Play) {
        self.transcript.show(play);
        play.set_filling(self.transcript.is_growing());
        if let Some(positions) = self.transcript.unread()
            && !std::mem::replace(&mut self.is_paging, true)
        {
            self.read_then(app, positions, |playing, _, play, page| {
                playing.is_paging = false;
                playing.take_page(play, page);
            });
        }
    }

    pub(super) fn read(&self, app: &Rc<App>, positions: Range<u32>) {
        self.read_then(app, positions, |playing, _, play, page| {
            playing.take_page(play, page);
        });
    }

    fn take_page(&mut self, play: &Play, page: Vec<Entry>) {
        self.transcript.extend(page);
        self.transcript.show(play);
    }

    /// Reads again if the story moves on, or its settings change, meanwhile.
    fn read_then(
        &self,
        app: &Rc<App>,
        positions: Range<u32>,
        then: impl FnOnce(&mut Playing, &Rc<App>, &Play, Vec<Entry>) + 'static,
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
                    Ok(page) => then(playing, app, play, page),
                    Err(error) => {
                        (playing.destination, playing.is_paging) = (None, false);
                        notify(play, &error.to_string(), NoticeKind::Refusal);
                    }
                });
            },
        );
    }
}
