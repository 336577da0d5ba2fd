//! The advice on one finding: showing it, and taking it.

use std::ops::Range;
use std::rc::Rc;

use footlight_engine::proof::Kind;
use footlight_screens::{MainWindow, Proof, Remedy, RemedyKind};
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Model, SharedString};

use super::{State, check, settings};
use crate::app::{self, App, callback};
use crate::language;
use crate::rows::list;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Proof>();
    screen.on_show(callback!(app, |app, window, finding| {
        show(&app.proof.borrow(), window, finding as usize)
    }));
    screen.on_step(callback!(app, |app, window, backwards| step(
        app, window, backwards
    )));
    screen.on_take(callback!(app, |app, window, remedy| {
        take(app, window, remedy as usize);
    }));
}

fn show(state: &State, window: &MainWindow, index: usize) {
    let Some(finding) = state.findings.get(index) else {
        return;
    };
    let remedy = |kind, text: &str| Remedy {
        kind,
        text: text.into(),
    };
    let replacements = finding.suggestions.iter();
    let mut remedies = Vec::from_iter(replacements.map(|text| remedy(RemedyKind::Replace, text)));
    remedies.push(remedy(RemedyKind::Ignore, ""));
    remedies.extend((finding.kind == Kind::Spelling).then(|| remedy(RemedyKind::Learn, "")));
    let screen = window.global::<Proof>();
    screen.set_message(language::fixed(&finding.message));
    screen.set_remedies(list(remedies));
    screen.set_current(0);
    screen.set_open(index as i32);
}

fn step(app: &Rc<App>, window: &MainWindow, backwards: bool) {
    if let Ok(open) = usize::try_from(window.global::<Proof>().get_open()) {
        let state = app.proof.borrow();
        let count = state.findings.len().max(1);
        let distance = if backwards { count - 1 } else { 1 };
        return show(&state, window, (open + distance) % count);
    }
    // To ask is to say that the last word is finished.
    app.proof.borrow_mut().caret.typing = false;
    check(app, window, |state, window| {
        let passed = (state.findings).partition_point(|it| it.range.start <= state.caret.at);
        show(state, window, passed.saturating_sub(1));
    });
}

fn take(app: &Rc<App>, window: &MainWindow, remedy: usize) -> Option<()> {
    let (screen, mut state) = (window.global::<Proof>(), app.proof.borrow_mut());
    let finding = state.findings.get(screen.get_open() as usize)?.clone();
    let remedy = screen.get_remedies().row_data(remedy)?;
    screen.set_open(-1);
    match remedy.kind {
        RemedyKind::Replace => {
            let (app, text) = (app.clone(), state.text.clone());
            // The key or click that chose it is still being handled.
            app::spawn(async move {
                app.update(|app, window| type_over(app, window, &text, finding.range, remedy.text));
            });
        }
        RemedyKind::Ignore => {
            let key = state.key(&finding);
            state.ignored.insert(key);
            let findings = state.findings.clone();
            state.take_in(window, findings);
        }
        RemedyKind::Learn => settings::add_word(app, state.text[finding.range].to_owned()),
    }
    Some(())
}

/// Types a replacement as the player would, since setting the text would empty its undo history.
fn type_over(app: &App, window: &MainWindow, text: &str, range: Range<usize>, new: SharedString) {
    let caret = match &*app.proof.borrow() {
        state if state.text != text => return,
        state if state.caret.at <= range.start => state.caret.at,
        state => state.caret.at.max(range.end) - range.len() + new.len(),
    };
    let screen = window.global::<Proof>();
    screen.set_start(range.start as i32);
    screen.set_end(range.end as i32);
    screen.set_caret(caret as i32);
    screen.set_replacing(true);
    let text = if new.is_empty() {
        Key::Backspace.into()
    } else {
        new
    };
    let keys = window.window();
    keys.dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
    keys.dispatch_event(WindowEvent::KeyReleased { text });
    screen.set_replacing(false);
}
