//! Typing in a template, and saving, discarding and resetting it.

use std::rc::Rc;

use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, PromptOutcome, Prompts};
use slint::ComponentHandle;

use super::{Draft, Place, State, change, redraw};
use crate::app::{App, callback};

enum Saved {
    In {
        set: String,
        text: String,
    },
    /// The file holds this, which is not what the draft began from.
    Conflict(String),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    screen.on_edited(callback!(app, |app, window| {
        type_in(app, window, window.global::<Prompts>().get_text().into())
    }));
    screen.on_start_from_world(callback!(app, |app, window| {
        let state = app.prompts.borrow();
        let text = state.key.as_ref().and_then(|key| state.world_text(key));
        if let Some(text) = text.cloned() {
            drop(state);
            type_in(app, window, text);
        }
    }));
    screen.on_save(callback!(app, |app, window| save(app, window)));
    screen.on_discard(callback!(app, |app, window| discard(app, window)));
    screen.on_undo(callback!(app, |app, window| undo(app, window)));
    screen.on_reset(callback!(app, |app, window| {
        with_edit(
            app,
            window,
            PromptOutcome::Reset,
            |library, set, key| async move { library.prompts().reset(&set, &key).await.map(drop) },
        )
    }));
    screen.on_keep(callback!(app, |app, window| {
        with_edit(
            app,
            window,
            PromptOutcome::Kept,
            |library, set, key| async move { library.prompts().keep(&set, &key) },
        )
    }));
}

fn type_in(app: &Rc<App>, window: &MainWindow, text: String) {
    let mut state = app.prompts.borrow_mut();
    let Some(place) = state.place() else { return };
    let (earlier, saved) = (state.drafts.remove(&place), state.saved_text().to_owned());
    if text != saved {
        let began_from = earlier.map_or(saved, |draft| draft.began_from);
        state.drafts.insert(place, Draft { text, began_from });
    }
    drop(state);
    window.global::<Prompts>().set_outcome(PromptOutcome::None);
    redraw(app, window);
}

fn discard(app: &Rc<App>, window: &MainWindow) {
    let mut state = app.prompts.borrow_mut();
    state.discarded = state.place().and_then(|place| state.drafts.remove(&place));
    drop(state);
    let screen = window.global::<Prompts>();
    screen.set_outcome(PromptOutcome::Discarded);
    redraw(app, window);
}

fn undo(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    if screen.get_outcome() == PromptOutcome::Reset {
        return with_edit(
            app,
            window,
            PromptOutcome::None,
            |library, set, key| async move { library.prompts().undo_reset(&set, &key).await },
        );
    }
    let mut state = app.prompts.borrow_mut();
    let discarded = state.place().zip(state.discarded.take());
    state.drafts.extend(discarded);
    drop(state);
    screen.set_outcome(PromptOutcome::None);
    redraw(app, window);
}

/// Does something to the open template of the current set, given by id and `OWNER/NAME`.
fn with_edit<Work>(
    app: &Rc<App>,
    window: &MainWindow,
    outcome: PromptOutcome,
    work: impl FnOnce(Library, String, String) -> Work,
) where
    Work: Future<Output = Result<()>> + Send + 'static,
{
    let Some((Some(set), key)) = app.prompts.borrow().place() else {
        return;
    };
    let place = (Some(set.clone()), key.clone());
    let work = |library| work(library, set, key.to_string());
    change(app, window, work, move |state, _, ()| {
        if_still_open(state, place, outcome)
    });
}

fn if_still_open(state: &State, place: Place, outcome: PromptOutcome) -> PromptOutcome {
    match state.place() == Some(place) {
        true => outcome,
        false => PromptOutcome::None,
    }
}

fn save(app: &Rc<App>, window: &MainWindow) {
    let state = app.prompts.borrow();
    let Some(place) = state
        .place()
        .filter(|_| !window.global::<Prompts>().get_busy())
    else {
        return;
    };
    let Some(draft) = state.drafts.get(&place).cloned() else {
        return;
    };
    drop(state);
    let (sent, target) = (draft.text.clone(), place.clone());
    let work = |library| write(library, target, draft);
    change(app, window, work, move |state, _, saved| match saved {
        Saved::Conflict(theirs) => {
            let draft = state.drafts.entry(place);
            draft.and_modify(|draft| draft.began_from = theirs);
            PromptOutcome::Conflict
        }
        Saved::In { set, text } => {
            // What was typed while it saved is still a draft.
            let later = state.drafts.remove(&place).filter(|it| it.text != sent);
            if place.0.is_none() {
                adopt_drafts(state, &set);
            }
            let place = (Some(set), place.1);
            if let Some(mut draft) = later {
                draft.began_from = text;
                state.drafts.insert(place.clone(), draft);
            }
            if_still_open(state, place, PromptOutcome::Saved)
        }
    });
}

/// Moves from the defaults to a set that has just been made, with all that was typed over them.
fn adopt_drafts(state: &mut State, set: &str) {
    let own = |id: Option<String>| id.or_else(|| Some(set.to_owned()));
    let drafts = std::mem::take(&mut state.drafts).into_iter();
    let drafts = drafts.map(|((id, key), draft)| ((own(id), key), draft));
    state.drafts = drafts.collect();
    state.set = own(state.set.take());
}

async fn write(library: Library, (set, key): Place, draft: Draft) -> Result<Saved> {
    let (prompts, key) = (library.prompts(), key.to_string());
    let original = prompts.original(&key)?;
    let text = original.check(&draft.text)?;
    let set = match set {
        Some(id) => prompts.set(&id)?,
        None => {
            prompts
                .create(&prompts.free_name(&tr::tr!("My prompts"))?, None)
                .await?
        }
    };
    if let Some(edit) = original.edit_in(Some(&set))
        && edit.text != draft.began_from
    {
        return Ok(Saved::Conflict(edit.text.clone()));
    }
    prompts.save(&set.id, &key, &text).await?;
    Ok(Saved::In { set: set.id, text })
}
