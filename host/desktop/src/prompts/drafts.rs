//! Keeping unsaved text from one run of the window to the next.

use std::rc::Rc;
use std::time::Duration;

use footlight_engine::prompt_sets::Drafts;
use footlight_screens::{MainWindow, PromptOutcome, Prompts};
use slint::{ComponentHandle, Timer, TimerMode};

use super::State;
use crate::app::App;

const PAUSE: Duration = Duration::from_millis(600);

#[derive(Default)]
pub(super) struct Stored {
    /// `None` until they have been read.
    drafts: Option<Drafts>,
    timer: Timer,
}

impl State {
    /// The first time, takes up the drafts that were left, and opens one of them.
    pub(super) fn resume(&mut self, left: Drafts) {
        if self.stored.drafts.is_some() {
            return;
        }
        if let Some((set, key)) = left.keys().next().cloned() {
            (self.set, self.key) = (set, Some(key));
        }
        self.drafts.clone_from(&left);
        self.stored.drafts = Some(left);
    }
}

/// Not every way of quitting gives notice, so drafts are also stored when the typing pauses.
pub(super) fn store_soon(app: &Rc<App>) {
    let weak = Rc::downgrade(app);
    let store = move || {
        if let Some(app) = weak.upgrade() {
            app.update(store_drafts);
        }
    };
    let timer = &app.prompts.borrow().stored.timer;
    timer.start(TimerMode::SingleShot, PAUSE, store);
}

/// It is done on this thread, so that it is over before the window closes.
pub fn store_drafts(app: &Rc<App>, window: &MainWindow) {
    let State { drafts, stored, .. } = &mut *app.prompts.borrow_mut();
    let Some(before) = stored.drafts.as_mut().filter(|before| *before != drafts) else {
        return;
    };
    match app.library.prompts().change_drafts(before, drafts) {
        Ok(()) => before.clone_from(drafts),
        Err(error) => {
            let screen = window.global::<Prompts>();
            screen.set_detail(error.to_string().into());
            screen.set_outcome(PromptOutcome::Failed);
        }
    }
}
