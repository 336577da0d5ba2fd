//! The story's contents: keeping them up to date, listing them, and going from chapter to chapter.

use std::rc::Rc;

use footlight_engine::Heading;
use footlight_screens::{ChapterRow, MainWindow, Play, Stage};
use slint::ComponentHandle;

use super::events::during;
use super::paging::Destination;
use super::{Playing, control};
use crate::app::{App, callback};
use crate::rows::list;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_show_contents(control!(app, app, window, |it| it.show_contents(app, window)));
    screen.on_step_chapter(control!(app, app, window, |it, step| {
        it.step_chapter(app, window, step)
    }));
}

pub fn row(index: usize, heading: &Heading) -> ChapterRow {
    ChapterRow {
        number: index as i32 + 1,
        start: heading.start as i32,
        title: heading.title.as_str().into(),
        time: heading.time.as_str().into(),
    }
}

/// The position that the reader is at.
fn here(play: &Play) -> u32 {
    let position = match (play.get_following(), play.get_landing()) {
        (true, _) => play.get_length() - 1,
        (false, true) => play.get_target(),
        (false, false) => play.get_held(),
    };
    position.max(0) as u32
}

impl Playing {
    /// Unless `in_doubt`, they are read only if the last of them has moved.
    pub(super) fn follow_chapters(&self, app: &Rc<App>, in_doubt: bool) {
        let Some(head) = self.snapshot.as_ref().map(|story| story.head) else {
            return;
        };
        let known = self.transcript.headings().last().map(|last| last.start);
        let visit = self.visit;
        app.ask(
            |library| async move {
                match in_doubt || library.open_chapter(head).await? != known {
                    true => library.contents(head).await.map(Some),
                    false => Ok(None),
                }
            },
            move |app, window, read| {
                during(app, window, visit, |playing, play| match read {
                    _ if playing.snapshot.as_ref().is_some_and(|it| it.head != head) => {
                        playing.follow_chapters(app, in_doubt);
                    }
                    Ok(Some(headings)) if headings != playing.transcript.headings() => {
                        playing.transcript.set_headings(headings);
                        playing.transcript.show(play);
                        playing.list_chapters(play);
                    }
                    Ok(_) => {}
                    Err(error) => tracing::warn!(%error, "the chapters could not be read"),
                });
            },
        );
    }

    pub(super) fn show_contents(&self, app: &Rc<App>, window: &MainWindow) {
        let play = &window.global::<Play>();
        window.global::<Stage>().set_wanted(false);
        play.set_contents_open(true);
        self.list_chapters(play);
        self.follow_chapters(app, true);
    }

    /// Those that have an entry.
    fn begun_chapters(&self, play: &Play) -> &[Heading] {
        let headings = self.transcript.headings();
        &headings[..headings.partition_point(|it| (it.start as i32) < play.get_length())]
    }

    fn list_chapters(&self, play: &Play) {
        if play.get_contents_open() {
            let headings = self.begun_chapters(play);
            let passed = headings.partition_point(|heading| heading.start <= here(play));
            play.set_chapter_here(passed as i32 - 1);
            let rows = headings.iter().enumerate();
            play.set_contents(list(rows.map(|(index, heading)| row(index, heading))));
        }
    }

    fn step_chapter(&mut self, app: &Rc<App>, window: &MainWindow, step: i32) {
        let play = &window.global::<Play>();
        let here = here(play);
        let mut starts = self.begun_chapters(play).iter().map(|it| it.start);
        let start = match step < 0 {
            // A chapter whose first entries are deleted starts with the first that is not.
            true => Some(0)
                .into_iter()
                .chain(starts)
                .rfind(|start| *start == 0 || !self.transcript.is_blank(*start..here)),
            false => starts.find(|start| *start > here),
        };
        match start {
            Some(start) => self.go(app, window, Destination::Top(start)),
            None => self.return_to_end(play),
        }
    }
}
