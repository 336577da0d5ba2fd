//! The vault assistant's conversation and its pending changes.

use std::rc::Rc;

use footlight_engine::assistant::{
    Assistant, Command, Event, Events, LineKind, Snapshot, Then, Which,
};
use footlight_screens::{
    Assist, AssistChange, AssistLine, AssistSpeaker, Difference, MainWindow, Screen, Shell,
    WorldEditor,
};
use slint::ComponentHandle;

use crate::app::{App, callback, spawn};
use crate::language;
use crate::rows::refill;
use crate::{inspector, play, prose, vault};

#[derive(Default)]
pub struct State {
    /// Started when the pane is first opened.
    assistant: Option<Assistant>,
    /// The command under way, or else the last.
    last: Option<Command>,
    /// Commands that have not been handled yet.
    unanswered: u32,
    /// What was typed, until the conversation has it.
    unheard: Option<slint::SharedString>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Assist>();
    screen.on_show(callback!(app, |app, window, for_idea| {
        let screen = window.global::<Assist>();
        screen.set_for_idea(for_idea);
        screen.set_open(true);
        app.show(window, Screen::Vault);
    }));
    screen.on_close(callback!(app, |app, window| {
        window.global::<Assist>().set_open(false);
        vault::refocus(window);
        vault::show(app, window);
    }));
    screen.on_send(callback!(app, |app, window| send_typed(app, window)));
    screen.on_stop(callback!(app, |app, _window| {
        if let Some(assistant) = &app.assistant.borrow().assistant {
            assistant.send(Command::Stop);
        }
    }));
    screen.on_retry(callback!(app, |app, window| {
        let last = app.assistant.borrow().last.clone();
        last.into_iter().for_each(|last| send(app, window, last));
    }));
    screen.on_decide(callback!(app, |app, window, number, approves| {
        let which = u32::try_from(number).map_or(Which::All, |it| Which::These(vec![it]));
        let decide = if approves {
            Command::Approve
        } else {
            Command::Reject
        };
        send(app, window, decide(which));
    }));
    screen.on_adopt(callback!(app, |app, window, number, plays| {
        let then = if plays { Then::Play } else { Then::WriteWorld };
        send(app, window, Command::Adopt(Some(number as u32), then));
    }));
    screen.on_use_wiki(callback!(app, |app, window, name| {
        let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        send(app, window, Command::Wiki(name));
    }));
    screen.on_inspect(callback!(app, |app, window| send(
        app,
        window,
        Command::Inspect
    )));
    screen.on_clear(callback!(app, |app, window| send(
        app,
        window,
        Command::Clear
    )));
}

/// Catches up with the vault and the models, if the pane is open.
pub fn show(app: &Rc<App>, window: &MainWindow) {
    if !window.global::<Assist>().get_open() {
        return;
    }
    let state = &mut *app.assistant.borrow_mut();
    state.unanswered += 1;
    window.global::<Assist>().set_busy(true);
    match &state.assistant {
        Some(assistant) => assistant.send(Command::Refresh),
        None => {
            let _runtime = app.runtime.enter();
            let (assistant, events) = app.library.assist();
            state.assistant = Some(assistant);
            listen(app, events);
        }
    }
}

fn send_typed(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Assist>();
    let typed = screen.get_typed();
    if screen.get_busy() || typed.trim().is_empty() {
        return;
    }
    let command = match Command::parse(&typed) {
        Ok(Command::Say(idea)) if screen.get_for_idea() => Command::Idea(idea),
        Ok(command) => command,
        Err(error) => {
            screen.set_can_retry(false);
            return screen.set_failure(error.to_string().into());
        }
    };
    let is_message = matches!(command, Command::Say(_) | Command::Idea(_));
    send(app, window, command);
    app.assistant.borrow_mut().unheard = is_message.then_some(typed);
    screen.set_typed("".into());
}

fn send(app: &App, window: &MainWindow, command: Command) {
    let (screen, state) = (window.global::<Assist>(), &mut *app.assistant.borrow_mut());
    let Some(assistant) = state.assistant.as_ref().filter(|_| state.unanswered == 0) else {
        return;
    };
    screen.set_busy(true);
    screen.set_failure("".into());
    screen.set_notice("".into());
    assistant.send(command.clone());
    (state.last, state.unanswered) = (Some(command), 1);
}

fn listen(app: &Rc<App>, mut events: Events) {
    let app = Rc::downgrade(app);
    spawn(async move {
        while let Some(event) = events.recv().await {
            let Some(app) = app.upgrade() else { return };
            app.update(|app, window| take(app, window, event));
        }
    });
}

fn take(app: &Rc<App>, window: &MainWindow, event: Event) {
    let screen = window.global::<Assist>();
    match event {
        Event::Snapshot(snapshot) => draw(&screen, snapshot),
        Event::Line(line) if line.kind == LineKind::Player => {
            app.assistant.borrow_mut().unheard = None;
        }
        Event::Line(line) if line.kind == LineKind::Decision => {
            screen.set_focus_requests(screen.get_focus_requests().wrapping_add(1));
        }
        // The snapshot that follows takes the draft's place.
        Event::Line(_) => {}
        Event::Reset => screen.set_draft("".into()),
        Event::Text(text) => screen.set_draft(screen.get_draft() + text.as_str()),
        Event::Working(words) => screen.set_working(language::fixed(&words)),
        Event::Notice(message) => {
            let all = format!("{}\n{}", screen.get_notice(), language::fixed(&message));
            screen.set_notice(all.trim().into());
        }
        Event::Failed(message) => {
            let state = app.assistant.borrow();
            let is_slow = state.last.as_ref().is_some_and(Command::can_be_stopped);
            screen.set_can_retry(is_slow && state.unheard.is_none());
            screen.set_failure(message.into());
        }
        Event::Story(story, notices) => {
            screen.set_open(false);
            play::open(app, window, story, notices);
        }
        Event::World(folder) if window.global::<Shell>().get_screen() == Screen::Vault => {
            let id = folder.file_name().unwrap_or_default().to_string_lossy();
            window.global::<WorldEditor>().invoke_edit((*id).into());
        }
        Event::Inspected(inspection) if window.global::<Shell>().get_screen() == Screen::Vault => {
            inspector::present_assistants(app, window, inspection);
        }
        Event::World(_) | Event::Inspected(_) => {}
        Event::Ready => {
            let state = &mut *app.assistant.borrow_mut();
            state.unanswered = state.unanswered.saturating_sub(1);
            if let Some(typed) = state
                .unheard
                .take()
                .filter(|_| screen.get_typed().is_empty())
            {
                screen.set_typed(typed);
            }
            screen.set_busy(state.unanswered > 0);
            screen.set_working("".into());
            screen.set_draft("".into());
        }
    }
}

fn draw(screen: &Assist, snapshot: Snapshot) {
    screen.set_loading(false);
    screen.set_draft("".into());
    screen.set_has_model(snapshot.has_model);
    let wiki = snapshot.wiki.unwrap_or_default();
    if screen.get_wiki() != wiki {
        screen.set_typed_wiki(wiki.as_str().into());
        screen.set_wiki(wiki.into());
    }
    screen.set_lines(refill(screen.get_lines(), snapshot.lines, |line, old| {
        let speaker = match line.kind {
            LineKind::Player => AssistSpeaker::Player,
            LineKind::Assistant => AssistSpeaker::Assistant,
            LineKind::Tool => AssistSpeaker::Tool,
            LineKind::Decision => AssistSpeaker::Decision,
        };
        let text = match line.kind {
            LineKind::Tool | LineKind::Decision => language::fixed(&line.text),
            LineKind::Player | LineKind::Assistant => line.text.into(),
        };
        match old.speaker == speaker && old.text == text {
            true => old,
            false => AssistLine {
                speaker,
                styled: prose::style(&text, false).styled,
                text,
            },
        }
    }));
    let scenario = snapshot.pending.iter().rfind(|pending| pending.playable);
    let scenario = scenario.map_or(-1, |pending| pending.number as i32);
    if scenario > screen.get_scenario() {
        // What is typed next is about the world that has been proposed.
        screen.set_for_idea(screen.get_for_idea() && screen.get_working().is_empty());
    }
    screen.set_scenario(scenario);
    screen.set_changes(refill(
        screen.get_changes(),
        snapshot.pending,
        |new, old| {
            let needs = Vec::from_iter(new.needs.iter().map(|number| format!("#{number}")));
            AssistChange {
                number: new.number as i32,
                title: new.title.into(),
                needs: needs.join(", ").into(),
                stale: new.stale,
                playable: new.playable,
                differences: refill(old.differences, new.differences, |it, _| Difference {
                    label: language::fixed(&it.label),
                    before: it.before.into(),
                    after: it.after.into(),
                }),
            }
        },
    ));
}
