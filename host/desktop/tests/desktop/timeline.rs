use footlight_tests::Rig;
use slint::platform::Key;

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_turn_is_previewed_named_and_gone_back_to_and_things_are_erased() {
    let rig = Rig::new().await;
    let messages = [(false, "The tide turns.".to_owned())];
    let story = rig.import_chat(&messages, &[]).await;
    let window = Window::open(&rig.library, Some(story));
    window.sees("The tide turns.").await;
    for (line, reply) in [("Knock.", "It opens."), ("/retry", "It holds.")] {
        rig.server.reply(reply);
        window.send(line).await;
        window.sees(reply).await;
        window.until_idle().await;
    }
    window.press("Discard this reply").await;
    window.press("Erase for good").await;
    window.sees("It opens.").await;
    window.no_longer_sees("Erase for good").await;

    window.press("Timeline").await;
    window.sees("Turn 2 · You are here").await;
    window.key(Key::Home);
    window.key(Key::DownArrow);
    window.sees("Go here").await;
    window.press("Add a checkpoint here").await;
    window.fill("Name", "Quay").await;
    window.press("Save").await;
    window.sees("Show Quay").await;
    window.press("Branch from here").await;
    window.fill("Name", "quay").await;
    window.press("Start the branch").await;
    window.sees("Choose another name").await;
    window.press("Cancel").await;
    window.press("Turn 1").await;
    window.press("Go here").await;
    window.no_longer_sees("Turns of the story").await;
    window.no_longer_sees("It opens.").await;

    window.press("Timeline").await;
    window.press("Show Unnamed line").await;
    window.sees("It opens.").await;
    window.press("Erase from here on").await;
    window.sees("This name goes too: Unnamed line").await;
    window.press("Erase for good").await;
    window.no_longer_sees("Show Unnamed line").await;
    window.sees("The tide turns.").await;
    window.press("Erase this reply for good").await;
    window.press("Erase for good").await;
    window.sees("A change after turn 1").await;
    window.no_longer_sees("The tide turns.").await;
    window.press("Back to the story").await;
    window.sees("Erased that entry").await;
}
