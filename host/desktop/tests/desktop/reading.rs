use footlight_screens::Play;
use footlight_tests::{Answer, QUAY, Rig};
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, Model};

use crate::play::{played, playing};
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn entries_are_read_hidden_selected_and_deleted_from_the_keyboard() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    rig.server
        .reply("<think>Oil is short.</think>The lamp dies.");
    window.send("I wait.").await;
    window.sees("The lamp dies.").await;
    window.until_idle().await;
    assert!(!window.labels().concat().contains("Oil is short."));

    window.chord(Key::Control, "e");
    window.sees("Enter opens the menu").await;
    window.key("r");
    window.sees("Oil is short.").await;
    window.key(Key::UpArrow);
    window.key(Key::Return);
    window.press("Hide from the model").await;
    window.sees("Hidden: the model does not see this").await;
    window.key(Key::Delete);
    window.no_longer_sees("I wait.").await;
    assert_eq!(played(&rig, story).await, ["The lamp dies."]);
    window.press("Undo").await;
    window.sees("I wait.").await;

    window.press("Reply at position 2").await;
    window.press("Select text").await;
    window.holds("Text to select", "The lamp dies.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_composer_is_kept_until_its_text_has_been_played() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let is_kept = async |text: &str| {
        let waiting = async {
            while rig.library.unsent(story).await.unwrap() != text {
                tokio::time::sleep(std::time::Duration::from_millis(20)).await;
            }
        };
        let waited = tokio::time::timeout(crate::window::PATIENCE, waiting).await;
        waited.unwrap_or_else(|_| panic!("{text:?} was never kept"));
    };
    let first = Window::open(&rig.library, Some(story));
    first.until_idle().await;
    first.fill("Your action", "I count 七 gulls.").await;
    is_kept("I count 七 gulls.").await;

    let second = Window::open(&rig.library, Some(story));
    second.holds("Your action", "I count 七 gulls.").await;
    rig.server.answer(Answer::text("They scatter."));
    second.press("Send").await;
    second.sees("They scatter.").await;
    is_kept("").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_sent_while_the_story_opens_is_played_once_it_has() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open_and(&rig.library, Some(story), |window| {
        let play = window.global::<Play>();
        play.set_composer("I hurry.".into());
        play.invoke_send();
    });
    window.sees("Reply 1.").await;
    assert_eq!(played(&rig, story).await, ["I hurry.", "Reply 1."]);
}

#[tokio::test(flavor = "multi_thread")]
async fn chapters_have_rules_and_can_be_gone_to() {
    let rig = Rig::new().await;
    let chapter = r#"{"title": "Low Water", "summary": "Fog.", "characters": [], "places": [],
        "threads": [], "keywords": []}"#;
    rig.server
        .answer_asides_with(move |_| Some(Answer::text(chapter)));
    let (window, _) = playing(&rig, &["/with history-compaction"]).await;
    window.with(|window| window.window().set_size(LogicalSize::new(1400.0, 700.0)));
    window.send("I wait.").await;
    window.sees("Reply 1.").await;
    window.send("/chapters close").await;
    window.sees("Chapter 1 · Low Water").await;
    rig.server.reply(&"The tide turns.\n\n".repeat(30));
    window.send("I go on.").await;
    window.no_longer_sees("Chapter 1 · Low Water").await;

    window.send("/contents").await;
    window.press("Chapter 2").await;
    window.sees("I go on.").await;
    window.no_longer_sees("I wait.").await;
    window.chord(Key::Control, Key::PageUp);
    window.sees("Fog lies on the quay.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn however_far_the_reader_goes_few_rows_are_alive() {
    let rig = Rig::new().await;
    let line = |at| (false, format!("Line {at}."));
    let story = rig
        .import_chat(&Vec::from_iter((1..=160).map(line)), &[])
        .await;
    let window = Window::open(&rig.library, Some(story));
    window.with(|window| window.window().set_size(LogicalSize::new(1000.0, 600.0)));
    window.sees("Line 160.").await;
    for (key, end, label) in [
        (Key::PageUp, 0, "Line 1."),
        (Key::PageDown, 160, "Line 160."),
    ] {
        let turning = window.until(move |window| {
            let text = key.into();
            window
                .window()
                .dispatch_event(WindowEvent::KeyPressed { text });
            let play = window.global::<Play>();
            let rows = Vec::from_iter(play.get_entries().iter().map(|row| row.position));
            let is_sound = rows.len() < 40 && rows.is_sorted_by(|one, next| one + 1 == *next);
            let has_arrived = (play.get_first_seen()..=play.get_last_seen()).contains(&end);
            (has_arrived || !is_sound).then_some((is_sound, rows))
        });
        let (is_sound, rows) = turning.await;
        assert!(is_sound, "{rows:?}");
        window.key(key);
        window.sees(label).await;
    }
}
