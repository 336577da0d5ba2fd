//! What the screens do by themselves: scrolling and the composer's keys.
#![allow(clippy::unwrap_used)]

mod place;

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use footlight_screens::{Block, Entry, MainWindow, Phase, Play, Screen, Shell};
use i_slint_backend_testing::ElementRoot;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, ModelRc, SharedString, StyledText, VecModel};

struct Page {
    window: MainWindow,
    rows: Rc<VecModel<Entry>>,
}

impl Page {
    fn playing(positions: Range<i32>) -> Self {
        i_slint_backend_testing::init_no_event_loop();
        let window = MainWindow::new().unwrap();
        window.window().set_size(LogicalSize::new(900.0, 600.0));
        let rows = Rc::new(positions.map(entry).collect::<VecModel<_>>());
        let play = window.global::<Play>();
        play.set_entries(rows.clone().into());
        play.set_open(true);
        play.set_phase(Phase::Idle);
        window.global::<Shell>().set_screen(Screen::Play);
        window.show().unwrap();
        let page = Self { window, rows };
        page.settle();
        page
    }

    /// Does what one frame would: runs change handlers, and then builds new rows.
    fn settle(&self) {
        i_slint_backend_testing::mock_elapsed_time(Duration::from_millis(16));
        self.in_view();
    }

    fn change(&self, change: impl FnOnce(&VecModel<Entry>)) {
        change(&self.rows);
        let play = self.window.global::<Play>();
        play.set_edition(play.get_edition() + 1);
        self.settle();
    }

    /// The paragraphs, each with its top.
    fn in_view(&self) -> Vec<(String, f32)> {
        let elements = self.window.root_element().query_descendants().find_all();
        let labelled = elements.into_iter().filter_map(|element| {
            let label = element.accessible_label()?;
            Some((label.to_string(), element.absolute_position().y))
        });
        labelled.filter(|it| it.0.starts_with("Entry ")).collect()
    }

    /// Holds the keys down together.
    fn press(&self, keys: &[SharedString]) {
        let window = self.window.window();
        for text in keys.iter().cloned() {
            window.dispatch_event(WindowEvent::KeyPressed { text });
        }
        for text in keys.iter().rev().cloned() {
            window.dispatch_event(WindowEvent::KeyReleased { text });
        }
        self.settle();
    }
}

fn paragraph(position: i32, number: i32) -> Block {
    Block {
        number,
        text: StyledText::from_plain_text(&"Long enough to wrap. ".repeat(6)),
        plain: slint::format!("Entry {position}.{number}"),
        ..Block::default()
    }
}

fn entry(position: i32) -> Entry {
    Entry {
        position,
        blocks: ModelRc::from([paragraph(position, 0)]),
        ..Entry::default()
    }
}

#[test]
fn enter_sends_and_shift_enter_breaks_the_line() {
    let page = Page::playing(0..1);
    let sent = Rc::new(Cell::new(0));
    let counter = sent.clone();
    let play = page.window.global::<Play>();
    play.on_send(move || counter.set(counter.get() + 1));

    page.press(&["a".into()]);
    page.press(&[Key::Shift.into(), Key::Return.into()]);
    page.press(&["b".into()]);
    assert_eq!((play.get_composer().as_str(), sent.get()), ("a\nb", 0));
    page.press(&[Key::Return.into()]);
    assert_eq!((play.get_composer().as_str(), sent.get()), ("a\nb", 1));
}
