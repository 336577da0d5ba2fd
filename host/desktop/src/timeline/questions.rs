//! Naming, going to and erasing places in the tree, from the map or from the transcript.

use std::rc::Rc;

use footlight_engine::domain::MarkKind;
use footlight_engine::domain::text::clipped;
use footlight_engine::timeline::{self as tree, Node};
use footlight_engine::{Command, MarkCommand, Place};
use footlight_screens::{MainWindow, Screen, Shell, Timeline, TimelineQuestion as Question};
use slint::ComponentHandle;
use tr::tr;

use super::show_soon;
use crate::app::{App, callback};
use crate::prose::excerpt;

/// Characters that a question quotes.
const QUOTED: usize = 200;

#[derive(Default)]
pub struct Asked {
    place: Option<Place>,
    /// Whether the story is to be shown once the command has been carried out.
    leaves: bool,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Timeline>();
    screen.on_branch_from(callback!(app, |app, window, position| {
        let place = Place::Position(position as u32);
        ask(app, window, Question::Branch, Some(place), "")
    }));
    screen.on_add_checkpoint(callback!(app, |app, window| {
        let head = app
            .timeline
            .borrow()
            .head
            .map(|head| Place::Turn(head.turn));
        ask(app, window, Question::Checkpoint, head, "")
    }));
    screen.on_ask_to_discard(callback!(app, |app, window| {
        ask(app, window, Question::Discard, None, "")
    }));
    screen.on_ask_to_erase(callback!(app, |app, window, position| {
        ask_to_erase(app, window, position as u32)
    }));
    screen.on_ask(callback!(app, |app, window, question, name| {
        ask_about_chosen(app, window, question, &name)
    }));
    screen.on_remove(callback!(app, |app, window, name| {
        send(
            app,
            window,
            Command::Marks(MarkCommand::Remove(name.into())),
            false,
        )
    }));
    screen.on_go(callback!(app, |app, window| go(app, window)));
    screen.on_confirm(callback!(app, |app, window| confirm(app, window)));
}

fn ask(app: &App, window: &MainWindow, question: Question, place: Option<Place>, subject: &str) {
    app.timeline.borrow_mut().asked.place = place;
    let screen = window.global::<Timeline>();
    let name = if question == Question::Rename {
        subject
    } else {
        ""
    };
    screen.set_name(name.into());
    screen.set_subject(subject.into());
    screen.set_problem("".into());
    screen.set_question(question);
}

fn ask_about_chosen(app: &App, window: &MainWindow, question: Question, name: &str) {
    let about = |(tree, node): (&tree::Timeline, &Node)| match question {
        Question::EraseTurns => (node.id, losses(tree, node)),
        _ => (node.id, name.to_owned()),
    };
    let about = app.timeline.borrow().chosen_node().map(about);
    if let Some((turn, subject)) = about {
        ask(app, window, question, Some(Place::Turn(turn)), &subject);
    }
}

fn losses(tree: &tree::Timeline, node: &Node) -> String {
    let turns = tr!("This turn goes. Undo cannot bring it back."
        | "{n} turns go: this one, and all that was played after it. Undo cannot bring them back."
            % node.size);
    let names = Vec::from_iter(tree.marks_from(node).iter().map(|mark| mark.name.as_str()));
    let listed = clipped(&names.join(" · "), QUOTED);
    match names.len() {
        0 => turns,
        count => {
            let names = tr!(
                "This name goes too: {}" | "These {n} names go too: {}" % count,
                listed
            );
            format!("{turns}\n\n{names}")
        }
    }
}

fn ask_to_erase(app: &Rc<App>, window: &MainWindow, position: u32) {
    let place = Some(Place::Position(position));
    ask(app, window, Question::EraseEntry, place, "");
    let Some(head) = app.timeline.borrow().head else {
        return;
    };
    app.ask(
        |library| async move { library.entries(head, position..position + 1).await },
        move |app, window, entries| {
            let screen = window.global::<Timeline>();
            let is_asked = screen.get_question() == Question::EraseEntry
                && app.timeline.borrow().asked.place == place;
            // The question stands without the quotation.
            if is_asked && let Ok([entry]) = entries.as_deref() {
                screen.set_subject(clipped(&excerpt(&entry.text()), QUOTED).into());
            }
        },
    );
}

fn go(app: &App, window: &MainWindow) {
    let target = {
        let state = app.timeline.borrow();
        let turn = state.chosen_node().map(|(_, node)| node.id.to_string());
        state.chosen_name.clone().or(turn)
    };
    if let Some(target) = target {
        send(app, window, Command::Marks(MarkCommand::GoTo(target)), true);
    }
}

fn confirm(app: &App, window: &MainWindow) {
    let screen = window.global::<Timeline>();
    let (question, place) = (screen.get_question(), app.timeline.borrow().asked.place);
    let (name, subject) = (screen.get_name().into(), screen.get_subject().into());
    let command = match (question, place) {
        (Question::Discard, _) => return send(app, window, Command::DiscardAttempt, false),
        (Question::Checkpoint, Some(at)) => MarkCommand::AddAt(MarkKind::Checkpoint, name, at),
        (Question::Branch, Some(at)) => MarkCommand::AddAt(MarkKind::Branch, name, at),
        (Question::Rename, _) => MarkCommand::Rename {
            name: subject,
            new: name,
        },
        (Question::EraseBranch, _) => MarkCommand::Erase(subject),
        (Question::EraseTurns, Some(Place::Turn(turn))) => MarkCommand::Erase(turn.to_string()),
        (Question::EraseEntry, Some(Place::Position(at))) => MarkCommand::EraseEntry(at),
        _ => return,
    };
    send(
        app,
        window,
        Command::Marks(command),
        question == Question::Branch,
    );
}

fn send(app: &App, window: &MainWindow, command: Command, leaves: bool) {
    let screen = window.global::<Timeline>();
    if let Some(playing) = &mut *app.playing.borrow_mut() {
        app.timeline.borrow_mut().asked.leaves = leaves;
        screen.set_problem("".into());
        screen.set_failure("".into());
        screen.set_working(true);
        playing.send(&window.global(), command);
    }
}

/// Shows why a command was refused, and returns true, if it was sent from here.
pub fn refuse(window: &MainWindow, reason: &str) -> bool {
    let screen = window.global::<Timeline>();
    if !screen.get_working() {
        return false;
    }
    screen.set_working(false);
    match (screen.get_question(), window.global::<Shell>().get_screen()) {
        (Question::None, Screen::Timeline) => screen.set_failure(reason.into()),
        (Question::None, _) => return false,
        _ => screen.set_problem(reason.into()),
    }
    true
}

/// Closes the question once its command has been carried out.
pub fn finish(app: &Rc<App>, window: &MainWindow, command: Option<&Command>) {
    let screen = window.global::<Timeline>();
    if !screen.get_working()
        || !matches!(command, Some(Command::Marks(_) | Command::DiscardAttempt))
    {
        return;
    }
    screen.set_working(false);
    screen.set_question(Question::None);
    screen.set_subject("".into());
    let mut state = app.timeline.borrow_mut();
    if window.global::<Shell>().get_screen() != Screen::Timeline {
        return;
    }
    match command {
        _ if state.asked.leaves => show_soon(app, Screen::Play),
        // Erasing a line that has no name changes nothing that a snapshot shows.
        Some(Command::Marks(MarkCommand::Erase(_))) => state.read(app),
        _ => {}
    }
}
