use footlight_tests::Rig;

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_story_begins_with_what_was_chosen() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.sees("The stage is empty").await;
    window.press("Start in The Salt Ledger").await;
    window.press("Low Cost").await;
    window.press("The reading of the names").await;
    window.press("Narrator settings").await;
    window.press("Past").await;
    window.sees("Your choice").await;

    window.press("Someone of your own").await;
    window.fill("Name", "Odo Farrow").await;
    window.press("Begin").await;
    window.sees("Choose another name").await;
    window.fill("Name", "Tamsin Vey").await;
    window.press("Begin").await;
    window.sees("The whole town stands bareheaded").await;
    window.sees("Low Cost").await;

    window.send("I take the stave.").await;
    window.sees("Reply 1.").await;
    let request = rig.server.last_request();
    assert!(request.system().contains("Tamsin Vey") && request.system().contains("past tense"));
    window.press("Library").await;
    window.sees("Open The Salt Ledger").await;
}
