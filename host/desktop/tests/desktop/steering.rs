use footlight_screens::Play;
use footlight_tests::{Answer, Gate, Rig};
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::play::{played, playing};
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_composer_button_is_given_the_text_and_can_be_stopped() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with steering"]).await;
    let gate = Gate::default();
    rig.server.answer(Answer::text("").wait(&gate));
    window.fill("Your action", "be polite").await;
    window.press("Write for me").await;
    window.sees("Working: Write for me").await;
    gate.reached().await;
    window.press("Stop").await;
    window.no_longer_sees("Working").await;
    window.holds("Your action", "be polite").await;

    rig.server.reply("I bow to Odo.");
    window.press("Write for me").await;
    window.holds("Your action", "I bow to Odo.").await;
    assert!(rig.server.last_request().last().contains("be polite"));
    assert!(played(&rig, story).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn an_answer_stands_apart_from_the_story_until_it_is_dismissed() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with steering"]).await;
    let question = "Your question, which stays out of the story";
    window.fill("Your action", "I wait").await;
    window.press("Ask").await;
    window.fill(question, "Who is Odo?").await;
    rig.server.answer(Answer::status(400, "no".into()));
    window.press("Submit").await;
    window.sees("Steering").await;
    window.until_idle().await;
    window.holds(question, "Who is Odo?").await;

    rig.server.reply("The night clerk.");
    window.press("Submit").await;
    window.holds("Answer", "The night clerk.").await;
    window.no_longer_sees("Submit").await;
    window.holds("Your action", "I wait").await;
    window.press("Dismiss the answer").await;
    window.no_longer_sees("Out of character").await;
    assert!(played(&rig, story).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_retry_takes_an_instruction_once() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    window.send("I knock.").await;
    window.press("Retry with an instruction").await;
    window
        .fill("Instruction for this retry", "Nobody answers")
        .await;
    window.key(Key::Return);
    window.sees("2 / 2").await;
    window.no_longer_sees("Instruction for this retry").await;
    assert!(rig.server.last_request().text().contains("Nobody answers"));

    window.press("Retry").await;
    window.sees("3 / 3").await;
    assert!(!rig.server.last_request().text().contains("Nobody answers"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_rule_reaches_earlier_pages_and_leaves_the_editor_the_original() {
    let rig = Rig::new().await;
    let messages: Vec<_> = (1..=200)
        .map(|at| (at % 2 == 1, format!("Gray {at}.")))
        .collect();
    // The bad line makes the plugin send a notice whenever its rules change.
    let setup = ["/with text-rules", "/set text-rules.rules=/(/ => x"];
    let story = rig.import_chat(&messages, &setup).await;
    let window = Window::open(&rig.library, Some(story));
    window.send("/find Gray 50.").await;
    window.press("Gray 50.").await;
    window.sees("Gray 51.").await;
    window.key(Key::Escape);

    window.press("Rules").await;
    window.press("Add a rule").await;
    window.fill("Find: text, or /regex/flags", "Gray").await;
    window.fill("Replace with", "Grey").await;
    window.press("screen").await;
    window.press("Submit").await;
    window.no_longer_sees("Submit").await;
    window.sees("Grey 51.").await;

    window.with(|window| window.global::<Play>().invoke_begin_edit(51));
    window.holds("Edited text", "Gray 51.").await;
    window.press("Cancel").await;
    window.press("Latest").await;
    window.sees("Grey 200.").await;
    assert!(window.with(|window| {
        let rows = window.global::<Play>().get_entries();
        rows.iter()
            .all(|row| row.blocks.iter().all(|block| !block.plain.contains("Gray")))
    }));
}
