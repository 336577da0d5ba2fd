use footlight_screens::Proof;
use footlight_tests::{QUAY, Rig};
use i_slint_backend_testing::{ElementHandle, ElementRoot};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, Model};

use crate::window::Window;

const COMPOSER: &str = "Your action";

fn type_in(window: &Window, text: &str) {
    text.chars().for_each(|letter| window.key(letter));
}

/// Waits until these words of the text that has the keyboard are underlined, and no others.
async fn underlines(window: &Window, text: &str, words: &[&str]) {
    let place = |word: &&str| {
        text.find(word)
            .map(|at| (at as i32, (at + word.len()) as i32))
    };
    let wanted = Vec::from_iter(words.iter().map(|word| place(word).unwrap()));
    let found = move |window: &footlight_screens::MainWindow| {
        // Nothing is drawn here, so only a search brings what is conditional into being.
        window.root_element().query_descendants().find_all();
        let underlines = window.global::<Proof>().get_underlines();
        let places = underlines.iter().map(|it| (it.start, it.end));
        places.eq(wanted).then_some(())
    };
    window.until(found).await;
}

/// Clicks just inside the top left corner of a text.
async fn click(window: &Window, label: &'static str, button: PointerEventButton) {
    let click = move |window: &footlight_screens::MainWindow| {
        let mut labelled = ElementHandle::find_by_accessible_label(window, label);
        let corner = labelled
            .find(|it| it.accessible_value().is_some())?
            .absolute_position();
        let (window, position) = (
            window.window(),
            LogicalPosition::new(corner.x + 3.0, corner.y + 8.0),
        );
        window.dispatch_event(WindowEvent::PointerPressed { position, button });
        window.dispatch_event(WindowEvent::PointerReleased { position, button });
        Some(())
    };
    window.until(click).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_composer_is_checked_once_switched_on_and_mended_by_keyboard() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.sees("Fog lies on the quay.").await;
    window.until_idle().await;
    let text = "🙂 你好 I hand Odo teh zorble and the qwib ";
    type_in(&window, text);
    window.key(Key::F7);
    window.holds(COMPOSER, text).await;
    assert!(!rig.library.proof().is_loaded());

    window.press("Check spelling and grammar").await;
    underlines(&window, text, &["teh", "zorble", "qwib"]).await;
    window.key(Key::F7);
    window.press("Ignore").await;
    underlines(&window, text, &["teh", "zorble"]).await;
    window.key(Key::F7);
    window.sees("Add to dictionary").await;
    window.key(Key::UpArrow);
    window.key(Key::Return);
    underlines(&window, text, &["teh"]).await;
    assert_eq!(rig.library.proof().words().await.unwrap(), ["zorble"]);

    window.key(Key::F7);
    window.sees("Change to the").await;
    window.key(Key::Escape);
    window.no_longer_sees("Change to the").await;
    window.key(Key::F7);
    window.sees("Change to the").await;
    window.key(Key::Return);
    window
        .holds(COMPOSER, "🙂 你好 I hand Odo the zorble and the qwib ")
        .await;
    // The caret is back where it was.
    type_in(&window, "agian");
    window
        .holds(COMPOSER, "🙂 你好 I hand Odo the zorble and the qwib agian")
        .await;
    window.key(Key::F7);
    window.sees("Change to again").await;
    window.key(Key::Escape);

    rig.server.reply("He takes it.");
    window.key(Key::Return);
    window.sees("He takes it.").await;
    window.sees("the qwib agian").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_editor_knows_its_worlds_names_and_saves_a_suggestion() {
    let rig = Rig::new().await;
    rig.write(
        "home/worlds/fen/world.yaml",
        "name: Skerrow\nsummary: Skerow lies east of Skerrow.\n",
    );
    rig.write("home/worlds/fen/WORLD.md", "A fen.\n");
    rig.library.proof().switch(true).await.unwrap();
    let window = Window::open(&rig.reopen().await, None);
    window.press("Edit Skerrow").await;
    let text = "Skerow lies east of Skerrow.";
    window.holds("Summary", text).await;
    click(&window, "Summary", PointerEventButton::Left).await;
    underlines(&window, text, &["Skerow"]).await;
    click(&window, "Summary", PointerEventButton::Right).await;
    window.press("Change to Skerrow").await;
    window
        .holds("Summary", "Skerrow lies east of Skerrow.")
        .await;
    let file = rig.home().join("worlds/fen/world.yaml");
    let is_saved = move || {
        std::fs::read_to_string(file)
            .unwrap()
            .contains("Skerrow lies")
    };
    window.until(move |_| is_saved().then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn settings_keep_the_dictionary_and_the_dialect_without_loading_anything() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.press("Settings").await;
    window.press("Spelling and grammar").await;
    window.fill("A word to add or find", "two words").await;
    window.press("Add the word").await;
    window.sees("one word at a time").await;
    window.fill("A word to add or find", "zorble").await;
    window.press("Add the word").await;
    window.press("Remove zorble").await;
    window.sees("It is empty.").await;
    window.press("Canadian").await;
    window.press("Check as I type").await;
    let is_saved = |proof: Proof| proof.get_on() && proof.get_dialect() == 4;
    window
        .until(move |window| is_saved(window.global()).then_some(()))
        .await;
    let preferences = rig.library.proof().preferences().await.unwrap();
    assert_eq!(preferences.dialect().to_string(), "Canadian");
    assert!(!rig.library.proof().is_loaded());
}
