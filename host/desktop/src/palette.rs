//! The command palette: what it offers for what has been typed, and doing what is chosen.

mod matching;
mod sources;

use std::cell::RefCell;
use std::rc::Rc;

use footlight_engine::domain::text::fold;
use footlight_engine::preferences::{DARK_THEME, LIGHT_THEME};
use footlight_screens::{
    Commands, Launcher, MainWindow, Overlay, Play, Preferences, Screen, Settings, Theme,
};
use slint::ComponentHandle;

use self::sources::{Candidate, Target};
use crate::app::{App, callback};
use crate::play;
use crate::rows::refill;

/// The most rows that are listed.
const ROWS: usize = 50;
/// How many stories are listed before anything is typed.
const RECENT: usize = 3;

#[derive(Default)]
struct State {
    stories: Vec<Candidate>,
    themes: Vec<Candidate>,
    /// What each row does, unless it is blocked.
    targets: Vec<Option<Target>>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let launcher = window.global::<Launcher>();
    let shared = Rc::new(RefCell::new(State::default()));
    let state = shared.clone();
    launcher.on_gather(callback!(app, |app, window| {
        find(app, window, &mut state.borrow_mut());
        let state = state.clone();
        app.ask(
            |library| async move { (library.stories().await, library.themes().await) },
            move |app, window, (stories, (themes, _))| {
                // The library's own screen says why it cannot list them.
                let stories = stories.unwrap_or_default();
                let state = &mut *state.borrow_mut();
                state.stories = stories.iter().map(sources::story).collect();
                state.themes = themes.iter().map(sources::theme).collect();
                find(app, window, state);
            },
        );
    }));
    let state = shared.clone();
    launcher.on_find(callback!(app, |app, window| {
        find(app, window, &mut state.borrow_mut());
    }));
    launcher.on_choose(callback!(app, |app, window, index| {
        let target = shared.borrow().targets.get(index as usize).cloned();
        if let Some(target) = target.flatten() {
            window.global::<Launcher>().set_overlay(Overlay::None);
            go(app, window, target);
        }
    }));
}

fn find(app: &App, window: &MainWindow, state: &mut State) {
    let launcher = window.global::<Launcher>();
    let query = fold(launcher.get_query().trim());
    let (commands, places) = (sources::commands(window), sources::places(app, window));
    let stories = if query.is_empty() { RECENT } else { usize::MAX };
    let candidates = commands.iter().chain(state.stories.iter().take(stories));
    let mut found = Vec::from_iter(candidates.chain(&places).chain(&state.themes).filter_map(
        |it| {
            let distance = it.terms.distance(&query)?;
            Some(((distance, !it.offer.blocked.is_empty()), it))
        },
    ));
    found.sort_by_key(|(rank, _)| *rank);
    found.truncate(ROWS);
    let offers = refill(launcher.get_offers(), &found, |(_, it), _| it.offer.clone());
    launcher.set_offers(offers);
    let targets = found.iter();
    let targets = targets.map(|((_, is_blocked), it)| (!is_blocked).then(|| it.target.clone()));
    state.targets = targets.collect();
}

fn go(app: &Rc<App>, window: &MainWindow, target: Target) {
    match target {
        Target::Command(command) => window.global::<Commands>().invoke_run(*command),
        Target::Story(story) => play::open(app, window, story, Vec::new()),
        Target::Settings(section) => {
            app.show(window, Screen::Settings);
            window.global::<Settings>().invoke_open(section, "".into());
        }
        Target::Theme { id, is_dark } => {
            let (key, scheme) = match is_dark {
                true => (DARK_THEME, "dark"),
                false => (LIGHT_THEME, "light"),
            };
            let preferences = window.global::<Preferences>();
            preferences.invoke_set(key.into(), id.into());
            // The window goes on following the system, if that shows the theme.
            if is_dark != window.global::<Theme>().get_dark() {
                preferences.invoke_set("scheme".into(), scheme.into());
            }
        }
        // It goes unsent before what has been typed, which may be what it is to be given.
        Target::Slash(words) => {
            let play = window.global::<Play>();
            play.set_composer(slint::format!("{words} {}", play.get_composer()));
            play.set_focus_requests(play.get_focus_requests() + 1);
            app.show(window, Screen::Play);
        }
    }
}
