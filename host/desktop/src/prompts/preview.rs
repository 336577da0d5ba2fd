//! Rendering and comparing the open template as it is typed, off this thread.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_engine::domain::text::clipped_to_bytes;
use footlight_engine::prompt_sets::{
    Change, DiffLine, Preview, Remark, Values, difference, typed_value, value_as_typed,
};
use footlight_screens::{
    MainWindow, PromptChange, PromptLine, PromptRemark, PromptVariable, Prompts,
};
use slint::{ComponentHandle, ModelRc, SharedString};

use crate::app::{App, callback};
use crate::rows::{list, refill};

/// The window lays out all that it is given, and a render may make megabytes.
const LONGEST_TEXT: usize = 40_000;
const LONGEST_VALUE: usize = 2_000;
const MOST_LINES: usize = 400;
const MOST_REMARKS: usize = 3;

#[derive(Default)]
pub struct State {
    /// The test values that the player has typed for the open template.
    typed: BTreeMap<String, String>,
    /// One render runs at a time, and one that has been overtaken is not shown.
    is_running: bool,
    is_overtaken: bool,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    screen.on_values_switched(callback!(app, |app, window| {
        window.global::<Prompts>().set_variables(list([]));
        request(app, window)
    }));
    screen.on_test_value(callback!(app, |app, window, name, typed| {
        let (name, typed) = (String::from(name), String::from(typed));
        app.prompts.borrow_mut().preview.typed.insert(name, typed);
        request(app, window)
    }));
}

/// Goes back to fresh test values.
pub fn forget(app: &App, window: &MainWindow) {
    let preview = &mut app.prompts.borrow_mut().preview;
    preview.typed.clear();
    preview.is_overtaken = true;
    let screen = window.global::<Prompts>();
    if screen.get_real_values() {
        screen.set_real_values(false);
        screen.set_preview("".into());
    }
    screen.set_variables(list([]));
}

pub fn request(app: &Rc<App>, window: &MainWindow) {
    let (screen, mut state) = (window.global::<Prompts>(), app.prompts.borrow_mut());
    let Some(original) = state.original().cloned() else {
        return;
    };
    state.preview.is_overtaken = state.preview.is_running;
    if std::mem::replace(&mut state.preview.is_running, true) {
        return;
    }
    let typed = state.preview.typed.iter();
    let values = match screen.get_real_values() {
        true => Values::LastGiven,
        false => Values::Samples(typed.map(|(k, v)| (k.clone(), typed_value(v))).collect()),
    };
    let earlier = original.earlier_in(state.current_set());
    let base = earlier.unwrap_or(&original.text).to_owned();
    let world = state.world_text(&original.key).unwrap_or(&original.text);
    let (world, text) = (world.clone(), screen.get_text());
    app.ask(
        |library| async move {
            let changes = [
                difference(&base, &original.text),
                difference(&base, &text),
                difference(&original.text, &world),
            ];
            (library.prompts().preview(&original, &text, values), changes)
        },
        |app, window, (preview, [default, own, world])| {
            let mut state = app.prompts.borrow_mut();
            state.preview.is_running = false;
            if state.preview.is_overtaken {
                drop(state);
                return request(app, window);
            }
            let screen = window.global::<Prompts>();
            screen.set_default_changes(lines(screen.get_default_changes(), default));
            screen.set_own_changes(lines(screen.get_own_changes(), own));
            screen.set_world_changes(lines(screen.get_world_changes(), world));
            draw(&screen, preview, &state.preview.typed);
        },
    );
}

fn draw(screen: &Prompts, preview: Preview, typed: &BTreeMap<String, String>) {
    let (text, invalid) = (screen.get_text(), preview.error.is_some());
    let remarks = preview.error.iter().chain(&preview.warnings);
    let remarks = remarks.take(MOST_REMARKS);
    screen.set_remarks(refill(screen.get_remarks(), remarks, |it, _| {
        remark(it, &text, invalid)
    }));
    screen.set_invalid(invalid);
    screen.set_was_given(preview.was_given);
    screen.set_preview_failed(preview.rendered.is_err());
    let (Ok(rendered) | Err(rendered)) = &preview.rendered;
    screen.set_preview(clipped(rendered, LONGEST_TEXT));

    let variables = refill(screen.get_variables(), preview.variables, |variable, _| {
        let own = typed.get(&variable.name);
        let own = own.filter(|_| !screen.get_real_values()).map(Into::into);
        let value = preview.values.get(&variable.name).map(value_as_typed);
        PromptVariable {
            value: own.unwrap_or_else(|| clipped(&value.unwrap_or_default(), LONGEST_VALUE)),
            name: variable.name.into(),
            about: variable.about.into(),
            fields: Vec::from_iter(variable.fields).join(", ").into(),
        }
    });
    screen.set_variables(variables);
}

fn remark(remark: &Remark, text: &str, bad: bool) -> PromptRemark {
    let mut lines = text.split('\n');
    let before = lines.by_ref().take(remark.line.saturating_sub(1) as usize);
    let start: usize = before.map(|line| line.len() + 1).sum();
    PromptRemark {
        text: clipped(&remark.to_string(), 240),
        bad,
        start: start as i32,
        end: (start + lines.next().map_or(0, str::len)) as i32,
    }
}

fn lines(model: ModelRc<PromptLine>, lines: Vec<DiffLine>) -> ModelRc<PromptLine> {
    refill(model, lines.into_iter().take(MOST_LINES), |line, _| {
        PromptLine {
            change: match line.change {
                Change::Same => PromptChange::Same,
                Change::Removed => PromptChange::Removed,
                Change::Added => PromptChange::Added,
                Change::Gap => PromptChange::Gap,
            },
            text: clipped(&line.text, LONGEST_VALUE),
        }
    })
}

fn clipped(text: &str, bytes: usize) -> SharedString {
    clipped_to_bytes(text, bytes).into()
}
