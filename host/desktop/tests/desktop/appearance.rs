use footlight_screens::Theme;
use footlight_tests::{QUAY, Rig};
use slint::{Color, ComponentHandle};

use crate::window::Window;

async fn is_painted(window: &Window, rgb: u32) {
    let wanted = Color::from_argb_encoded(0xff00_0000 | rgb);
    window
        .until(move |window| (window.global::<Theme>().get_background() == wanted).then_some(()))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_look_is_there_from_the_start_and_changes_in_settings() {
    let rig = Rig::new().await;
    let library = &rig.library;
    let scheme = library.set_preference("scheme", Some("dark")).await;
    scheme.unwrap();
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(library, Some(story));
    let first = window.with(|window| window.global::<Theme>().get_background());
    assert_eq!(first, Color::from_rgb_u8(0x15, 0x16, 0x1a));

    window.until_idle().await;
    window.press("Settings").await;
    window.press("Themes").await;
    window.press("Midnight Ink").await;
    is_painted(&window, 0x000000).await;
    window.press("Sepia").await;
    window.press("Keep the window light").await;
    is_painted(&window, 0xf3e7cf).await;
    window.press("Reset Light theme").await;
    is_painted(&window, 0xfaf7f0).await;

    window.press("Appearance").await;
    window.press("Increase Text size").await;
    window.holds("Text size", "18").await;
    let size = window.with(|window| window.global::<Theme>().get_prose_size());
    assert_eq!(size, 18.0);
    window.fill("Text size", "huge").await;
    window.press("Apply").await;
    window.sees("from 13 to 26").await;

    window.press("This story").await;
    window.press("Third person").await;
    window.press("Reset Perspective").await;
    window.no_longer_sees("Reset Perspective").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_word_count_follows_the_story_and_can_be_turned_off() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, Some(rig.create(QUAY, &[]).await.unwrap()));
    window.sees("5 words").await;
    rig.server.reply("The door opens.");
    window.send("I knock twice.").await;
    window.sees("11 words").await;
    window.until_idle().await;
    window.press("Undo").await;
    window.sees("5 words").await;

    let off = rig.library.set_preference("word-count", Some("false"));
    off.await.unwrap();
    window.no_longer_sees("5 words").await;
}
