use footlight_tests::Rig;

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_checkpoint_is_gone_back_to_and_a_reply_and_a_line_are_erased() {
    let rig = Rig::new().await;
    let messages = [(false, "The tide turns.".to_owned())];
    let story = rig.import_chat(&messages, &[]).await;
    let window = Window::open(&rig.library, Some(story));
    window.sees("The tide turns.").await;
    window.press("Branches and checkpoints").await;
    window.fill("Name for where you are", "Quay").await;
    window.press("Add a checkpoint").await;
    window.sees("you are here").await;
    window.fill("Name for where you are", "quay").await;
    window.press("Add a branch").await;
    window.sees("Choose another name").await;
    window.press("Close").await;

    for (line, reply) in [("Knock.", "It opens."), ("/retry", "It holds.")] {
        rig.server.reply(reply);
        window.send(line).await;
        window.sees(reply).await;
        window.until_idle().await;
    }
    window.press("Discard this reply").await;
    window.press("Erase for good").await;
    window.sees("It opens.").await;
    window.no_longer_sees("Discard this reply").await;

    window.press("Branches and checkpoints").await;
    window.press("Go to Quay").await;
    window.no_longer_sees("It opens.").await;
    window.press("Branches and checkpoints").await;
    window.press("Erase Unnamed line").await;
    window.press("Erase for good").await;
    window.sees(": 1 turn.").await;
    window.no_longer_sees("Go to Unnamed line").await;
}
