//! What the player does with one entry: editing, copying, selecting, hiding and deleting it.

use std::rc::Rc;

use footlight_engine::Command;
use footlight_screens::{BlockKind, Entry, MainWindow, NoticeKind, Play, Shell, Stage};
use slint::{ComponentHandle, Model};
use tr::tr;

use super::paging::Destination;
use super::{Playing, close_editor, control, notify};
use crate::app::{App, callback};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_begin_edit(control!(app, app, window, |it, position| {
        it.begin_edit(app, window, position)
    }));
    screen.on_save_edit(control!(app, |it, play| it.save_edit(play)));
    screen.on_copy(control!(app, app, window, |it, position| {
        if let Some(text) = it.transcript.text(position as u32) {
            window.global::<Shell>().set_to_copy(text.into());
        }
    }));
    screen.on_select(control!(app, |_it, play, position| select(play, position)));
    screen.on_hide(control!(app, |it, play, position, hidden| {
        let position = Some(position as u32);
        it.send(play, Command::Hide { position, hidden })
    }));
    screen.on_delete(control!(app, |it, play, position| it
        .send(play, Command::Delete(Some(position as u32)))));
    screen.on_browse(callback!(app, |_app, window| {
        window.global::<Stage>().set_wanted(false);
        window.global::<Play>().set_browse_asked(true);
    }));
    let window = window.as_weak();
    screen.on_entry_near(move |position, step| {
        let near = |window: MainWindow| entry_near(&window.global(), position, step);
        window.upgrade().and_then(near).unwrap_or_default()
    });
}

/// The row before or after a position, or with a step of 0 the row that is at it or has its place.
fn entry_near(play: &Play, position: i32, step: i32) -> Option<Entry> {
    let rows = play.get_entries();
    let before = |row: &Entry| row.position < position + step.max(0);
    let index = rows.iter().take_while(before).count();
    let index = index.saturating_sub(usize::from(step < 0));
    rows.row_data(index.min(rows.row_count().saturating_sub(1)))
}

fn select(play: &Play, position: i32) {
    let blocks = entry_near(play, position, 0).unwrap_or_default().blocks;
    let words = blocks.iter().filter(|it| it.kind != BlockKind::Picture);
    let paragraphs = words.map(|block| match block.speaker.is_empty() {
        true => block.plain.to_string(),
        false => format!("{}: {}", block.speaker, block.plain),
    });
    play.set_selectable_text(Vec::from_iter(paragraphs).join("\n\n").into());
    play.set_selecting(position);
}

pub fn deleted(play: &Play) {
    let text = tr!("The entry is deleted. Undo brings it back.");
    notify(play, &text, NoticeKind::Help);
}

impl Playing {
    fn begin_edit(&mut self, app: &Rc<App>, window: &MainWindow, position: i32) {
        let play = &window.global::<Play>();
        if position == play.get_editing() {
            self.return_to_edit(app, window);
        } else if self.has_unsaved_edit(play) {
            notify(
                play,
                &tr!("Save or cancel this edit first."),
                NoticeKind::Refusal,
            );
            self.return_to_edit(app, window);
        } else if let Some(entry) = self.transcript.entry(position as u32) {
            self.unedited = entry.editable().to_owned();
            play.set_edited_text(self.unedited.as_str().into());
            play.set_edit_begun(true);
            play.set_editing(position);
        }
    }

    pub(super) fn has_unsaved_edit(&self, play: &Play) -> bool {
        let is_there = |position| !self.transcript.is_blank(position..position + 1);
        u32::try_from(play.get_editing()).is_ok_and(is_there)
            && play.get_edited_text() != self.unedited
    }

    /// Brings the open edit into view, and gives it the focus.
    pub(super) fn return_to_edit(&mut self, app: &Rc<App>, window: &MainWindow) {
        let play = window.global::<Play>();
        let position = play.get_editing();
        if !(play.get_first_seen()..=play.get_last_seen()).contains(&position) {
            self.go(app, window, Destination::Top(position as u32));
        }
        play.set_edit_begun(true);
    }

    fn save_edit(&mut self, play: &Play) {
        let position = Some(play.get_editing() as u32);
        let text = String::from(play.get_edited_text());
        match position.and_then(|position| self.transcript.entry(position)) {
            Some(entry) if entry.editable() == text => close_editor(play),
            _ => self.send(play, Command::Edit { position, text }),
        }
    }
}
