//! Telling the player what sync has done, and bringing the other screens up with it.

use std::rc::Rc;

use footlight_engine::sync::{Direction, Outcome, Refusal, Report, Shelf};
use footlight_screens::{MainWindow, Screen, Shell, Syncing};
use slint::ComponentHandle;

use super::{refresh, wording};
use crate::app::{App, callback};
use crate::rows::list;
use crate::{library, play, vault};

const KEPT: usize = 8;
/// Enough for a sync both ways.
const TOAST_LINES: usize = 2;

/// Each has the other computer's name, if that is known.
#[derive(PartialEq)]
pub enum News {
    Paired(String),
    Refused(Refusal),
    Synced(String, Direction, Report),
    Failed(String, String),
    Stopped(String),
}

impl News {
    pub fn is_bad(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Failed(..))
    }

    /// A story that stays deleted is in every report, and is no reason to interrupt.
    fn is_notable(&self) -> bool {
        match self {
            Self::Synced(.., report) => {
                (report.shelves.iter()).any(|moved| moved.outcome != Outcome::Deleted)
            }
            _ => true,
        }
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.on_clear_news(callback!(app, |app, window| clear(app, window)));
    page.on_open(callback!(app, |app, window, story| {
        if let Ok(story) = story.parse() {
            play::open(app, window, story, Vec::new());
        }
    }));
}

pub fn tell(app: &Rc<App>, window: &MainWindow, news: News) {
    let page = window.global::<Syncing>();
    if news.is_notable() {
        toast(&page, &wording::headline(&news), news.is_bad());
    }
    match &news {
        News::Synced(_, Direction::Pull, report) if news.is_notable() => {
            tell_open_story(app, window, report);
            refresh_lists(app, window);
        }
        // What came before the end is kept.
        News::Failed(..) | News::Stopped(_) => refresh_lists(app, window),
        _ => {}
    }
    {
        let all = &mut app.sync.borrow_mut().news;
        all.retain(|earlier| *earlier != news);
        all.insert(0, news);
        all.truncate(KEPT);
    }
    draw(app, window);
    if page.get_showing() {
        refresh(app);
    }
}

/// Does nothing while the page itself is showing.
pub fn toast(page: &Syncing, text: &str, is_bad: bool) {
    if page.get_showing() {
        return;
    }
    let earlier = page.get_toast();
    let is_alike = page.get_toast_is_bad() == is_bad;
    let others = earlier.lines().filter(|line| is_alike && *line != text);
    let lines = Vec::from_iter([text].into_iter().chain(others).take(TOAST_LINES));
    page.set_toast(lines.join("\n").into());
    page.set_toast_is_bad(is_bad);
}

pub fn clear(app: &App, window: &MainWindow) {
    app.sync.borrow_mut().news.clear();
    draw(app, window);
}

pub fn draw(app: &App, window: &MainWindow) {
    let rows = list(app.sync.borrow().news.iter().map(wording::news));
    window.global::<Syncing>().set_news(rows);
}

/// Other screens read them as they are shown.
fn refresh_lists(app: &Rc<App>, window: &MainWindow) {
    match window.global::<Shell>().get_screen() {
        Screen::Library => library::refresh(app, window),
        Screen::Vault => vault::show(app, window),
        Screen::Timeline => crate::timeline::show(app, window),
        _ => {}
    }
}

/// The engine tells of a branch only as a story opens.
fn tell_open_story(app: &App, window: &MainWindow, report: &Report) {
    let Some(playing) = &mut *app.playing.borrow_mut() else {
        return;
    };
    let open = Shelf::Story(playing.story());
    for moved in report.shelves.iter().filter(|moved| moved.shelf == open) {
        if moved.records > 0 {
            playing.catch_up(&window.global());
        }
        // The latest notice is the first.
        for branch in moved.branches.iter().rev() {
            play::offer_branch(&window.global(), branch);
        }
        if moved.conflicts > 0 {
            play::offer_conflicts(&window.global());
        }
    }
}
