//! What the player has written and not saved, as they go elsewhere and come back.

use footlight_screens::Play;
use footlight_tests::{Answer, Gate, QUAY, Rig};
use slint::ComponentHandle;
use slint::platform::Key;

use crate::play::{played, playing};
use crate::window::Window;

/// Two stories, of which "First" is open.
async fn two_stories(rig: &Rig) -> Window {
    let other = rig.create(QUAY, &[]).await.unwrap();
    rig.library.rename_story(other, "Second").await.unwrap();
    let story = rig.create(QUAY, &[]).await.unwrap();
    rig.library.rename_story(story, "First").await.unwrap();
    Window::open(&rig.library, Some(story))
}

async fn visit_the_other_story(window: &Window) {
    for card in ["Open Second", "Open First"] {
        window.press("Library").await;
        window.press(card).await;
        window.until_idle().await;
    }
}

async fn until_the_edit_has_the_focus(window: &Window) {
    window.sees("Edited text").await;
    window
        .until(|window| (!window.global::<Play>().get_edit_begun()).then_some(()))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_outlasts_another_screen_and_another_edit() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    window.send("I wait.").await;
    window.sees("Reply 1.").await;
    window.until_idle().await;
    window.press("Edit reply").await;
    window.fill("Edited text", "Gulls").await;

    window.chord(Key::Control, "i");
    window.press("Back to the story").await;
    until_the_edit_has_the_focus(&window).await;
    window.key("!");
    window.holds("Edited text", "Gulls!").await;

    for (position, text) in [(2, "Gulls!!"), (1, "Gulls!!!")] {
        window.chord(Key::Control, "e");
        window.sees("Enter opens the menu").await;
        window.with(move |window| window.global::<Play>().invoke_begin_edit(position));
        until_the_edit_has_the_focus(&window).await;
        window.key("!");
        window.holds("Edited text", text).await;
    }
    window.sees("Save or cancel this edit first.").await;
    window.press("Save the edit").await;
    window.no_longer_sees("Edited text").await;
    assert_eq!(played(&rig, story).await, ["I wait.", "Gulls!!!"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_outlasts_another_story() {
    let rig = Rig::new().await;
    let window = two_stories(&rig).await;
    window.press("Edit reply").await;
    window.fill("Edited text", "Gulls").await;
    visit_the_other_story(&window).await;
    window.holds("Edited text", "Gulls").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_that_leaving_stopped_is_told_of_and_speech_stays_speech() {
    let rig = Rig::new().await;
    let window = two_stories(&rig).await;
    rig.server
        .answer(Answer::text("The tide turns.\n\n").wait(&Gate::default()));
    window.until_idle().await;
    window.press("Kind of input").await;
    window.press("Say").await;
    window.send("Ahoy").await;
    window.sees("The tide turns.").await;
    visit_the_other_story(&window).await;
    window.sees("Leaving the story stopped the reply").await;
    window.holds("Your action", "Ahoy").await;
    window.holds("Kind of input", "Say").await;
}
