//! Filling the map with the rows in view, and reading their words.

use std::rc::Rc;

use footlight_engine::domain::text::{clipped, runs};
use footlight_engine::domain::{Entry, Mark, MarkKind, TurnId, TurnKind};
use footlight_engine::timeline::{self as tree, Node, RowKind};
use footlight_screens::{Stop, Timeline, TimelineMark, TurnPassage};
use slint::ComponentHandle;
use tr::tr;

use super::State;
use crate::app::App;
use crate::prose::excerpt;
use crate::rows::{list, refill};

/// How many names fit a row, and how many any list has.
const MARKS_IN_A_ROW: usize = 2;
const MARKS_LISTED: usize = 40;
/// Characters of an entry in a row, and in the preview.
const IN_A_ROW: usize = 160;
const PREVIEWED: usize = 8_000;

impl State {
    pub(super) fn draw(&mut self, app: &Rc<App>, screen: &Timeline) {
        let Some(tree) = &self.tree else {
            screen.set_count(0);
            screen.set_stops(list([]));
            return;
        };
        let rows = tree.rows();
        let in_view = self.in_view.start..self.in_view.end.min(rows.len());
        screen.set_count(rows.len() as i32);
        screen.set_turns(tree.turns() as i32);
        screen.set_stops(refill(screen.get_stops(), in_view.clone(), |row, old| {
            self.stop(tree, row, MARKS_IN_A_ROW, old)
        }));
        screen.set_chosen(self.stop(tree, self.chosen, MARKS_LISTED, screen.get_chosen()));
        let written = self
            .chosen_node()
            .and_then(|(_, node)| self.written.get(&node.id));
        let written = written.into_iter().flatten();
        screen.set_passages(refill(screen.get_passages(), written, |entry, _| {
            passage(entry)
        }));

        let shown = in_view.chain([self.chosen]).map(|row| &rows[row]);
        let shown = shown.filter(|row| row.kind == RowKind::Turn);
        let mut turns = Vec::from_iter(shown.map(|row| tree.node(row).id));
        self.written.retain(|turn, _| turns.contains(turn));
        turns.retain(|turn| !self.written.contains_key(turn));
        self.read_prose(app, turns);
    }

    /// One query at a time, however fast the map is scrolled.
    fn read_prose(&mut self, app: &Rc<App>, turns: Vec<TurnId>) {
        if turns.is_empty() || std::mem::replace(&mut self.is_reading_prose, true) {
            return;
        }
        let reading = self.readings;
        app.ask(
            |library| async move { (library.written_by(&turns).await, turns) },
            move |app, window, (written, turns)| {
                let (mut state, screen) = (app.timeline.borrow_mut(), window.global::<Timeline>());
                state.is_reading_prose = false;
                match written {
                    // Some of it may have been erased since.
                    Ok(_) if state.readings != reading => {}
                    Ok(written) => state.written.extend(turns.into_iter().zip(written)),
                    Err(error) => return screen.set_failure(error.to_string().into()),
                }
                state.draw(app, &screen);
            },
        );
    }

    fn stop(&self, tree: &tree::Timeline, index: usize, most_marks: usize, old: Stop) -> Stop {
        let row = &tree.rows()[index];
        let (node, folded) = (tree.node(row), row.kind != RowKind::Turn);
        let written = self.written.get(&node.id).filter(|_| !folded);
        let words = written.map(|written| match node.telling(written) {
            Some(entry) => clipped(&excerpt(&entry.text()), IN_A_ROW),
            None if !written.is_empty() => tr!("Its words have been removed."),
            None if node.kind == TurnKind::Opening => tr!("The story starts here."),
            None => tr!("The story’s state was corrected. No entry changed."),
        });
        let marks = tree.marks_on(node).take(most_marks);
        Stop {
            index: index as i32,
            caption: caption(row.kind, node).into(),
            words: words.unwrap_or_default().into(),
            lane: row.lane as i32,
            turns_off: row.turns_off,
            goes_on: row.goes_on,
            way: row.way.map_or(-1, |lane| lane as i32),
            on_path: node.on_path,
            here: node.id == tree.head().id,
            folded,
            minor: row.is_minor,
            marks: refill(old.marks, marks, |mark, _| shown_mark(mark)),
        }
    }
}

/// Of too many, those furthest into the story.
pub fn list_marks(screen: &Timeline, marks: &[&Mark]) {
    let left_out = marks.len().saturating_sub(MARKS_LISTED);
    screen.set_found(refill(screen.get_found(), &marks[left_out..], |mark, _| {
        shown_mark(mark)
    }));
    screen.set_more_found(left_out as i32);
}

fn shown_mark(mark: &Mark) -> TimelineMark {
    TimelineMark {
        name: mark.name.as_str().into(),
        is_branch: mark.kind == MarkKind::Branch,
    }
}

fn caption(kind: RowKind, node: &Node) -> String {
    match (kind, node.kind) {
        (RowKind::Run(count), _) => tr!("{n} turn" | "{n} turns" % count),
        (RowKind::Attempts(count), _) => tr!("{n} other attempt" | "{n} other attempts" % count),
        (_, TurnKind::Opening) => tr!("The opening"),
        (_, TurnKind::Continued) => tr!("Turn {}, continued", node.number),
        (_, TurnKind::Corrected) => tr!("A change after turn {}", node.number),
        (_, TurnKind::Played) if node.attempts == 1 => tr!("Turn {}", node.number),
        (_, TurnKind::Played) => {
            tr!(
                "Turn {}, attempt {} of {}",
                node.number,
                node.attempt,
                node.attempts
            )
        }
    }
}

fn passage(entry: &Entry) -> TurnPassage {
    let plain = |line| String::from_iter(runs(line).into_iter().map(|run| run.text));
    let text = clipped(&entry.text(), PREVIEWED);
    TurnPassage {
        position: entry.position as i32,
        is_action: entry.reply().is_none(),
        text: Vec::from_iter(text.lines().map(plain)).join("\n").into(),
    }
}
