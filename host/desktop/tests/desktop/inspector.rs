use footlight_tests::{Answer, QUAY, Rig};
use slint::platform::Key;

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_turn_is_explained_and_failed_work_is_retried() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {models: [fast]}")
        .await;
    let setup = ["/with probe", "/set probe.job=json fast"];
    let story = rig.create(QUAY, &setup).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.until_idle().await;
    window.press("1 background job has failed").await;
    window.sees("It goes again after 1 turn.").await;
    rig.server
        .answer_asides_with(|_| Some(Answer::text(r#"{"n": 1}"#)));
    window.press("Retry").await;
    window.sees("Nothing has failed").await;
    window.press("Prompt").await;
    window.sees("This is the opening").await;
    window.press("Back to the story").await;

    rig.server
        .answer(Answer::text("The door opens.").usage(1000, 750, 5));
    window.send("I knock.").await;
    window.sees("The door opens.").await;
    window.until_idle().await;
    window.send("/inspect").await;
    // The meter under the composer has the same figure.
    window.sees("Cached by the server").await;
    window.sees("75%").await;
    window.key("3");
    window.sees("The body as sent").await;
    window.key(Key::DownArrow);
    window.holds("Recorded text", "The door opens.").await;
    window.key(Key::Escape);
    window.no_longer_sees("The body as sent").await;

    rig.server
        .answer(Answer::text("It shuts.").usage(1000, 0, 5));
    window.send("I wait.").await;
    window.sees("It shuts.").await;
    window.until_idle().await;
    window.send("/inspect").await;
    window.sees("None, or not known").await;
}
