use footlight_engine::StoryOrder;
use footlight_screens::{Shelf, Theme};
use footlight_tests::{QUAY, Rig};
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::window::Window;

fn add_world(rig: &Rig, name: &str, drawing: &str) {
    let folder = format!("home/worlds/{}", name.to_lowercase());
    rig.write(
        &format!("{folder}/world.yaml"),
        format!("name: {name}\nsummary: A place.\ncover: media/cover.svg\n"),
    );
    rig.write(&format!("{folder}/WORLD.md"), "A place.");
    rig.write(&format!("{folder}/media/cover.svg"), svg(drawing));
}

fn svg(drawing: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{drawing}</svg>"#)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_broken_world_is_listed_with_its_problem() {
    let rig = Rig::new().await;
    rig.write("home/worlds/fen/world.yaml", "nmae: The Fen\n");
    let window = Window::open(&rig.reopen().await, None);
    window.sees("Could not load world fen").await;
    window.sees("world.yaml:1").await;
    window.sees("Start in The Salt Ledger").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cover_that_names_another_file_stays_blank() {
    let rig = Rig::new().await;
    let square = r#"<rect width="9" height="9"/>"#;
    let other = rig.write("other.svg", svg(square));
    add_world(
        &rig,
        "Attic",
        &format!(
            r#"<image href="{}" width="9" height="9"/>"#,
            other.display()
        ),
    );
    add_world(&rig, "Yard", square);

    let window = Window::open(&rig.reopen().await, None);
    let covers = window.until(|window| {
        let worlds = window.global::<Shelf>().get_worlds();
        let drawn = worlds.iter().filter(|world| world.cover.size().width > 0);
        let names: Vec<_> = drawn.map(|world| world.name.to_string()).collect();
        (!names.is_empty() && names.len() + 1 >= worlds.row_count()).then_some(names)
    });
    assert!(!covers.await.contains(&"Attic".to_owned()));
    window.sees("Start in Attic").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn each_story_keeps_its_unsent_text() {
    let rig = Rig::new().await;
    rig.create("salt-ledger", &[]).await.unwrap();
    let quay = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(quay));
    window.fill("Your action", "I was about to").await;
    window.press("Library").await;
    window.press("Open The Salt Ledger").await;
    window.holds("Your action", "").await;
    window.press("Library").await;
    window.press("Open The Quay").await;
    window.holds("Your action", "I was about to").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_is_renamed_duplicated_deleted_brought_back_and_erased() {
    let rig = Rig::new().await;
    let quay = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(quay));
    window.until_idle().await;
    window.key(Key::F2);
    window.fill("New title", "潮水").await;
    window.press("Rename").await;
    window.no_longer_sees("New title").await;
    window.sees("潮水").await;
    window.press("Library").await;
    window.press("More for 潮水").await;
    window.press("Duplicate").await;
    window.sees("Made “潮水 (copy)”.").await;

    window.press("More for 潮水").await;
    window.press("Delete").await;
    window.sees("Deleted “潮水”.").await;
    assert!(!window.can_press("Open 潮水") && !window.can_press("Story"));
    window.press("Undo").await;
    window.sees("Restored “潮水”.").await;

    window.fill("Find a story", "quay COPY").await;
    assert!(!window.can_press("Open 潮水"));
    window.key(Key::DownArrow);
    window.key(Key::Delete);
    window.sees("Deleted “潮水 (copy)”.").await;
    window.press("Sort the stories").await;
    window.press("Longest").await;
    window.press("Recently deleted").await;
    window.press("Erase 潮水 (copy) for good").await;
    window.press("Erase for good").await;
    window.sees("Nothing has been deleted").await;
    let left = rig.library.all_stories().await.unwrap();
    assert_eq!(Vec::from_iter(left.iter().map(|it| it.id)), [quay]);
    let order = rig.library.habit::<StoryOrder>().await;
    assert_eq!(order.unwrap(), StoryOrder::Length);
}

#[tokio::test(flavor = "multi_thread")]
async fn recently_deleted_stays_open_when_a_preference_changes() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.with(|window| window.global::<Shelf>().invoke_show_deleted(true));
    for (scheme, is_dark) in [("dark", true), ("light", false)] {
        let set = rig.library.set_preference("scheme", Some(scheme));
        set.await.unwrap();
        window
            .until(move |window| (window.global::<Theme>().get_dark() == is_dark).then_some(()))
            .await;
    }
    assert!(window.with(|window| window.global::<Shelf>().get_deleted()));
}
