use std::fs;

use footlight_tests::{QUAY, Rig};
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};

use crate::window::Window;

const TEXT: &str = "Template text";

fn stored(rig: &Rig, file: &str) -> Option<String> {
    fs::read_to_string(rig.home().join("prompts").join(file)).ok()
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_survives_moving_about_and_reaches_the_open_story() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.until_idle().await;
    window.press("Prompts").await;
    window.sees("Each action of the player").await;

    window.fill(TEXT, "Fine.\n{% iff %}").await;
    window.sees("Line 2: ").await;
    assert!(!window.can_press("Save"));
    window.fill(TEXT, "{{ txet }}").await;
    window.sees("Did you mean \"text\"?").await;
    window.fill(TEXT, "{{ actor }} > {{ text }}").await;
    window.sees("‹actor› > ‹text›").await;

    window.press("host/note").await;
    window.fill(TEXT, "Unsaved too.").await;
    window.press("Library").await;
    window.press("Prompts").await;
    window.press("host/action").await;
    window.holds(TEXT, "{{ actor }} > {{ text }}").await;
    window.press("Save").await;
    window.sees("Saved in “My prompts”.").await;
    window.press("Use this set in this story").await;
    window.sees("Uses “My prompts”").await;

    window.press("Story").await;
    rig.server.reply("The door opens.");
    window.send("I knock.").await;
    window.sees("The door opens.").await;
    let request = rig.server.last_request();
    assert!(request.last().ends_with("Wren Calloway > I knock."));

    window.press("Prompts").await;
    window.sees("may give away its secrets").await;
    window.sees("‹actor› > ‹text›").await;
    window.press("Show the story’s values").await;
    window.sees("Wren Calloway > I knock.").await;
    window.press("host/note").await;
    window.press("Discard changes").await;
    window.press("Undo").await;
    window.holds(TEXT, "Unsaved too.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_changed_default_and_a_worlds_version_are_shown() {
    let rig = Rig::new().await;
    rig.write("home/prompts/old/host/action.liquid", "Mine.");
    rig.write("home/prompts/old/host/action.default", "An older default.");
    let world = rig.copy_quay();
    rig.write("world/prompts/host/note.liquid", "The world’s: {{ note }}");
    let story = rig.create(&world, &[]).await.unwrap();
    rig.library
        .prompts()
        .pick(story, Some("old"))
        .await
        .unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.press("Prompts").await;
    window.press("Changes").await;
    window.sees("An older default.").await;

    window.press("Take the new one").await;
    window.sees("Back to the default.").await;
    assert_eq!(stored(&rig, "old/host/action.liquid"), None);
    window.press("Undo").await;
    window.press("Keep mine").await;
    window.no_longer_sees("The default has changed").await;
    window.holds(TEXT, "Mine.").await;

    window.fill(TEXT, "Typed here.").await;
    rig.write("home/prompts/old/host/action.liquid", "Typed elsewhere.");
    window.press("Save").await;
    window.sees("was changed elsewhere").await;
    assert_eq!(
        stored(&rig, "old/host/action.liquid").unwrap(),
        "Typed elsewhere."
    );
    window.press("Save").await;
    window.sees("Saved in “old”.").await;
    assert_eq!(
        stored(&rig, "old/host/action.liquid").unwrap(),
        "Typed here."
    );

    window.fill("Find a template", "author's note").await;
    window.no_longer_sees("host/advance").await;
    window.press("host/note").await;
    window.press("Start from the world’s").await;
    window.holds(TEXT, "The world’s: {{ note }}").await;
    window.press("Variables").await;
    window.fill("Test value of note", "Rain.").await;
    window.press("Preview").await;
    window.sees("The world’s: Rain.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn sets_are_made_shared_deleted_and_restored() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    let name = async |action: &'static str, name: &str| {
        window.press(action).await;
        window.fill("Name of the set", name).await;
        window.key(Key::Return);
    };
    window.press("Prompts").await;
    window.press("Prompt sets").await;
    name("New set", "Terse").await;
    name("Duplicate Terse", "terse").await;
    window.sees("already answers to that name").await;
    window.press("Cancel").await;
    name("Rename Terse", "Curt").await;

    let file = rig.home().join("curt.json").display().to_string();
    window.press("Export Curt").await;
    window.fill("File", &file).await;
    window.press("Export").await;
    window.sees("Written to").await;
    window.press("Import a set").await;
    window.fill("File", &file).await;
    window.press("Import").await;
    window.sees("Imported “Curt (2)”.").await;

    window.press("Delete Curt").await;
    window.press("Restore Curt").await;
    window.press("Open Curt").await;
    window.fill(TEXT, "Short.").await;
    window.press("Save").await;
    window.sees("Saved in “Curt”.").await;
    assert_eq!(stored(&rig, "terse/host/action.liquid").unwrap(), "Short.");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_begins_with_the_set_that_was_chosen() {
    let rig = Rig::new().await;
    let prompts = rig.library.prompts();
    let set = prompts.create("Terse", None).await.unwrap();
    prompts
        .save(&set.id, "host/action", ">> {{ text }}")
        .await
        .unwrap();
    let window = Window::open(&rig.library, None);
    window.press("Start in The Salt Ledger").await;
    window.press("Terse").await;
    window.press("Low Cost").await;
    window.press("Begin").await;
    window.send("I knock.").await;
    window.sees("Reply 1.").await;
    assert!(rig.server.last_request().last().ends_with(">> I knock."));
}

#[tokio::test(flavor = "multi_thread")]
async fn unsaved_text_is_there_in_the_next_window_until_it_is_discarded() {
    let rig = Rig::new().await;
    let close = |window: Window| {
        window.with(|window| window.window().dispatch_event(WindowEvent::CloseRequested));
    };
    let window = Window::open(&rig.library, None);
    window.press("Prompts").await;
    window.press("host/note").await;
    window.fill(TEXT, "Unsaved.").await;
    close(window);

    let window = Window::open(&rig.reopen().await, None);
    window.press("Prompts").await;
    window.holds(TEXT, "Unsaved.").await;
    window.press("Discard changes").await;
    close(window);
    assert!(rig.library.prompts().drafts().unwrap().is_empty());
}
