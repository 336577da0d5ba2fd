//! The Timeline screen: the story's tree, a preview of any turn, and going there.

mod drawing;
mod questions;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use footlight_engine::domain::{Entry, TurnId, fold_name};
use footlight_engine::timeline::{self as tree, Node, RowKind};
use footlight_engine::{Point, Snapshot};
use footlight_screens::{MainWindow, Screen, Shell, Timeline};
use slint::{ComponentHandle, Model};

pub use self::questions::{finish, refuse};
use crate::app::{self, App, callback};
use crate::requests::Requests;

#[derive(Default)]
pub struct State {
    /// Of the open story.
    head: Option<Point>,
    /// Held only while the screen is showing.
    tree: Option<tree::Timeline>,
    readings: Requests,
    /// Rows.
    in_view: Range<usize>,
    chosen: usize,
    /// The name that the chosen row was found by, since it may have several.
    chosen_name: Option<String>,
    /// What the turns in view wrote.
    written: HashMap<TurnId, Vec<Entry>>,
    is_reading_prose: bool,
    asked: questions::Asked,
}

/// A callback that changes what the map shows.
macro_rules! change {
    ($shared:expr, |$state:ident, $screen:ident $(, $argument:ident)*| $body:expr) => {
        callback!($shared, |app, window $(, $argument)*| {
            let ($state, $screen) = (&mut *app.timeline.borrow_mut(), &window.global::<Timeline>());
            $body;
            $state.draw(app, $screen)
        })
    };
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Timeline>();
    screen.on_look(change!(app, |it, _screen, first, count| {
        it.in_view = first as usize..(first + count) as usize
    }));
    screen.on_choose(change!(app, |it, screen, row| it
        .choose(screen, |_| Some(row.max(0) as usize))));
    screen.on_choose_here(change!(app, |it, screen| it
        .choose(screen, |tree| tree.row_of(tree.head().id))));
    screen.on_choose_mark(change!(app, |it, screen, name| it.choose_mark(screen, &name)));
    screen.on_filtered(change!(app, |it, screen| it.list_marks(screen)));
    screen.on_choose_found(change!(app, |it, screen| it.choose_found(screen)));
    screen.on_unfold(change!(app, |it, screen, from_start| {
        let row = it.chosen;
        it.choose(screen, |tree| tree.unfold(row, from_start))
    }));
    screen.on_fold(change!(app, |it, screen| {
        let turn = it.chosen_turn();
        it.choose(screen, |tree| {
            tree.fold();
            tree.row_of(turn?)
        })
    }));
    questions::connect(app, window);
}

/// Reads the tree as the screen opens, or after a failure.
pub fn show(app: &Rc<App>, window: &MainWindow) {
    let (mut state, screen) = (app.timeline.borrow_mut(), window.global::<Timeline>());
    state.tree = None;
    screen.set_filter("".into());
    screen.set_failure("".into());
    state.list_marks(&screen);
    state.draw(app, &screen);
    state.read(app);
}

/// Shows a screen, for a caller that holds the open story.
pub fn show_soon(app: &Rc<App>, screen: Screen) {
    let app = app.clone();
    app::spawn(async move { app.update(|app, window| app.show(window, screen)) });
}

/// Takes in a change to the open story.
pub fn follow(app: &Rc<App>, window: &MainWindow, story: &Snapshot, before: Option<&Snapshot>) {
    let mut state = app.timeline.borrow_mut();
    state.head = Some(story.head);
    // A story that has been left answers nothing more.
    if before.is_none() {
        window.global::<Timeline>().set_working(false);
    }
    if window.global::<Shell>().get_screen() != Screen::Timeline {
        state.tree = None;
        state.written.clear();
    } else if before.is_none_or(|it| it.head != story.head || it.marks != story.marks) {
        state.read(app);
    }
}

impl State {
    fn read(&mut self, app: &Rc<App>) {
        let Some(head) = self.head else { return };
        let reading = self.readings.another();
        let unfolded = self.tree.as_ref().map(tree::Timeline::unfolded);
        let work = move |library: footlight_engine::Library| async move {
            let mut tree = library.timeline(head.story).await?;
            if let Some(turns) = &unfolded {
                tree.show(turns);
            }
            Ok::<_, footlight_engine::Error>(tree)
        };
        app.ask(work, move |app, window, tree| {
            let (mut state, screen) = (app.timeline.borrow_mut(), window.global::<Timeline>());
            match tree {
                _ if state.readings != reading => {}
                Ok(tree) => state.take_tree(app, &screen, tree),
                Err(error) => screen.set_failure(error.to_string().into()),
            }
        });
    }

    /// The choice stays on its turn or, if that has been erased, where it was.
    fn take_tree(&mut self, app: &Rc<App>, screen: &Timeline, tree: tree::Timeline) {
        let (turn, row) = (self.chosen_turn().unwrap_or(tree.head().id), self.chosen);
        self.tree = Some(tree);
        self.written.clear();
        self.choose(screen, |tree| tree.row_of(turn).or(Some(row)));
        self.list_marks(screen);
        self.draw(app, screen);
    }

    /// Chooses the row that `find` returns, if any, and brings it into view.
    fn choose(
        &mut self,
        screen: &Timeline,
        find: impl FnOnce(&mut tree::Timeline) -> Option<usize>,
    ) {
        if let Some(tree) = &mut self.tree
            && let Some(row) = find(tree)
        {
            self.chosen = row.min(tree.rows().len() - 1);
            self.chosen_name = None;
            screen.set_reveals(screen.get_reveals().wrapping_add(1));
        }
    }

    fn choose_mark(&mut self, screen: &Timeline, name: &str) {
        self.choose(screen, |tree| {
            tree.row_of(tree.marks().iter().find(|mark| mark.name == name)?.turn)
        });
        self.chosen_name = Some(name.to_owned());
        screen.set_focus_requests(screen.get_focus_requests().wrapping_add(1));
    }

    fn choose_found(&mut self, screen: &Timeline) {
        if let Ok(number) = screen.get_filter().trim().parse() {
            self.choose(screen, |tree| tree.show_number(number));
            screen.set_focus_requests(screen.get_focus_requests().wrapping_add(1));
        } else if let Some(mark) = screen.get_found().row_data(0) {
            self.choose_mark(screen, &mark.name);
        }
    }

    /// In the map's order.
    fn list_marks(&self, screen: &Timeline) {
        let (filter, mut found) = (fold_name(&screen.get_filter()), Vec::new());
        if let Some(tree) = &self.tree {
            found.extend(
                tree.marks()
                    .iter()
                    .filter(|it| fold_name(&it.name).contains(&filter)),
            );
            found.sort_by_cached_key(|mark| tree.row_of(mark.turn));
        }
        drawing::list_marks(screen, &found);
    }

    /// The chosen row's turn, or the first that it has folded.
    fn chosen_turn(&self) -> Option<TurnId> {
        let tree = self.tree.as_ref()?;
        Some(tree.node(tree.rows().get(self.chosen)?).id)
    }

    /// There is none while a row of several is chosen.
    fn chosen_node(&self) -> Option<(&tree::Timeline, &Node)> {
        let tree = self.tree.as_ref()?;
        let row = tree.rows().get(self.chosen)?;
        (row.kind == RowKind::Turn).then(|| (tree, tree.node(row)))
    }
}
