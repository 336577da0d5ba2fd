use std::fs;

use footlight_tests::Rig;
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};

use crate::window::Window;

const CAST: &str = "home/worlds/fen/characters/characters.yaml";

/// A library with the world The Fen, open in the editor.
async fn editing_the_fen(rig: &Rig) -> Window {
    rig.write(
        "home/worlds/fen/world.yaml",
        "name: The Fen\nsummary: Wet.\n",
    );
    rig.write("home/worlds/fen/WORLD.md", "A fen.\n");
    rig.write(CAST, "# The cast.\n- name: Odo\n- name: Ilse\n");
    let window = Window::open(&rig.reopen().await, None);
    window.press("Edit The Fen").await;
    window.holds("Summary", "Wet.").await;
    window
}

fn read(rig: &Rig, file: &str) -> String {
    fs::read_to_string(rig.home().join("worlds/fen").join(file)).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_world_is_made_exported_and_playtested() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.press("New world").await;
    window.fill("Name of the new world", "Night Ferry").await;
    window.press("Create").await;
    window
        .fill("Summary", "Nine passengers: \"eight\" tickets.")
        .await;
    window.press("Cast").await;
    window.press("Add character").await;
    window.holds("Name", "New character").await;
    window.fill("Name", "The Ninth").await;
    window.press("Playable").await;
    window.press("Export").await;
    window.sees("night-ferry.zip").await;
    window.press("Playtest").await;
    window.sees("How do you want to play?").await;
    window.sees("Nine passengers: \"eight\" tickets.").await;
    window.sees("The Ninth").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn typing_outlives_a_change_of_section_or_screen_and_the_window() {
    let rig = Rig::new().await;
    let window = editing_the_fen(&rig).await;
    window.fill("Summary", "  off").await;
    window.press("Setting").await;
    window.fill("For the narrator only", "It is rising.").await;
    window.press("Library").await;
    window.press("World editor").await;
    window.holds("For the narrator only", "It is rising.").await;
    window.press("About").await;
    window.holds("Summary", "  off").await;

    window.fill("Name", "沼").await;
    window.with(|window| window.window().dispatch_event(WindowEvent::CloseRequested));
    window
        .until(|window| (!window.window().is_visible()).then_some(()))
        .await;
    assert_eq!(read(&rig, "world.yaml"), "name: 沼\nsummary: '  off'\n");
    assert!(read(&rig, "WORLD.md").contains("<!-- narrator-only -->\nIt is rising.\n"));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_keyboard_moves_through_lists_and_undoes_a_deletion() {
    let rig = Rig::new().await;
    let window = editing_the_fen(&rig).await;
    (0..3).for_each(|_| window.key(Key::DownArrow));
    window.holds("Name", "Odo").await;
    for key in [Key::Tab, Key::Tab, Key::End] {
        window.key(key);
    }
    window.press("Delete Ilse").await;
    window.sees("Deleted Ilse.").await;
    window.holds("Name", "Odo").await;
    window.chord(Key::Control, "z");
    window.holds("Name", "Ilse").await;
    window.press("Close this world").await;
    window.sees("Make a world").await;
    assert_eq!(
        read(&rig, "characters/characters.yaml"),
        "# The cast.\n- name: Odo\n- name: Ilse\n"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_broken_world_is_mended_from_the_library() {
    let rig = Rig::new().await;
    rig.write(
        "home/worlds/fen/world.yaml",
        "nmae: The Fen\nsummary: Wet.\n",
    );
    rig.write("home/worlds/fen/WORLD.md", "A fen.\n");
    let window = Window::open(&rig.reopen().await, None);
    window.press("Mend it in the editor").await;
    window.press("Playtest").await;
    window.sees("Did you mean \"name\"?").await;
    window.press("Go to world.yaml, line 1").await;
    window
        .fill("Text of world.yaml", "name: The Fen\nsummary: Wet.\n")
        .await;
    window.press("Problems").await;
    window.sees("Nothing is wrong").await;
    window.press("Library").await;
    window.sees("Start in The Fen").await;
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_world_that_cannot_be_saved_stays_open_until_the_author_insists() {
    let rig = Rig::new().await;
    let window = editing_the_fen(&rig).await;
    std::os::unix::fs::symlink("nowhere", rig.home().join("worlds/fen/data")).unwrap();
    window.press("Places").await;
    window.press("Add the first place").await;
    window.press("Close this world").await;
    window.sees("Close again to give up your edits.").await;
    window.holds("Name", "New place").await;
    window.press("Close this world").await;
    window.sees("Make a world").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shipped_world_is_edited_as_a_copy() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.press("Edit The Salt Ledger").await;
    window.press("Make a copy").await;
    window.holds("Name", "The Salt Ledger (copy)").await;
    window.press("Library").await;
    window.sees("Start in The Salt Ledger (copy)").await;
    assert!(window.can_press("Start in The Salt Ledger"));
}
