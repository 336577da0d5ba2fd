use footlight_engine::domain::{Entry, StoryId};
use footlight_screens::Play;
use footlight_tests::{Answer, Gate, QUAY, Rig};
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::window::Window;

pub async fn playing(rig: &Rig, setup: &[&str]) -> (Window, StoryId) {
    let story = rig.create(QUAY, setup).await.unwrap();
    (Window::open(&rig.library, Some(story)), story)
}

/// The saved entries after the opening.
pub async fn played(rig: &Rig, story: StoryId) -> Vec<String> {
    let entries = rig.library.transcript(story).await.unwrap().entries;
    entries.iter().skip(1).map(Entry::text).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_turn_is_played_retried_flipped_edited_and_undone() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    rig.server.reply("The door sticks.");
    rig.server.reply("The door flies open.");

    window.send("I push the door.").await;
    window.sees("The door sticks.").await;
    window.press("Retry").await;
    window.sees("2 / 2").await;
    window.sees("The door flies open.").await;
    window.press("Previous reply").await;
    window.sees("1 / 2").await;

    window.press("Edit reply").await;
    window.fill("Edited text", " ").await;
    window.press("Save the edit").await;
    window.sees("cannot be empty").await;
    window.fill("Edited text", "The door groans.").await;
    window.press("Save the edit").await;
    window.no_longer_sees("Edited text").await;
    window.sees("The door groans.").await;
    assert_eq!(
        played(&rig, story).await,
        ["I push the door.", "The door groans."]
    );

    window.press("Undo").await;
    window.sees("The door sticks.").await;
    window.send("/undo").await;
    window.no_longer_sees("I push the door.").await;
    assert!(played(&rig, story).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failure_returns_the_action_before_what_was_typed_since() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    let gate = Gate::default();
    rig.server.answer(
        Answer::text("The lamp gutters and the room goes dark. ")
            .wait(&gate)
            .die(),
    );

    window.send("I light the lamp.").await;
    window.sees("The lamp gutters").await;
    window.fill("Your action", "Then I wait.").await;
    gate.open();
    window.sees("That did not go through").await;
    window
        .holds("Your action", "I light the lamp.\nThen I wait.")
        .await;

    window.press("Discard").await;
    window.no_longer_sees("The lamp gutters").await;
    assert!(played(&rig, story).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stopped_draft_can_be_kept() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    rig.server
        .answer(Answer::text("The tide turns under the quay.\n\n").wait(&Gate::default()));

    window.send("I watch the water.").await;
    window.sees("The tide turns under the quay.").await;
    window.key(Key::Escape);
    window.holds("Your action", "I watch the water.").await;
    window.press("Keep").await;
    window.holds("Your action", "").await;
    assert_eq!(
        played(&rig, story).await,
        ["I watch the water.", "The tide turns under the quay."]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unknown_command_is_explained_and_given_back() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    window.send("/udno").await;
    window.sees("There is no command /udno").await;
    window.holds("Your action", "/udno").await;
    assert!(rig.server.requests().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn only_emphasis_is_interpreted() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    let literal =
        "# <b>Tom</b> &amp; [a](b) `c` ~~d~~ _e_ \\\n> 2 * 3\n---\n* 你好\n    <u>x</u>\n1. y";
    window
        .send(&format!("{literal}\n\n*One* **two**, ***three***"))
        .await;
    window.sees("Reply 1.").await;

    let blocks = window.with(|window| {
        let action = window
            .global::<Play>()
            .get_entries()
            .iter()
            .find(|row| row.is_action);
        let blocks = action.unwrap().blocks;
        // `Debug` is the only view of what Slint made of the markup.
        blocks
            .iter()
            .map(|block| (block.plain, format!("{:?}", block.text)))
            .collect::<Vec<_>>()
    });
    assert_eq!(blocks[0].0, literal);
    for line in literal.lines() {
        assert!(
            blocks[0].1.contains(&format!("text: {line:?}")),
            "{line} in {}",
            blocks[0].1
        );
    }
    assert_eq!(blocks[1].0, "One two, three");
    assert!(blocks[1].1.contains(r#"text: "One two, three""#));
    assert!(blocks[1].1.contains("range: 4..7, style: Strong"));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_panel_shows_views_and_changes_the_story() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let (window, _) = playing(&rig, &["/with probe", "/set probe.view=say Low water"]).await;
    window.press("Correct the scene").await;
    window.fill("Place", "地窖").await;
    window.fill("Mood", "giddy").await;
    window.press("Submit").await;
    window.sees("is not a mood in this world").await;
    window.until_idle().await;
    window.holds("Place", "地窖").await;
    window.fill("Mood", "grim").await;
    window.press("Submit").await;
    window.no_longer_sees("Submit").await;
    window.sees("地窖").await;
    window.press("Probe").await;
    window.sees("Low water").await;

    window.press("You").await;
    window.fill("Author’s note", "Keep the fog thick.").await;
    window.press("Save changes").await;
    window.sees("Saved").await;
    window.press("Plugins").await;
    window.press("probe").await;
    window.no_longer_sees("Probe").await;

    window.send("I listen.").await;
    window.sees("Reply 1.").await;
    assert!(
        rig.server
            .last_request()
            .text()
            .contains("Keep the fog thick.")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_player_reads_only_the_public_part_of_the_world() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    window.press("You").await;
    window.press("About this world").await;
    window.sees("A port at the end of autumn.").await;
    assert!(!window.labels().concat().contains("made of gold"));
}
