//! What was under way in a story when another was opened, and taking it up again.

use std::rc::Rc;

use footlight_screens::{MainWindow, NoticeKind, Play};
use slint::{ComponentHandle, SharedString};
use tr::tr;

use super::{Playing, notify};
use crate::app::App;

pub struct Interrupted {
    edit: Option<Edit>,
    was_replying: bool,
}

struct Edit {
    position: i32,
    original: String,
    text: SharedString,
}

impl Playing {
    pub(super) fn leave(mut self, app: &App, play: &Play) {
        self.keep_unsent(app, play);
        let edit = self.has_unsaved_edit(play).then(|| Edit {
            position: play.get_editing(),
            original: self.unedited,
            text: play.get_edited_text(),
        });
        let was_replying = play.get_replying();
        if edit.is_some() || was_replying {
            let left = Interrupted { edit, was_replying };
            app.interrupted.borrow_mut().insert(self.story, left);
        }
    }

    pub(super) fn take_up(&mut self, app: &Rc<App>, window: &MainWindow) {
        let Some(left) = app.interrupted.borrow_mut().remove(&self.story) else {
            return;
        };
        let play = &window.global::<Play>();
        if left.was_replying {
            let text = tr!("Leaving the story stopped the reply, which was not saved.");
            notify(play, &text, NoticeKind::News);
        }
        if let Some(edit) = left.edit.filter(|edit| edit.position < play.get_length()) {
            self.unedited = edit.original;
            play.set_edited_text(edit.text);
            play.set_editing(edit.position);
            self.return_to_edit(app, window);
        }
    }
}
