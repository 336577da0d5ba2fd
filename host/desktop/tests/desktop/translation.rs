use footlight_screens::Play;
use footlight_tests::{Gate, Rig};
use i_slint_backend_testing::ElementHandle;
use slint::{ComponentHandle, LogicalSize};

use crate::play::{played, playing};
use crate::window::{Window, labels};

const ON: [&str; 2] = ["/with translator", "/set translator.language=French"];

#[tokio::test(flavor = "multi_thread")]
async fn originals_are_one_press_away() {
    let rig = Rig::new().await;
    rig.server.translate();
    let (window, story) = playing(&rig, &ON).await;
    window.sees("«Fog lies on the quay.»").await;
    window.sees("«World»").await;
    rig.server.reply("The door opens.");
    window.send("Je frappe.").await;
    window.sees("«The door opens.»").await;
    assert_eq!(
        played(&rig, story).await,
        ["«Je frappe.»", "The door opens."]
    );

    window.press("Show original").await;
    window.no_longer_sees("«The door opens.»").await;
    window.sees("«Fog lies on the quay.»").await;
    window.press("Show translation").await;
    window.sees("«The door opens.»").await;
    window.no_longer_sees("«Je frappe.»").await;
    window.press("Show what the narrator read").await;
    window.sees("«Je frappe.»").await;
    window.press("Show what you typed").await;

    window.press_in_menu("Show all originals").await;
    window.no_longer_sees("«").await;
    window.press_in_menu("Show all translations").await;
    window.sees("«The Quay»").await;

    window.press("Action at position 1").await;
    window.press("Edit the entry").await;
    window.holds("Edited text", "Je frappe.").await;
    window.fill("Edited text", "Je sonne.").await;
    window.press("Save the edit").await;
    window.no_longer_sees("Edited text").await;
    assert_eq!(played(&rig, story).await[0], "«Je sonne.»");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_world_is_translated_before_its_story_begins_once_that_is_asked() {
    let rig = Rig::new().await;
    rig.server.translate();
    let window = Window::open(&rig.library, None);
    window.press("Start a story").await;
    window.sees("Translator settings").await;
    assert!(!window.can_press("Show translation"));
    window.press("Translator").await;
    window.press("Show translation").await;
    window.sees("needs your language").await;
    window.press("Translator settings").await;
    window.fill("Your language", "French").await;
    window.no_longer_sees("needs your language").await;
    assert!(rig.server.requests().is_empty());

    for _ in 0..2 {
        window.press("Show translation").await;
        window.sees("«").await;
        window.press("Show original").await;
        window.no_longer_sees("«").await;
    }
    assert_eq!(rig.server.requests().len(), 1);
    assert!(rig.library.stories().await.unwrap().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_setting_is_translated_once_it_is_opened_and_its_secrets_never() {
    let rig = Rig::new().await;
    rig.server.translate();
    let world = rig.copy_quay();
    let setting = "## Weather\nIt is autumn.\n\n\
        <!-- narrator-only -->\nThe bell is gold.\n<!-- /narrator-only -->\n";
    rig.write("world/WORLD.md", setting);
    let setup = [ON[0], ON[1], "/set translator.guidance=Call me tu."];
    let story = rig.create(&world, &setup).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    let was_sent = |words: &str| {
        rig.server
            .requests()
            .iter()
            .any(|it| it.raw.contains(words))
    };
    window.sees("«World»").await;
    assert!(was_sent("Call me tu.") && !was_sent("autumn"));

    window.press("You").await;
    window.press("About this world").await;
    window.sees("«Weather»").await;
    window.sees("«It is autumn.»").await;
    assert!(!was_sent("is gold"));
    window.press_in_menu("Show all originals").await;
    window.no_longer_sees("«").await;
    window.sees("It is autumn.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn reading_back_translates_that_page_and_keeps_the_readers_place() {
    let rig = Rig::new().await;
    let messages = Vec::from_iter((1..=400).map(|at| (false, format!("Line {at}."))));
    let setup = [ON[0], ON[1], "/set translator.panels=false"];
    let story = rig.import_chat(&messages, &setup).await;
    // The first call holds up all others, and each translation is a paragraph longer than its text.
    let gate = Gate::default();
    rig.server
        .translate_after(gate.clone(), |text| format!("«{text}»\n\nEncore."));
    let window = Window::open(&rig.library, Some(story));
    window.with(|window| window.window().set_size(LogicalSize::new(1400.0, 560.0)));
    window.sees("Line 400.").await;
    gate.reached().await;
    window.send("/find Line 200.").await;
    window.press("Line 200.").await;
    window.sees("Line 201.").await;
    window
        .until(|window| {
            // Looking makes the rows, as drawing would.
            labels(window).count();
            (!window.global::<Play>().get_landing()).then_some(())
        })
        .await;
    let before = window.top_of("Line 200.").await;

    gate.open();
    let label = "«Line 200.»";
    window.sees(label).await;
    window
        .until(move |window| {
            let row = ElementHandle::find_by_accessible_label(window, label).next()?;
            ((row.absolute_position().y - before).abs() < 1.0).then_some(())
        })
        .await;
    let translated = rig.server.translated();
    assert!(translated.contains(&"Line 199.".to_owned()));
    assert!(!translated.contains(&"Line 300.".to_owned()) && translated.len() < 100);
}
