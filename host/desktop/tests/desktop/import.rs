use footlight_desktop::Opening;
use footlight_tests::Rig;
use serde_json::json;

use crate::play::playing;
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_chat_becomes_a_story_and_its_warnings_are_shown() {
    let rig = Rig::new().await;
    let lines = [
        json!({"chat_metadata": {}, "user_name": "Wren", "character_name": "Orla"}),
        json!({"name": "Orla", "is_user": false, "mes": "Evening."}),
        json!({"name": "Wren", "is_user": true, "is_system": true, "mes": "An aside."}),
    ];
    let lines = lines.map(|line| line.to_string()).join("\n");
    let file = rig.write("the ferry.jsonl", lines + "\n{\"name\": \"Or");
    let window = Window::open(&rig.library, None);
    window.press("Import").await;
    let missing = rig.home().join("missing.jsonl");
    window
        .fill("File or folder", missing.to_str().unwrap())
        .await;
    window.press("Start the import").await;
    window.sees("missing.jsonl was not imported").await;

    window
        .fill("File or folder", &format!("\"{}\"", file.display()))
        .await;
    window.press("Start the import").await;
    window.sees("2 messages").await;
    window.sees("ine 4").await;
    window.press("Done").await;
    let title = &rig.library.stories().await.unwrap()[0].title;
    window.press(format!("Open {title}").leak()).await;
    window.sees("Evening.").await;
    window.sees("the model does not see this").await;
    let labels = window.labels();
    let speech = labels.iter().position(|label| label == "Evening.");
    assert_eq!(labels[speech.unwrap() - 1], "Orla");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lorebook_joins_the_open_story_at_once() {
    let rig = Rig::new().await;
    let entry =
        json!({"uid": 0, "comment": "The Bell", "key": ["bell"], "content": "It rings below."});
    let file = rig.write("book.json", json!({"entries": {"0": entry}}).to_string());
    let (window, _) = playing(&rig, &["/with lorebook"]).await;
    window.press("Lore").await;
    window.press_in_menu("Import into the story").await;
    window.fill("File or folder", file.to_str().unwrap()).await;
    window.press("Start the import").await;
    window.press("Done").await;
    window.sees("It rings below.").await;
    assert_eq!(rig.library.stories().await.unwrap().len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_world_is_checked_and_joins_the_library() {
    let rig = Rig::new().await;
    rig.write("ferry/WORLD.md", "A ferry.");
    let manifest = rig.write("ferry/world.yaml", "name: A Night Ferry\nsumary: S");
    let window = Window::open(&rig.library, None);
    window.press("Import").await;
    window
        .fill("File or folder", manifest.to_str().unwrap())
        .await;
    window.press("Start the import").await;
    window.sees("Did you mean \"summary\"?").await;

    rig.write(
        "ferry/world.yaml",
        "name: A Night Ferry\nsummary: Nine passengers.",
    );
    window.press("Start the import").await;
    window.sees("Added the world A Night Ferry").await;
    window.press("Done").await;
    assert!(rig.library.catalog().world("ferry").is_ok());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_plugin_goes_on_to_its_approval() {
    let rig = Rig::new().await;
    let package = rig.probe_package("tide", "");
    let window = Window::open(&rig.library, None);
    window.press("Import").await;
    window
        .fill("File or folder", package.to_str().unwrap())
        .await;
    window.press("Start the import").await;
    window.sees("Allow").await;
    assert!(!rig.home().join("plugins/tide").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_card_is_played_in_one_click_and_is_copied_only_on_purpose() {
    let rig = Rig::new().await;
    let card = json!({"name": "Orla", "description": "Rows.", "first_mes": "Mind the step."});
    let file = rig.write("orla.json", card.to_string());
    rig.library.import(&file, None).await.unwrap();
    let window = Window::open(&rig.library, None);
    window.press("Import").await;
    window.fill("File or folder", file.to_str().unwrap()).await;
    window.press("Start the import").await;
    window.sees("already here").await;
    window.press("Import a copy").await;
    window.sees("into the vault").await;
    window.press("Play with Orla").await;
    window.sees("Mind the step.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn files_that_the_window_is_opened_with_are_imported_at_once() {
    let rig = Rig::new().await;
    let card = json!({"name": "Orla", "description": "Rows.", "first_mes": "Mind the step."});
    let files = vec![
        rig.write("orla.json", card.to_string()),
        rig.write("torn.footlight", ""),
    ];
    let window = Window::open_on(&rig.library, Opening::Files(files), |_| {});
    window.sees("torn.footlight was not imported").await;
    window.press("Play with Orla").await;
    window.sees("Mind the step.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_folder_is_reported_with_what_failed() {
    let rig = Rig::new().await;
    rig.write("box/empty.png", "");
    let book = rig.write("box/Customs.json", r#"{"entries": {}}"#);
    let window = Window::open(&rig.library, None);
    window.press("Import").await;
    let folder = book.parent().unwrap().to_str().unwrap();
    window.fill("File or folder", folder).await;
    window.press("Start the import").await;
    window.sees("Imported 1 lorebook.").await;
    window.sees("empty.png was not imported").await;
    window.press("Show in vault").await;
    window.sees("Customs").await;
}
