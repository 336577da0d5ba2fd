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
