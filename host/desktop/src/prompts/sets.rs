//! The page of sets, and the open story's choice of one.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::prompt_sets::{PromptSet, Standing};
use footlight_engine::typed_path;
use footlight_screens::{MainWindow, PromptForm, PromptOutcome, PromptSetRow, Prompts};
use slint::{ComponentHandle, SharedString};

use super::{ListedSet, State, change, redraw};
use crate::app::{App, callback, when_picked};
use crate::files::picker;
use crate::rows::{refill, strings};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    screen.on_choose_set(callback!(app, |app, window, id| choose(app, window, id)));
    screen.on_use_in_story(callback!(app, |app, window| use_in_story(app, window)));
    screen.on_submit(callback!(app, |app, window| submit(app, window)));
    screen.on_browse(callback!(app, |app, window| browse(app, window)));
    screen.on_delete(callback!(app, |app, window, id| delete(app, window, id)));
    screen.on_restore(callback!(app, |app, window, id| restore(app, window, id)));
}

pub fn draw(state: &State, screen: &Prompts) {
    let (sets, deleted) = (&state.found.sets, &state.found.deleted);
    let rows = [PromptSetRow::default()].into_iter();
    let rows = rows.chain(sets.iter().map(listed_row));
    screen.set_sets(refill(screen.get_sets(), rows, |row, _| row));
    screen.set_deleted(refill(screen.get_deleted(), deleted, |set, _| row(set)));
    screen.set_set(state.listed().map(listed_row).unwrap_or_default());

    let story = state.story();
    screen.set_story(story.map_or("", |story| &story.title).into());
    let picked = story.and_then(|story| story.set.as_ref());
    let picked = sets.iter().find(|listed| Some(&listed.set.id) == picked);
    screen.set_story_set(picked.map(listed_row).unwrap_or_default());
}

fn row(set: &PromptSet) -> PromptSetRow {
    PromptSetRow {
        id: set.id.as_str().into(),
        name: set.name.as_str().into(),
        edits: set.edits.len() as i32,
        ..PromptSetRow::default()
    }
}

fn listed_row(listed: &ListedSet) -> PromptSetRow {
    let changed = listed.standings.iter();
    PromptSetRow {
        changed: changed
            .filter(|it| **it == Standing::DefaultChanged)
            .count() as i32,
        problems: strings(&listed.problems),
        ..row(&listed.set)
    }
}

fn choose(app: &Rc<App>, window: &MainWindow, id: SharedString) {
    app.prompts.borrow_mut().set = (!id.is_empty()).then(|| id.into());
    draw(&app.prompts.borrow(), &window.global());
    redraw(app, window);
}

fn use_in_story(app: &Rc<App>, window: &MainWindow) {
    let state = app.prompts.borrow();
    let (Some((story, _)), set) = (&state.found.story, state.set.clone()) else {
        return;
    };
    let story = *story;
    let work =
        |library: Library| async move { library.prompts().pick(story, set.as_deref()).await };
    change(app, window, work, |_, _, ()| PromptOutcome::None);
}

fn delete(app: &Rc<App>, window: &MainWindow, id: SharedString) {
    change(
        app,
        window,
        |library| async move { library.prompts().delete(&id).await },
        |_, _, _| PromptOutcome::None,
    );
}

fn restore(app: &Rc<App>, window: &MainWindow, id: SharedString) {
    change(
        app,
        window,
        |library| async move { library.prompts().restore(&id).await },
        made_current,
    );
}

fn made_current(state: &mut State, screen: &Prompts, set: PromptSet) -> PromptOutcome {
    state.set = Some(set.id);
    screen.set_form(PromptForm::None);
    PromptOutcome::None
}

fn submit(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    let (id, typed) = (screen.get_form_set().id, screen.get_form_text());
    match screen.get_form() {
        _ if screen.get_busy() || typed.is_empty() => {}
        PromptForm::None => {}
        form @ (PromptForm::Create | PromptForm::Duplicate) => {
            let from = (form == PromptForm::Duplicate).then_some(id);
            change(
                app,
                window,
                |library| async move { library.prompts().create(&typed, from.as_deref()).await },
                made_current,
            );
        }
        PromptForm::Rename => change(
            app,
            window,
            |library| async move { library.prompts().rename(&id, &typed) },
            made_current,
        ),
        PromptForm::Export => export(app, window, false),
        PromptForm::Import => change(
            app,
            window,
            |library| async move { library.prompts().import(&typed_path(&typed)).await },
            |state, screen, imported| {
                made_current(state, screen, imported.set);
                screen.set_warnings(strings(imported.warnings));
                PromptOutcome::Imported
            },
        ),
    }
}

fn export(app: &Rc<App>, window: &MainWindow, replace: bool) {
    let screen = window.global::<Prompts>();
    let (id, path) = (
        screen.get_form_set().id,
        typed_path(&screen.get_form_text()),
    );
    let shown = slint::format!("{}", path.display());
    change(
        app,
        window,
        |library| async move { library.prompts().export(&id, &path, replace) },
        |_, screen, set| {
            screen.set_form(PromptForm::None);
            screen.set_detail(shown);
            screen.set_warnings(strings(set.problems.iter().map(ToString::to_string)));
            PromptOutcome::Exported
        },
    );
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    let (form, id) = (screen.get_form(), screen.get_form_set().id);
    let (picker, name) = (picker(window), format!("{id}.prompts.json"));
    let picking = async move {
        match form {
            PromptForm::Export => picker.set_file_name(name).save_file().await,
            _ => picker.pick_file().await,
        }
    };
    when_picked(app, picking, move |app, window, picked| {
        let screen = window.global::<Prompts>();
        if let Some(file) = picked.filter(|_| screen.get_form() == form) {
            screen.set_form_text(slint::format!("{}", file.display()));
            // The picker has already asked about replacing a file.
            if form == PromptForm::Export {
                export(app, window, true);
            }
        }
    });
}
