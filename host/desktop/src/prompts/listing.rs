//! The list of templates, and opening one.

use std::rc::Rc;

use footlight_engine::prompt_sets::{Original, Standing};
use footlight_screens::{MainWindow, PromptOutcome, PromptRow, PromptStanding, Prompts};
use slint::ComponentHandle;

use super::{State, preview, redraw};
use crate::app::{App, callback};
use crate::language;
use crate::rows::refill;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    screen.on_filtered(callback!(app, |app, window| {
        draw(&app.prompts.borrow(), &window.global())
    }));
    screen.on_open(callback!(app, |app, window, key| open(app, window, &key)));
}

fn open(app: &Rc<App>, window: &MainWindow, key: &str) {
    let screen = window.global::<Prompts>();
    screen.set_managing(false);
    screen.set_outcome(PromptOutcome::None);
    let key = key.parse().ok();
    if app.prompts.borrow().key != key {
        app.prompts.borrow_mut().key = key;
        preview::forget(app, window);
        redraw(app, window);
    }
}

pub fn draw(state: &State, screen: &Prompts) {
    let filter = screen.get_filter().to_lowercase();
    let mut rows: Vec<PromptRow> = Vec::new();
    let (mut current, mut headings) = (None, 0);
    for (index, original) in state.found.originals.iter().enumerate() {
        let standing = state.listed().map(|listed| listed.standings[index]);
        let mut row = row(state, original, standing.unwrap_or(Standing::Default));
        let is_open = state.key.as_ref() == Some(&original.key);
        if is_open {
            screen.set_current(row.clone());
            screen.set_about(original.about.as_str().into());
            screen.set_unused(state.story().is_some_and(|story| !story.uses(original)));
        }
        let words = format!("{} {} {}", row.key, row.owner, original.about).to_lowercase();
        if filter.split_whitespace().all(|word| words.contains(word)) {
            row.first_of_owner = rows.last().is_none_or(|last| last.owner != row.owner);
            headings += i32::from(row.first_of_owner);
            current = is_open.then_some((rows.len() as i32, headings)).or(current);
            rows.push(row);
        }
    }
    let (index, headings) = current.unwrap_or((-1, 0));
    screen.set_rows(refill(screen.get_rows(), rows, |row, _| row));
    screen.set_headings_above(headings);
    screen.set_current_index(index);
}

fn row(state: &State, original: &Original, standing: Standing) -> PromptRow {
    let key = &original.key;
    PromptRow {
        key: key.to_string().into(),
        name: key.name().into(),
        owner: language::fixed(&original.owner),
        first_of_owner: false,
        standing: match standing {
            Standing::Default => PromptStanding::Default,
            Standing::Edited => PromptStanding::Edited,
            Standing::DefaultChanged => PromptStanding::DefaultChanged,
            Standing::Broken => PromptStanding::Broken,
        },
        unsaved: state.drafts.contains_key(&(state.set.clone(), key.clone())),
        in_world: state.world_text(key).is_some(),
    }
}
