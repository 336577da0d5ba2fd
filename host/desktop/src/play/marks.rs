//! The list of branches and checkpoints, and erasing.

use std::rc::Rc;

use footlight_engine::domain::MarkKind;
use footlight_engine::{Command, ListedMark, MarkCommand, describe_mark};
use footlight_screens::{MainWindow, MarkDialog, MarkRow, Play};
use slint::ComponentHandle;

use super::{Playing, control};
use crate::app::{App, callback};
use crate::rows::list;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_discard_variant(control!(app, |it, play| it.send(play, Command::DiscardAttempt)));
    screen.on_add_mark(control!(app, |it, play, is_branch| {
        let kind = match is_branch {
            true => MarkKind::Branch,
            false => MarkKind::Checkpoint,
        };
        it.mark(play, MarkCommand::Add(kind, play.get_mark_name().into()))
    }));
    screen.on_go_to_mark(control!(app, |it, play, name| it
        .mark(play, MarkCommand::GoTo(name.into()))));
    screen.on_remove_mark(control!(app, |it, play, name| it
        .mark(play, MarkCommand::Remove(name.into()))));
    screen.on_erase_branch(control!(app, |it, play, name| it
        .mark(play, MarkCommand::Erase(name.into()))));
}

pub fn reset(play: &Play) {
    play.set_mark_dialog(MarkDialog::None);
    play.set_mark_name("".into());
    play.set_mark_problem("".into());
    show(play, &[]);
}

pub fn show(play: &Play, marks: &[ListedMark]) {
    play.set_marks(list(marks.iter().map(|listed| MarkRow {
        name: listed.mark.name.as_str().into(),
        detail: describe_mark(listed).into(),
        is_branch: listed.mark.kind == MarkKind::Branch,
        is_here: listed.is_here,
    })));
}

impl Playing {
    fn mark(&mut self, play: &Play, command: MarkCommand) {
        play.set_mark_problem("".into());
        self.send(play, Command::Marks(command));
    }
}
