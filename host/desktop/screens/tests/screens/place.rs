//! The reader's place, which nothing but the reader may move.

use footlight_screens::{Block, BlockKind, Entry, EntryBadge, Play, Screen, Shell, Theme};
use slint::platform::Key;
use slint::{ComponentHandle, LogicalSize, Model, ModelRc};

use crate::{Page, entry, paragraph};

/// Some way up from the end, with the top of the view inside an entry.
fn reading_back() -> (Page, (String, f32)) {
    let page = Page::playing(40..60);
    page.press(&[Key::PageUp.into()]);
    page.press(&[Key::PageUp.into()]);
    let place = page.in_view()[1].clone();
    (page, place)
}

fn assert_near(page: &Page, (label, top): &(String, f32), within: f32) {
    let shown = page.in_view();
    let found = shown.iter().find(|(other, _)| other == label);
    assert!(
        found.is_some_and(|(_, now)| (now - top).abs() <= within),
        "{label} was at {top}, and now there is {shown:?}"
    );
}

fn assert_still(page: &Page, place: &(String, f32)) {
    assert_near(page, place, 0.5);
}

#[test]
fn new_text_is_followed_from_the_bottom() {
    let page = Page::playing(0..20);
    page.change(|rows| (20..30).for_each(|position| rows.push(entry(position))));
    assert_eq!(page.in_view().last().unwrap().0, "Entry 29.0");
}

#[test]
fn rows_come_and_go_on_both_sides_without_moving_the_text() {
    let (page, place) = reading_back();
    page.change(|rows| (30..40).rev().for_each(|at| rows.insert(0, entry(at))));
    assert_still(&page, &place);
    page.change(|rows| (60..70).for_each(|at| rows.push(entry(at))));
    assert_still(&page, &place);
    page.change(|rows| (0..12).for_each(|_| drop(rows.remove(rows.row_count() - 1))));
    assert_still(&page, &place);
    // More goes than there is below the view, so that the old offset is out of bounds.
    page.change(|rows| (0..18).for_each(|_| drop(rows.remove(0))));
    assert_still(&page, &place);
    // The height of the whole stays the same.
    page.change(|rows| {
        rows.remove(0);
        rows.push(entry(58));
    });
    assert_still(&page, &place);
}

#[test]
fn a_reply_streams_on_below_a_reader_who_has_scrolled_up_in_it() {
    let page = Page::playing(0..3);
    let stream = |paragraphs| {
        page.change(|rows| rows.set_row_data(2, long_entry(2, paragraphs)));
    };
    stream(20);
    page.press(&[Key::PageUp.into()]);
    let place = page.in_view()[0].clone();
    stream(30);
    assert_still(&page, &place);
}

#[test]
fn chips_and_pictures_arrive_above_without_moving_the_text() {
    let page = Page::playing(0..3);
    page.change(|rows| rows.set_row_data(2, long_entry(2, 20)));
    page.press(&[Key::PageUp.into()]);
    let place = page.in_view()[1].clone();
    for index in [0, 2] {
        page.change(|rows| {
            let old = rows.row_data(index).unwrap();
            let picture = Block {
                kind: BlockKind::Picture,
                ..Block::default()
            };
            let blocks = Vec::from_iter([picture].into_iter().chain(old.blocks.iter()));
            let chip = EntryBadge {
                text: "−2 crowns".into(),
                ..EntryBadge::default()
            };
            let new = Entry {
                blocks: ModelRc::from(&blocks[..]),
                badges: ModelRc::from([chip]),
                ..old
            };
            rows.set_row_data(index, new);
        });
        assert_still(&page, &place);
    }
}

#[test]
fn the_same_paragraph_stays_at_the_top_in_another_measure_or_type() {
    let page = Page::playing(0..12);
    page.change(|rows| (0..12).for_each(|at| rows.set_row_data(at, long_entry(at as i32, 12))));
    (0..4).for_each(|_| page.press(&[Key::PageUp.into()]));
    let place = page.in_view()[0].clone();
    let window = &page.window;
    let changes: [&dyn Fn(); 5] = [
        &|| window.global::<Play>().set_panel_open(false),
        &|| window.window().set_size(LogicalSize::new(1440.0, 900.0)),
        &|| window.global::<Theme>().set_prose_size(26.0),
        &|| window.global::<Theme>().set_column(560.0),
        &|| window.global::<Theme>().set_prose_size(13.0),
    ];
    for change in changes {
        change();
        page.settle();
        // The share of it that is above the view stays, so its top moves by less than its height.
        assert_near(&page, &place, 160.0);
        assert_eq!(page.in_view()[0].0, place.0);
    }
}

#[test]
fn the_place_outlasts_a_visit_to_another_screen() {
    let (page, place) = reading_back();
    for screen in [Screen::Library, Screen::Play] {
        page.window.global::<Shell>().set_screen(screen);
        page.settle();
    }
    assert_still(&page, &place);
}

fn long_entry(position: i32, paragraphs: i32) -> Entry {
    let blocks = Vec::from_iter((0..paragraphs).map(|number| paragraph(position, number)));
    Entry {
        blocks: ModelRc::from(&blocks[..]),
        ..entry(position)
    }
}
