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
    window.fill("File", missing.to_str().unwrap()).await;
    window.press("Import the file").await;
    window.sees("missing.jsonl was not imported").await;

    window
        .fill("File", &format!("\"{}\"", file.display()))
        .await;
    window.press("Import the file").await;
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
    window.press("Import a lorebook").await;
    window.fill("File", file.to_str().unwrap()).await;
    window.press("Import the file").await;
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
    window.fill("File", manifest.to_str().unwrap()).await;
    window.press("Import the file").await;
    window.sees("Did you mean \"summary\"?").await;

    rig.write(
        "ferry/world.yaml",
        "name: A Night Ferry\nsummary: Nine passengers.",
    );
    window.press("Import the file").await;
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
    window.fill("File", package.to_str().unwrap()).await;
    window.press("Import the file").await;
    window.sees("Allow").await;
    assert!(!rig.home().join("plugins/tide").exists());
}
