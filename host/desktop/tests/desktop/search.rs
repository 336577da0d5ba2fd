use footlight_screens::{Play, Search};
use footlight_tests::Rig;
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::window::Window;

/// Entry N says "Line N.", after the opening at 0.
async fn long_story(rig: &Rig, setup: &[&str]) -> Window {
    let line = |position| match position {
        301 => "I hide the *brass* <b>key</b>.".to_owned(),
        600 => "The keys rattle. 她把钥匙藏在灯塔里。".to_owned(),
        700 => format!(
            "Gulls wheel. {0}*A heron lands.* {0}",
            "Mud, mud. ".repeat(9)
        ),
        900 => format!("{0}灯笼{0}", "海".repeat(200)),
        _ => format!("Line {position}."),
    };
    let messages: Vec<_> = (1..=2000).map(|at| (at % 2 == 1, line(at))).collect();
    let story = rig.import_chat(&messages, setup).await;
    let window = Window::open(&rig.library, Some(story));
    window.sees("Line 2000.").await;
    window
}

fn loaded(window: &Window) -> Vec<i32> {
    window.with(|window| {
        let rows = window.global::<Play>().get_entries();
        rows.iter().map(|row| row.position).collect()
    })
}

#[tokio::test(flavor = "multi_thread")]
async fn a_match_is_jumped_to_without_loading_what_lies_between() {
    let rig = Rig::new().await;
    let window = long_story(&rig, &[]).await;
    window.chord(Key::Control, "f");
    window.fill("Words to find", "KEY").await;
    window.sees("2 entries").await;
    window.sees("Action · entry 301").await;
    window.sees("Narration · entry 600").await;
    let found = |positions: [i32; 2]| {
        window.until(move |window| {
            let hits = window.global::<Search>().get_hits();
            let is_so = hits.iter().map(|hit| hit.position).eq(positions);
            is_so.then_some(())
        })
    };
    found([600, 301]).await;
    window.press("Newest first").await;
    found([301, 600]).await;
    let styled = window.with(|window| {
        let hits = window.global::<Search>().get_hits();
        format!("{:?}", hits.row_data(0).unwrap().text)
    });
    assert!(styled.contains("I hide the brass <b>key</b>."), "{styled}");
    assert!(styled.contains("range: 20..23, style: Strong"), "{styled}");

    window.key(Key::DownArrow);
    window.key(Key::Return);
    window.sees("Line 601.").await;
    assert!(loaded(&window).iter().all(|at| (500..700).contains(at)));

    let marked = window.with(|window| {
        let (search, ink) = (window.global::<Search>(), slint::Color::default());
        let paragraph = "No *ke*ys.".into();
        format!(
            "{:?}",
            search.invoke_mark(paragraph, false, search.get_found(), false, ink)
        )
    });
    for range in ["3..5", "5..6"] {
        let underlined = format!("range: {range}, style: Underline");
        assert!(marked.contains(&underlined), "{marked}");
    }

    window.press("Whole words").await;
    window.sees("1 entry").await;
    window.press("I hide the brass <b>key</b>.").await;
    window.sees("Line 302.").await;
    window.press("Latest").await;
    window.sees("Line 2000.").await;
    window.key(Key::Escape);
    window.no_longer_sees("Words to find").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_typed_find_opens_the_search_and_sending_returns_to_the_end() {
    let rig = Rig::new().await;
    let window = long_story(&rig, &["/with scene-stage"]).await;
    window.sees("Show the transcript").await;
    window.send("/find 灯塔").await;
    window.holds("Words to find", "灯塔").await;
    window.press("The keys rattle. 她把钥匙藏在灯塔里。").await;
    window.sees("Line 601.").await;

    window.send("I come back.").await;
    window.sees("Reply 1.").await;
    assert!(!loaded(&window).contains(&601));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_last_question_is_answered_and_more_can_be_asked_for() {
    let rig = Rig::new().await;
    let window = long_story(&rig, &[]).await;
    window.press("Search the story").await;
    for typed in ["l", "line", "line 1", "line 19"] {
        window.fill("Words to find", typed).await;
    }
    window.sees("111 entries").await;
    let hits = |count| {
        window.until(move |window| {
            (window.global::<Search>().get_hits().row_count() == count).then_some(())
        })
    };
    hits(30).await;
    window.press("Show more").await;
    hits(60).await;
    window.fill("Words to find", "灯笼").await;
    let around = format!("…{}灯笼{}…", "海".repeat(15), "海".repeat(22));
    window.sees(around.leak()).await;
    window.fill("Words to find", "heron").await;
    let mud = |times| "Mud, mud. ".repeat(times);
    let around = format!("…{}A heron lands. {}Mud, mud…", mud(4), mud(5));
    window.sees(around.leak()).await;
    window.fill("Words to find", "zeppelin").await;
    window.sees("No matches").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn reading_on_from_a_jump_reaches_the_end_with_no_gap() {
    let rig = Rig::new().await;
    let window = long_story(&rig, &[]).await;
    window.send("/find Line 1850.").await;
    window.press("Line 1850.").await;
    window.sees("Line 1851.").await;
    while !window.labels().iter().any(|label| label == "Line 2000.") {
        window.key(Key::PageDown);
    }
    let rows = loaded(&window);
    assert_eq!(rows, Vec::from_iter(rows[0]..=2000));
}
