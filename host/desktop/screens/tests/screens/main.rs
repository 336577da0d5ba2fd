//! What the screens do by themselves: scrolling and the composer's keys.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use footlight_screens::{Block, Entry, MainWindow, Phase, Play, Screen, Shell};
use i_slint_backend_testing::ElementHandle;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, ModelRc, SharedString, StyledText, VecModel};

fn playing(positions: Range<i32>) -> (MainWindow, Rc<VecModel<Entry>>) {
    i_slint_backend_testing::init_no_event_loop();
    let window = MainWindow::new().expect("the window opens");
    window.window().set_size(LogicalSize::new(900.0, 600.0));
    let entries = Rc::new(positions.map(entry).collect::<VecModel<_>>());
    let play = window.global::<Play>();
    play.set_entries(entries.clone().into());
    play.set_phase(Phase::Idle);
    window.global::<Shell>().set_screen(Screen::Play);
    window.show().expect("the window shows");
    settle(&window);
    (window, entries)
}

fn entry(position: i32) -> Entry {
    let block = Block {
        text: StyledText::from_plain_text(&"Long enough to wrap. ".repeat(6)),
        plain: slint::format!("Entry {position}"),
        ..Block::default()
    };
    Entry {
        position,
        blocks: ModelRc::from([block]),
        ..Entry::default()
    }
}

/// Does what drawing a few frames would: builds new rows and runs change handlers.
fn settle(window: &MainWindow) {
    for _ in 0..3 {
        top_of(window, -1);
        i_slint_backend_testing::mock_elapsed_time(Duration::from_secs(1));
    }
}

/// `None` while the entry is out of view.
fn top_of(window: &MainWindow, position: i32) -> Option<f32> {
    let label = format!("Entry {position}");
    let found = ElementHandle::find_by_accessible_label(window, &label).next();
    found.map(|element| element.absolute_position().y)
}

fn first_in_view(window: &MainWindow) -> (i32, f32) {
    (0..100)
        .find_map(|position| Some((position, top_of(window, position)?)))
        .expect("an entry is in view")
}

/// Holds the keys down together.
fn press(window: &MainWindow, keys: &[SharedString]) {
    for text in keys.iter().cloned() {
        window
            .window()
            .dispatch_event(WindowEvent::KeyPressed { text });
    }
    for text in keys.iter().rev().cloned() {
        window
            .window()
            .dispatch_event(WindowEvent::KeyReleased { text });
    }
    settle(window);
}

#[test]
fn new_text_is_followed_only_from_the_bottom() {
    let (window, entries) = playing(0..20);
    (20..30).for_each(|position| entries.push(entry(position)));
    settle(&window);
    assert!(top_of(&window, 29).is_some());

    press(&window, &[Key::PageUp.into()]);
    let reading = first_in_view(&window);
    (30..40).for_each(|position| entries.push(entry(position)));
    settle(&window);
    assert_eq!(first_in_view(&window), reading);
}

#[test]
fn older_entries_arrive_without_moving_the_text() {
    let (window, entries) = playing(40..60);
    let requests = Rc::new(Cell::new(0));
    let counter = requests.clone();
    let play = window.global::<Play>();
    play.on_load_older(move || counter.set(counter.get() + 1));
    play.set_has_older(true);
    settle(&window);
    assert_eq!(requests.get(), 0);

    (0..40).for_each(|_| press(&window, &[Key::PageUp.into()]));
    let reading = first_in_view(&window);
    assert_eq!((reading.0, requests.get()), (40, 1));
    (20..40)
        .rev()
        .for_each(|position| entries.insert(0, entry(position)));
    settle(&window);
    assert_eq!((top_of(&window, 40), requests.get()), (Some(reading.1), 1));
}

#[test]
fn enter_sends_and_shift_enter_breaks_the_line() {
    let (window, _) = playing(0..1);
    let sent = Rc::new(Cell::new(0));
    let counter = sent.clone();
    let play = window.global::<Play>();
    play.on_send(move || counter.set(counter.get() + 1));

    press(&window, &["a".into()]);
    press(&window, &[Key::Shift.into(), Key::Return.into()]);
    press(&window, &["b".into()]);
    assert_eq!((play.get_composer().as_str(), sent.get()), ("a\nb", 0));
    press(&window, &[Key::Return.into()]);
    assert_eq!((play.get_composer().as_str(), sent.get()), ("a\nb", 1));
}
