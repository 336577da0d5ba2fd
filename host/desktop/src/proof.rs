//! Spelling and grammar for the text that has the keyboard: when to check it, and its underlines.

mod advice;
mod settings;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::Duration;

use footlight_engine::proof::{Caret, Finding, Kind, Preferences, Request, Subject, Vocabulary};
use footlight_engine::{Result, Snapshot};
use footlight_screens::{MainWindow, Proof, Screen, Shell, Underline};
use slint::{ComponentHandle, SharedString, Timer, TimerMode};
use tokio::task::AbortHandle;

pub use self::settings::reword;
use crate::app::{self, App, callback};
use crate::play::Playing;
use crate::rows::list;
use crate::{vault, world_editor};

/// A pause in typing, after which the text is checked.
const PAUSE: Duration = Duration::from_millis(400);
/// Only so many findings are kept, nearest the caret, since each is placed again at every key.
const MOST: usize = 50;

#[derive(Default)]
pub struct State {
    preferences: Preferences,
    text: SharedString,
    caret: Caret,
    spoken: bool,
    /// Their places follow the text as it is edited.
    findings: Vec<Finding>,
    /// Until the window closes.
    ignored: HashSet<(Kind, String)>,
    /// With the open story as it was when this was read.
    vocabulary: Option<(Weak<Snapshot>, Arc<Vocabulary>)>,
    pause: Timer,
    checking: Option<AbortHandle>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Proof>();
    screen.on_enter(callback!(app, |app, window, text, caret, spoken| {
        let mut state = app.proof.borrow_mut();
        (state.text, state.spoken, state.vocabulary) = (text, spoken, None);
        state.caret = Caret {
            at: caret as usize,
            typing: false,
        };
        state.findings.clear();
        state.draw(window);
        drop(state);
        check_soon(app);
    }));
    screen.on_change(callback!(app, |app, window, text, caret, spoken| {
        if app
            .proof
            .borrow_mut()
            .change(window, text, caret as usize, spoken)
        {
            check_soon(app);
        }
    }));
    advice::connect(app, window);
    settings::connect(app, window);
}

impl State {
    /// Returns whether anything is different.
    fn change(&mut self, window: &MainWindow, text: SharedString, at: usize, spoken: bool) -> bool {
        let typing = text != self.text;
        if !typing && at == self.caret.at && spoken == self.spoken {
            return false;
        }
        window.global::<Proof>().set_open(-1);
        (self.caret, self.spoken) = (Caret { at, typing }, spoken);
        if typing {
            follow(&mut self.findings, &self.text, &text);
            self.text = text;
            self.draw(window);
        }
        true
    }

    fn stop(&mut self) {
        self.pause.stop();
        self.checking.take().inspect(AbortHandle::abort);
    }

    fn key(&self, finding: &Finding) -> (Kind, String) {
        (
            finding.kind,
            self.text[finding.range.clone()].to_lowercase(),
        )
    }

    fn take_in(&mut self, window: &MainWindow, mut findings: Vec<Finding>) {
        findings.retain(|finding| !self.ignored.contains(&self.key(finding)));
        findings.sort_by_key(|finding| finding.range.start.abs_diff(self.caret.at));
        findings.truncate(MOST);
        findings.sort_by_key(|finding| finding.range.start);
        if findings != self.findings {
            self.findings = findings;
            self.draw(window);
        }
    }

    fn draw(&self, window: &MainWindow) {
        let mut underlines = Vec::new();
        for (index, finding) in self.findings.iter().enumerate() {
            // A line can break between any two words, so each has an underline of its own.
            let (mut start, mut first) = (finding.range.start, true);
            for word in self.text[finding.range.clone()].split([' ', '-']) {
                if !word.is_empty() {
                    underlines.push(Underline {
                        start: start as i32,
                        end: (start + word.len()) as i32,
                        finding: index as i32,
                        spelling: finding.kind == Kind::Spelling,
                        first: std::mem::take(&mut first),
                    });
                }
                start += word.len() + 1;
            }
        }
        let screen = window.global::<Proof>();
        screen.set_open(-1);
        screen.set_count(self.findings.len() as i32);
        screen.set_underlines(list(underlines));
    }
}

/// Moves findings with the text around an edit, and drops those whose words it changed.
fn follow(findings: &mut Vec<Finding>, old: &str, new: &str) {
    let same = |(a, b): &(char, char)| a == b;
    let bytes = |(letter, _): (char, char)| letter.len_utf8();
    let head: usize = old
        .chars()
        .zip(new.chars())
        .take_while(same)
        .map(bytes)
        .sum();
    let ends = old[head..].chars().rev().zip(new[head..].chars().rev());
    let tail = old.len() - ends.take_while(same).map(bytes).sum::<usize>();
    findings.retain_mut(|Finding { range, .. }| {
        if range.start >= tail {
            *range = range.start + new.len() - old.len()..range.end + new.len() - old.len();
        } else if range.end > head {
            return false;
        }
        !new[..range.start].ends_with(char::is_alphanumeric)
            && !new[range.end..].starts_with(char::is_alphanumeric)
    });
}

/// Checks the text once typing has paused, in place of any check that is under way.
fn check_soon(app: &Rc<App>) {
    let (mut state, app) = (app.proof.borrow_mut(), Rc::downgrade(app));
    state.stop();
    state.pause.start(TimerMode::SingleShot, PAUSE, move || {
        if let Some(app) = app.upgrade() {
            app.update(|app, window| check(app, window, |_, _| {}));
        }
    });
}

/// Calls `then` when the findings are showing, unless the text has changed by then.
fn check(app: &Rc<App>, window: &MainWindow, then: impl FnOnce(&State, &MainWindow) + 'static) {
    let mut state = app.proof.borrow_mut();
    state.stop();
    if !state.preferences.on || state.text.is_empty() {
        return;
    }
    let playing = app.playing.borrow();
    let story = playing.as_ref().map(Playing::latest).unwrap_or_default();
    let known = state
        .vocabulary
        .as_ref()
        .filter(|(read_at, _)| read_at.ptr_eq(&story));
    let known = known
        .map(|(_, known)| known.clone())
        .ok_or_else(|| subject(app, window));
    let (text, caret, spoken) = (state.text.to_string(), Some(state.caret), state.spoken);
    let (dialect, library) = (state.preferences.dialect(), app.library.clone());
    let task = app.runtime.spawn(async move {
        let vocabulary = match known {
            Ok(known) => known,
            Err(subject) => library.proof().vocabulary(subject).await?,
        };
        let request = Request {
            text,
            dialect,
            vocabulary: vocabulary.clone(),
            spoken,
            caret,
        };
        Result::<_>::Ok((library.proof().check(request).await?, vocabulary))
    });
    let (app, id) = (app.clone(), task.id());
    state.checking = Some(task.abort_handle());
    app::spawn(async move {
        let Ok(outcome) = task.await else { return };
        app.update(|app, window| {
            let mut state = app.proof.borrow_mut();
            match (state.checking.take_if(|latest| latest.id() == id), outcome) {
                (None, _) => {}
                (_, Ok((findings, vocabulary))) => {
                    state.vocabulary = Some((story, vocabulary));
                    state.take_in(window, findings);
                    then(&state, window);
                }
                (_, Err(error)) => settings::report(window, &error),
            }
        });
    });
}

fn subject(app: &App, window: &MainWindow) -> Subject {
    let subject = match window.global::<Shell>().get_screen() {
        Screen::Play => (app.playing.borrow().as_ref()).map(|it| Subject::Story(it.story())),
        Screen::NewStory => {
            (app.new_story.borrow().as_ref()).map(|it| Subject::World(it.world.clone()))
        }
        Screen::Vault => vault::subject(app),
        Screen::WorldEditor => {
            world_editor::editor(app).map(|(editor, folder)| Subject::Draft(editor, folder))
        }
        _ => None,
    };
    subject.unwrap_or(Subject::Nothing)
}
