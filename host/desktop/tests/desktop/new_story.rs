use footlight_tests::Rig;

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_story_begins_with_what_was_chosen() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.sees("The stage is empty").await;
    window.press("Start in The Salt Ledger").await;
    window.sees("lore entries").await;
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

#[tokio::test(flavor = "multi_thread")]
async fn a_story_begins_in_the_seat_and_with_the_party_that_were_chosen() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.press("Start in The Salt Ledger").await;
    window.press("Someone of your own").await;
    window.fill("Name", "Tamsin Vey").await;
    window.press("Also play Wren Calloway").await;
    window.press("Host").await;
    window.press("Begin").await;
    window.sees("Advance").await;

    window.press("You").await;
    window.press("Player").await;
    window.press("Current character").await;
    window.press("Wren Calloway").await;
    window.holds("Name", "Wren Calloway").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_setting_that_does_not_fit_blocks_begin_until_it_is_mended() {
    let rig = Rig::new().await;
    let setting = "  depth: {label: Depth, type: integer, min: 10, max: 99, default: 20}\n";
    rig.install_probe("probe", setting).await;
    let window = Window::open(&rig.library, None);
    window.press("Start in The Salt Ledger").await;
    window.press("probe").await;
    window.press("probe settings").await;

    window.fill("Depth", "5").await;
    window.sees("Use a whole number from 10 to 99").await;
    assert!(!window.can_press("Begin"));
    window.fill("Depth", "55").await;
    window.press("Begin").await;

    window.press("Plugins").await;
    window.press("probe settings").await;
    window.holds("Depth", "55").await;
    window.fill("Depth", "66").await;
    window.press("Apply").await;
    window.no_longer_sees("Apply").await;
    window.press("Reset Depth").await;
    window.holds("Depth", "20").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pack_brings_its_seat_until_another_is_picked() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    let author = "You write the story with the narrator";
    window.press("Start in The Salt Ledger").await;
    window.press("Creative Writing").await;
    window.sees(author).await;
    window.press("Low Cost").await;
    window.sees("You speak and act").await;
    window.press("Host").await;
    window.press("Dialogue Mode").await;
    window.sees("You direct from outside").await;
    window.press("Creative Writing").await;
    window.sees(author).await;
    window.press("Begin").await;
    window.holds("Kind of input", "Direct").await;
}
