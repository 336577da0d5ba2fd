//! The Plugins screen, approval, and what an open story shows of changes in the library.

use footlight_tests::{QUAY, Rig};
use slint::platform::Key;

use crate::play::playing;
use crate::window::Window;

fn has_probe(rig: &Rig) -> bool {
    rig.library
        .catalog()
        .plugins
        .contains_key(&"probe".parse().unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plugin_is_approved_disabled_removed_and_put_back() {
    let rig = Rig::new().await;
    let package = rig.probe_package("probe", "permissions: {story: secrets}");
    let window = Window::open(&rig.library, None);
    window.press("Installed plugins").await;
    let offer = async |path: &std::path::Path| {
        window.press("Install…").await;
        window
            .fill("A plugin’s zip or folder", path.to_str().unwrap())
            .await;
        window.press("Review and install").await;
    };
    offer(&rig.home().join("missing")).await;
    window.sees("there is no such").await;
    offer(&package).await;
    window.sees("Read the story, secrets included").await;
    window.key(Key::Return);
    window.key(Key::Escape);
    window.no_longer_sees("Allow probe").await;
    assert!(!has_probe(&rig));

    offer(&package).await;
    window.press("Allow").await;
    window.sees("probe · In your library.").await;
    window.press("Enabled").await;
    window.sees("It is disabled in every story").await;
    assert!(!has_probe(&rig));

    window.press("Remove probe").await;
    window.press("Put it back").await;
    window.press("Allow").await;
    window.sees("probe · In your library.").await;
    assert!(has_probe(&rig));

    window.press("Remove probe").await;
    window.sees("probe was removed").await;
    rig.install_probe("probe", "").await;
    window.no_longer_sees("probe was removed").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn abilities_that_wrap_push_down_what_follows_them() {
    const LAST: &str = "Contact 127.0.0.1:41551 on your own computer or network. \
                        It can send your story there";
    let rig = Rig::new().await;
    let permissions = "permissions: {story: public, files: true, network: [\"127.0.0.1:41551\"]}";
    let package = rig.probe_package("probe", permissions);
    let window = Window::open(&rig.library, None);
    window.press("Installed plugins").await;
    window.press("Install…").await;
    let path = package.to_str().unwrap();
    window.fill("A plugin’s zip or folder", path).await;
    window.press("Review and install").await;
    let last = window.top_of(LAST).await;
    let next = window
        .top_of("No plugin can see your keys, your other files or another plugin’s data.")
        .await;
    // Two lines of text, and a gap.
    assert!(next - last > 44.0, "{last} {next}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plugins_newer_state_replaces_what_was_said_of_the_older() {
    let (rig, id) = (Rig::new().await, "probe".parse().unwrap());
    rig.install_probe("probe", "").await;
    let (window, _) = playing(&rig, &["/with probe"]).await;
    let says = |words| window.labels().iter().any(|label| label.contains(words));
    let failed = rig.library.report_build_error(&id, "A typo.".to_owned());
    failed.await.unwrap();
    window.sees("A typo.").await;
    rig.install_probe("probe", "").await;
    window.sees("probe 1.2.3 was reloaded.").await;
    assert!(!says("A typo."));

    rig.library.enable_plugin(&id, false).await.unwrap();
    window.sees("is disabled, so").await;
    rig.library.enable_plugin(&id, true).await.unwrap();
    window.sees("probe is now on.").await;
    assert!(!says("is disabled, so") && !says("is now off") && !says("was reloaded"));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_screen_shows_log_and_tokens_and_sets_the_open_storys_settings() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let (window, _) = playing(&rig, &["/with probe", "/set probe.context=log Knocked"]).await;
    window.send("I knock.").await;
    window.sees("Reply 1.").await;
    rig.install_probe("probe", "permissions: {story: public}")
        .await;
    window.sees("probe 1.2.3 was reloaded.").await;

    window.press("Installed plugins").await;
    window.press("probe").await;
    window.sees("Knocked").await;
    window.press("Narrator").await;
    window.sees("Model calls: 1").await;
    window.press("Past").await;
    window.sees("Your choice").await;
    window.press("Story").await;
    window.send("I wait.").await;
    window.sees("Reply 2.").await;
    assert!(rig.server.last_request().system().contains("past tense"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_worlds_plugin_is_asked_about_as_the_story_begins() {
    let rig = Rig::new().await;
    let world = rig.home().join("worlds/quay");
    footlight_toolchain::copy_folder(QUAY.as_ref(), &world).unwrap();
    footlight_toolchain::copy_folder(
        &rig.probe_package("probe", ""),
        &world.join("plugins/probe"),
    )
    .unwrap();
    let window = Window::open(&rig.library, None);
    rig.library.reload_catalog().await.unwrap();
    window.press("Start in The Quay").await;
    window.sees("probe runs only if you approve it").await;
    window
        .fill("Save these as a pack, to reuse or share", "Bare bones")
        .await;
    window.press("Save the pack").await;
    window.sees("bare-bones.yaml").await;
    window.press("Begin").await;
    window.sees("It comes with the world ").await;
    assert!(!has_probe(&rig));
    window.press("Allow").await;
    window.sees("Fog lies on the quay.").await;
    assert!(has_probe(&rig));

    rig.write("home/worlds/quay/WORLD.md", "The quay is made of glass.");
    rig.library.reload_catalog().await.unwrap();
    window.press("Take the new version").await;
    window.sees("The story now follows The Quay").await;
}
