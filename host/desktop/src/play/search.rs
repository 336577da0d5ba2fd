//! Searching the story for what is typed, while it is typed.

use std::ops::Range;
use std::rc::Rc;

use footlight_engine::domain::text::Literal;
use footlight_engine::{Excerpt, Found, SearchOptions};
use footlight_screens::{Hit, MainWindow, Search};
use slint::{ComponentHandle, Model};
use unicode_segmentation::UnicodeSegmentation;

use super::events::during;
use super::{Playing, control};
use crate::app::{App, callback};
use crate::rows::{list, refill};
use crate::{labels, prose};

/// Hits shown at first, and added by each request for more.
const PAGE: u32 = 30;
/// Bytes that a hit shows before its first match, and after it.
const AROUND: (usize, usize) = (45, 65);

#[derive(Default)]
pub struct Finder {
    /// What the hits on screen answer.
    answered: Question,
    limit: u32,
    /// One search runs at a time, so that fast typing does not pile them up.
    running: bool,
    /// Whether the one that is running has been overtaken.
    overtaken: bool,
}

#[derive(Clone, Default, PartialEq)]
struct Question {
    text: String,
    whole_word: bool,
    newest_first: bool,
}

impl Question {
    fn on(screen: &Search) -> Self {
        Self {
            text: screen.get_text().trim().to_owned(),
            whole_word: screen.get_whole_word(),
            newest_first: screen.get_newest_first(),
        }
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Search>();
    screen.on_find(control!(app, app, window, |it| {
        let screen = window.global::<Search>();
        screen.set_jump_when_found(false);
        it.find_again(app, &screen)
    }));
    screen.on_mark(|paragraph, italic, found, whole_word, ink| {
        let literal = Literal::new(&found, whole_word);
        prose::style_found(&paragraph, italic, literal.as_ref().map(|it| (it, ink))).styled
    });
    screen.on_more(control!(app, app, window, |it| {
        let screen = window.global::<Search>();
        it.finder.limit = screen.get_hits().row_count() as u32 + PAGE;
        it.find_again(app, &screen)
    }));
    screen.on_jump(control!(app, app, window, |it, position| {
        it.jump(app, window, position as u32)
    }));
}

pub fn reset(screen: &Search) {
    screen.set_open(false);
    screen.set_text("".into());
    screen.set_stale(false);
    screen.set_failure("".into());
    clear(screen);
}

fn clear(screen: &Search) {
    screen.set_hits(list([]));
    screen.set_found("".into());
    screen.set_total(0);
}

impl Playing {
    /// Takes up a typed command's question, since its answer is made for the terminal.
    pub(super) fn open_search(&mut self, app: &Rc<App>, screen: &Search, query: &str) {
        screen.set_text(query.into());
        screen.set_whole_word(false);
        screen.set_open(true);
        screen.set_focus_requests(screen.get_focus_requests().wrapping_add(1));
        self.find_again(app, screen);
    }

    /// Brings the hits up to date with the question and the story, if the search is open.
    pub(super) fn find_again(&mut self, app: &Rc<App>, screen: &Search) {
        if !screen.get_open() {
            return;
        }
        let (finder, question) = (&mut self.finder, Question::on(screen));
        let is_new = question != finder.answered;
        screen.set_stale(is_new);
        finder.overtaken = finder.running;
        if question.text.is_empty() {
            return finder.show(screen, Ok(None));
        }
        if std::mem::replace(&mut finder.running, true) {
            return;
        }
        let options = SearchOptions {
            whole_word: question.whole_word,
            limit: if is_new { PAGE } else { finder.limit },
            newest_first: question.newest_first,
            plain: true,
        };
        let (story, visit) = (self.story, self.visit);
        app.ask(
            |library| async move { library.search_with(story, &question.text, options).await },
            move |app, window, found| {
                during(app, window, visit, |playing, _| {
                    let screen = &window.global::<Search>();
                    playing.finder.running = false;
                    if playing.finder.overtaken {
                        return playing.find_again(app, screen);
                    }
                    playing.finder.show(screen, found.map(Some));
                    let first = screen.get_hits().row_data(0);
                    if let Some(hit) = first.filter(|_| screen.get_jump_when_found()) {
                        playing.jump(app, window, hit.position as u32);
                    }
                    screen.set_jump_when_found(false);
                });
            },
        );
    }
}

impl Finder {
    /// Shows the answer to the question that is on screen.
    fn show(&mut self, screen: &Search, answer: footlight_engine::Result<Option<Found>>) {
        let question = Question::on(screen);
        if question != self.answered {
            self.answered = question;
            self.limit = PAGE;
            screen.set_selected(0);
            screen.set_answers(screen.get_answers().wrapping_add(1));
        }
        screen.set_stale(false);
        let failure = answer.as_ref().err().map(ToString::to_string);
        screen.set_failure(failure.unwrap_or_default().into());
        let Ok(Some(found)) = answer else {
            return clear(screen);
        };
        let last = found.passages.len().saturating_sub(1);
        screen.set_selected(screen.get_selected().min(last as i32));
        screen.set_found(self.answered.text.as_str().into());
        screen.set_total(found.total as i32);
        screen.set_total_text(labels::grouped(found.total.into()));
        screen.set_hits(refill(screen.get_hits(), found.passages, |excerpt, _| {
            let (text, ranges) = shortened(&excerpt);
            let prose = prose::emphasise(&text, &ranges, screen.get_emphasis());
            Hit {
                position: excerpt.position as i32,
                number: labels::grouped(excerpt.position.into()),
                is_action: excerpt.is_action,
                text: prose.styled,
                plain: prose.plain.into(),
            }
        }));
    }
}

/// The words around the first match, which is as much as the narrow pane has room for.
fn shortened(Excerpt { text, ranges, .. }: &Excerpt) -> (String, Vec<Range<usize>>) {
    let first = ranges.first().cloned().unwrap_or_default();
    // It is cut at words, so that no stop or comma stands beside an ellipsis.
    let words = || text.unicode_word_indices();
    let start = match first.start.saturating_sub(AROUND.0) {
        0 => 0,
        earliest => {
            let start = words().find(|(offset, _)| *offset >= earliest);
            start.map_or(first.start, |(offset, _)| offset.min(first.start))
        }
    };
    let mut ends = words().map(|(offset, word)| offset + word.len());
    let end = ends.find(|end| (first.end + AROUND.1..text.len()).contains(end));
    let lead = if start > 0 { "…" } else { "" };
    let (end, trail) = end.map_or((text.len(), ""), |end| (end, "…"));
    let moved = |offset: usize| offset.min(end) - start + lead.len();
    let inside = ranges.iter().filter(|range| range.start < end);
    (
        format!("{lead}{}{trail}", &text[start..end]),
        inside.map(|it| moved(it.start)..moved(it.end)).collect(),
    )
}
