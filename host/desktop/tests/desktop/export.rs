use std::fs;

use footlight_screens::Export;
use footlight_tests::{QUAY, Rig};
use slint::ComponentHandle;

use crate::play::playing;
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_listed_story_is_exported_and_no_file_is_replaced_unasked() {
    let rig = Rig::new().await;
    rig.create(QUAY, &[]).await.unwrap();
    let title = &rig.library.stories().await.unwrap()[0].title;
    let file = rig.write("story.md", "Mine.");
    let window = Window::open(&rig.library, None);
    window.press(format!("More for {title}").leak()).await;
    window.press("Export…").await;
    window.fill("Save as", file.to_str().unwrap()).await;
    window.press("Save the file").await;
    window.sees("already there").await;
    assert_eq!(fs::read_to_string(&file).unwrap(), "Mine.");

    window.press("Replace the file").await;
    window.sees("Saved as").await;
    assert!(fs::read_to_string(&file).unwrap().contains(title));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_open_story_is_exported_with_the_ending_of_its_format() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    let file = rig.home().with_file_name("Chapter 1.5");
    window.press_in_menu("Export the story").await;
    window.fill("Save as", file.to_str().unwrap()).await;
    window.press("Save the file").await;
    window.sees("Saved as").await;
    assert!(file.with_added_extension("footlight").is_file());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_suggested_name_keeps_its_marks_and_is_no_device() {
    let rig = Rig::new().await;
    let names = [("Con", "Story.footlight"), ("น้ำ?", "น้ำ.footlight")];
    for (title, _) in names {
        let story = rig.create(QUAY, &[]).await.unwrap();
        rig.library.rename_story(story, title).await.unwrap();
    }
    let window = Window::open(&rig.library, None);
    for (title, name) in names {
        window.press(format!("More for {title}").leak()).await;
        window.press("Export…").await;
        window
            .until(move |it| {
                it.global::<Export>()
                    .get_path()
                    .ends_with(name)
                    .then_some(())
            })
            .await;
        window.press("Cancel").await;
    }
}
