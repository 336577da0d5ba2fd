use footlight_screens::Play;
use footlight_tests::{Answer, Gate, Rig};
use i_slint_backend_testing::ElementHandle;
use serde_json::json;
use slint::{ComponentHandle, Model};

use crate::play::playing;
use crate::window::Window;

fn remembering(scene: &str, fact: &str) -> String {
    json!({"blocks": {"scene": scene}, "facts": [fact]}).to_string()
}

#[tokio::test(flavor = "multi_thread")]
async fn an_open_form_outlasts_background_work_and_a_refusal() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with memory"]).await;
    let first = remembering("Fog.", "Odo keeps a brass key.");
    rig.server.answer_aside(Answer::text(&first));
    window.send("I ask about the key.").await;
    window.press("Memory").await;
    window.sees("Odo keeps a brass key.").await;

    let gate = Gate::default();
    let second = remembering("Rain.", "The ferry leaves at noon.");
    rig.server
        .answer_aside(Answer::text("").wait(&gate).then(&second));
    window.send("I ask about the ferry.").await;
    window.sees("Working: Story Memory").await;
    window.press("Edit").await;
    let too_long = "Wren counts barrels. ".repeat(1000).leak();
    window.fill("Text", too_long).await;
    gate.open();
    window.sees("The ferry leaves at noon.").await;
    window.holds("Text", too_long).await;

    window.press("Submit").await;
    window.sees("Memory: ").await;
    window.until_idle().await;
    window.holds("Text", too_long).await;
    window.fill("Text", "Wren counts twice.").await;
    window.press("Submit").await;
    window.no_longer_sees("Submit").await;
    window.sees("Wren counts twice.").await;

    window.press("Go to source").await;
    window.sees("Jumped to this entry").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_form_follows_its_card_and_takes_a_choice() {
    let rig = Rig::new().await;
    let story = rig
        .create("salt-ledger", &["/pack low-cost", "/with lorebook"])
        .await;
    let window = Window::open(&rig.library, Some(story.unwrap()));
    window.press("Lore").await;
    // The first card's, since the last one's form would reach below the window.
    let edit = window.until(|window| {
        let first = ElementHandle::find_by_accessible_label(window, "Edit").next()?;
        first.invoke_accessible_default_action();
        Some(())
    });
    edit.await;
    window.fill("Title", "The Drowned Bell").await;
    window.press("event").await;

    // The last turn's lore is listed above the cards, and moves them down.
    window.send("I look about.").await;
    window.sees("Reply 1.").await;
    window.holds("Title", "The Drowned Bell").await;
    window.press("Submit").await;
    let tag = window.until(|window| {
        let panels = window.global::<Play>().get_panels();
        let lore = panels.iter().find(|view| view.title == "Lore")?;
        let mut cards = lore.parts.iter().map(|part| part.card);
        Some(cards.find(|card| card.title == "The Drowned Bell")?.tag)
    });
    assert_eq!(tag.await, "event");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_card_that_leaves_the_panel_stays_until_its_form_is_closed() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with memory"]).await;
    let answer = remembering("Fog.", "Odo keeps a brass key.");
    rig.server.answer_aside(Answer::text(&answer));
    window.send("I ask about the key.").await;
    window.press("Memory").await;
    window.press("Edit").await;
    window.fill("Text", "Half a thought").await;

    window.press("Undo").await;
    window.sees("Nothing is remembered yet").await;
    window.holds("Text", "Half a thought").await;
    window.press("Cancel").await;
    window.no_longer_sees("Player Profile").await;
}
