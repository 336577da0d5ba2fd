//! From the screen's callbacks to the editor's actions.

use std::rc::Rc;

use footlight_engine::content::editing::{Action, Field, Input, Section, View};
use footlight_screens::{MainWindow, WorldEditor};
use slint::ComponentHandle;

use super::dismiss;
use crate::app::{App, callback, when_picked};
use crate::files;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    macro_rules! action {
        (|$view:pat_param $(, $argument:ident)*| $action:expr) => {
            callback!(app, |app, window $(, $argument)*| act(app, window, |$view| $action))
        };
    }
    let screen = window.global::<WorldEditor>();
    screen.on_show_section(action!(|_, index| Section::ALL
        .get(index as usize)
        .copied()
        .map(Action::Show)));
    screen.on_choose(action!(|_, index| Some(Action::Choose(index as usize))));
    screen.on_show_text(action!(|_| Some(Action::ShowText)));
    screen.on_turn(action!(|_, forward| Some(Action::Turn { forward })));
    screen.on_go_to(action!(|view, index| view
        .findings
        .get(index as usize)
        .cloned()
        .map(Action::GoTo)));
    screen.on_go_to_remark(action!(|view| field(view, 0)?
        .finding
        .clone()
        .map(Action::GoTo)));
    screen.on_set(action!(|view, index, text| Some(Action::Set(
        field(view, index)?.target.clone(),
        text.into()
    ))));
    screen.on_pick(action!(|view, index, option| pick(
        field(view, index)?,
        option as usize
    )));
    screen.on_add(action!(|view| Some(Action::Add(view.section))));
    screen.on_add_file(action!(|_, path| Some(Action::AddFile(path.into()))));
    screen.on_delete(action!(|view| view.form.whole.clone().map(Action::Delete)));
    screen.on_undo(action!(|_| Some(Action::Undo)));
    screen.on_resolve(action!(|_, keep_mine| Some(Action::Resolve { keep_mine })));
    screen.on_filter_edited(callback!(app, |app, window| {
        let filter = window.global::<WorldEditor>().get_filter();
        act(app, window, |_| Some(Action::Filter(filter.into())));
    }));
    screen.on_choose_picture(callback!(app, |app, window, index| choose_picture(
        app, window, index
    )));
}

fn act(app: &App, window: &MainWindow, action: impl FnOnce(&View) -> Option<Action>) {
    if let Some(open) = &app.world_editor.borrow().open
        && let Some(action) = action(&open.shown.view)
    {
        // The editor withdraws its own failures.
        if open.shown.failure.is_none() {
            dismiss(window);
        }
        if matches!(action, Action::Set(..)) {
            window.global::<WorldEditor>().set_unsaved(true);
        }
        open.editor.act(action);
    }
}

fn field(view: &View, index: i32) -> Option<&Field> {
    view.form.fields.get(index as usize)
}

fn pick(field: &Field, option: usize) -> Option<Action> {
    let target = field.target.clone();
    match &field.input {
        Input::One(options) => Some(Action::Set(target, options.get(option)?.value.clone())),
        Input::Several(options) => {
            let option = options.get(option)?;
            Some(Action::Tick(target, option.value.clone(), !option.chosen))
        }
        _ => None,
    }
}

fn choose_picture(app: &Rc<App>, window: &MainWindow, index: i32) {
    let state = app.world_editor.borrow();
    let Some(open) = &state.open else { return };
    let Some(field) = field(&open.shown.view, index) else {
        return;
    };
    let (editor, target) = (open.editor.clone(), field.target.clone());
    let picker = files::picker(window)
        .add_filter(tr::tr!("Pictures"), &["svg", "png", "jpg", "jpeg", "webp"]);
    when_picked(app, picker.pick_file(), move |_, _, picked| {
        if let Some(path) = picked {
            editor.act(Action::Import(target, path));
        }
    });
}
