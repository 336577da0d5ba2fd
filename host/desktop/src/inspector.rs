//! The Inspector screen: which turn and tab are showing, and the chosen row.

mod calls;
mod changes;
mod item;
mod jobs;
mod prompt;
mod requests;
mod summary;

use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::domain::StoryId;
use footlight_engine::trace::{Inspection, Which};
use footlight_engine::{Command, FailedJob};
use footlight_screens::{Inspector, InspectorDetail, InspectorTab, MainWindow, Screen, Shell};
use slint::ComponentHandle;
use tr::tr;

use self::item::{Action, Item, pages};
use crate::app::{self, App, callback};
use crate::files::picker;
use crate::requests::Requests;
use crate::rows::{list, strings};

#[derive(Default)]
pub struct State {
    story: Option<StoryId>,
    which: Option<Which>,
    readings: Requests,
    /// `None` while the first is being read.
    read: Option<Result<Arc<Inspection>, String>>,
    failed: Vec<FailedJob>,
    items: Vec<Item>,
    /// The model call whose request is unfolded.
    call: usize,
    chosen: usize,
    page: usize,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Inspector>();
    screen.on_open(callback!(app, |app, window, position| {
        let which = u32::try_from(position).map_or(Which::Latest, Which::Position);
        open(app, window, which, InspectorTab::Calls)
    }));
    screen.on_open_jobs(callback!(app, |app, window| {
        open(app, window, Which::Latest, InspectorTab::Jobs)
    }));
    screen.on_step(callback!(app, |app, window, step| {
        let shown = app.inspector.borrow().inspection();
        if let Some(which) = shown.and_then(|it| if step < 0 { it.previous } else { it.next }) {
            app.inspector.borrow_mut().which = Some(which);
            read(app, window, true);
        }
    }));
    screen.on_show_tab(callback!(app, |app, window, tab| {
        window.global::<Inspector>().set_tab(tab);
        app.inspector.borrow_mut().list(&window.global(), true)
    }));
    screen.on_choose(callback!(app, |app, window, index| {
        let mut state = app.inspector.borrow_mut();
        (state.chosen, state.page) = (index as usize, 0);
        state.show_chosen(&window.global())
    }));
    screen.on_turn_page(callback!(app, |app, window, step| {
        let mut state = app.inspector.borrow_mut();
        state.page = state.page.saturating_add_signed(step as isize);
        state.show_chosen(&window.global())
    }));
    screen.on_act(callback!(app, |app, window| act(app, window)));
    screen.on_copy_text(callback!(app, |app, window| {
        let state = app.inspector.borrow();
        if let Some(item) = state.items.get(state.chosen) {
            copy(window, &item.text);
        }
    }));
    screen.on_copy_all(callback!(app, |app, _window| {
        if let Some(inspection) = app.inspector.borrow().inspection() {
            app.ask(
                |_| async move { inspection.to_json() },
                |_, window, json| match json {
                    Ok(json) => copy(window, &json),
                    Err(error) => say(&window.global(), &error.to_string(), true),
                },
            );
        }
    }));
    screen.on_export_all(callback!(app, |app, window| export(app, window)));
}

/// Starts afresh, for the story that is being opened or for none.
pub fn follow(app: &App, window: &MainWindow, story: Option<StoryId>) {
    let mut state = app.inspector.borrow_mut();
    *state = State {
        story,
        readings: state.readings.another(),
        ..State::default()
    };
    window.global::<Inspector>().set_failed(list([]));
}

/// Reads the record again if it is on screen, since a job may have added to it.
pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    let is_shown = window.global::<Shell>().get_screen() == Screen::Inspector;
    if is_shown && !window.global::<Inspector>().get_of_assistant() {
        read(app, window, false);
    }
}

/// Answers `/inspect`.
pub fn present(app: &Rc<App>, window: &MainWindow, inspection: &Inspection) {
    let which = match inspection.is_on_path {
        true => Which::Position(inspection.position),
        false => Which::Latest,
    };
    open(app, window, which, InspectorTab::Calls);
}

/// Shows the calls that were made for the assistant's last message.
pub fn present_assistants(app: &Rc<App>, window: &MainWindow, inspection: Arc<Inspection>) {
    let (screen, mut state) = (window.global::<Inspector>(), app.inspector.borrow_mut());
    state.readings.another();
    (state.read, state.call) = (Some(Ok(inspection)), 0);
    screen.set_of_assistant(true);
    screen.set_tab(InspectorTab::Requests);
    say(&screen, "", false);
    state.list(&screen, true);
    drop(state);
    app.show(window, Screen::Inspector);
}

pub fn list_failed(app: &Rc<App>, window: &MainWindow, jobs: Vec<FailedJob>, is_asked: bool) {
    let screen = window.global::<Inspector>();
    screen.set_failed(strings(jobs.iter().map(|job| &job.name)));
    app.inspector.borrow_mut().failed = jobs;
    if is_asked {
        open(app, window, Which::Latest, InspectorTab::Jobs);
    } else if screen.get_tab() == InspectorTab::Jobs {
        app.inspector.borrow_mut().list(&screen, false);
    }
}

fn open(app: &Rc<App>, window: &MainWindow, which: Which, tab: InspectorTab) {
    let (screen, mut state) = (window.global::<Inspector>(), app.inspector.borrow_mut());
    if state.story.is_some() {
        (state.which, state.read) = (Some(which), None);
        screen.set_of_assistant(false);
        screen.set_tab(tab);
        state.list(&screen, true);
        drop(state);
        app.show(window, Screen::Inspector);
    }
}

fn read(app: &Rc<App>, window: &MainWindow, is_another: bool) {
    let mut state = app.inspector.borrow_mut();
    let Some(story) = state.story else { return };
    let reading = state.readings.another();
    let which = state.which.unwrap_or(Which::Latest);
    let is_another = is_another || state.read.is_none();
    if is_another {
        state.call = 0;
        say(&window.global(), "", false);
    }
    app.ask(
        |library| async move { library.inspect(story, which).await },
        move |app, window, read| {
            let mut state = app.inspector.borrow_mut();
            if state.readings == reading {
                state.read = Some(read.map(Arc::new).map_err(|error| error.to_string()));
                state.list(&window.global(), is_another);
            }
        },
    );
}

impl State {
    fn inspection(&self) -> Option<Arc<Inspection>> {
        self.read.clone()?.ok()
    }

    /// With `afresh`, it also chooses the row that the tab opens on.
    fn list(&mut self, screen: &Inspector, afresh: bool) {
        let (tab, inspection) = (screen.get_tab(), self.inspection());
        self.items = match (tab, inspection.as_deref()) {
            (InspectorTab::Jobs, _) => jobs::items(&self.failed),
            (_, None) => Vec::new(),
            (InspectorTab::Calls, Some(it)) => calls::items(it),
            (InspectorTab::Prompt, Some(it)) => prompt::items(it),
            (InspectorTab::Requests, Some(it)) => requests::items(it, self.call),
            (InspectorTab::Changes, Some(it)) => changes::items(it),
        };
        if afresh {
            let start = self.items.iter().rposition(|item| item.is_start);
            (self.chosen, self.page) = (start.unwrap_or(0), 0);
        }
        summary::show(screen, self.read.as_ref());
        screen.set_rows(list(self.items.iter().map(|item| item.row.clone())));
        self.show_chosen(screen);
    }

    fn show_chosen(&mut self, screen: &Inspector) {
        self.chosen = self.chosen.min(self.items.len().saturating_sub(1));
        screen.set_chosen(self.chosen as i32);
        let Some(item) = self.items.get(self.chosen) else {
            return screen.set_detail(InspectorDetail::default());
        };
        let pages = pages(&item.text);
        self.page = self.page.min(pages.len() - 1);
        let action = item.action.as_ref().map(|action| match action {
            Action::ShowRequest(_) => tr!("Show the request"),
            Action::Retry(_) => tr!("Retry"),
        });
        screen.set_detail(InspectorDetail {
            title: item.row.title.clone(),
            about: item.about.as_str().into(),
            text: pages[self.page].into(),
            page: self.page as i32 + 1,
            pages: pages.len() as i32,
            action: action.unwrap_or_default().into(),
        });
    }
}

fn act(app: &Rc<App>, window: &MainWindow) {
    let (screen, mut state) = (window.global::<Inspector>(), app.inspector.borrow_mut());
    match state
        .items
        .get(state.chosen)
        .and_then(|item| item.action.clone())
    {
        None => return,
        Some(Action::ShowRequest(call)) => {
            state.call = call;
            screen.set_tab(InspectorTab::Requests);
            state.list(&screen, true);
        }
        Some(Action::Retry(id)) => {
            if let Some(playing) = &mut *app.playing.borrow_mut() {
                playing.send(&window.global(), Command::RetryJobs(Some(id)));
            }
        }
    }
    // Its button is about to go.
    screen.set_focus_requests(screen.get_focus_requests() + 1);
}

fn copy(window: &MainWindow, text: &str) {
    if !text.is_empty() {
        window.global::<Shell>().set_to_copy(text.into());
        say(&window.global(), &tr!("Copied."), false);
    }
}

fn export(app: &Rc<App>, window: &MainWindow) {
    let Some(inspection) = app.inspector.borrow().inspection() else {
        return;
    };
    let name = match inspection.story {
        Some(_) => format!("entry-{}.json", inspection.position),
        None => "assistant.json".to_owned(),
    };
    let picking = picker(window).set_file_name(name).save_file();
    app::when_picked(app, picking, |app, window, path| {
        let Some(path) = path else {
            let text = tr!("No file was chosen. If no file picker opened, use Copy as JSON.");
            return say(&window.global(), &text, false);
        };
        let done = tr!("Saved without keys as {}.", path.display());
        app.ask(
            |library| async move { library.export_inspection(&inspection, &path).await },
            move |_, window, exported| match exported {
                Ok(()) => say(&window.global(), &done, false),
                Err(error) => say(&window.global(), &error.to_string(), true),
            },
        );
    });
}

fn say(screen: &Inspector, outcome: &str, is_bad: bool) {
    screen.set_outcome(outcome.into());
    screen.set_outcome_is_bad(is_bad);
}
