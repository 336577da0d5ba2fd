//! Nothing here presses a control by its label: the window is given only keys.

use footlight_engine::Environment;
use footlight_engine::models::{STORY_ROLE, User};
use footlight_screens::{Layout, MainWindow, Play, Screen, Shell, Theme};
use footlight_tests::{Answer, QUAY, Rig};
use i_slint_core::accessibility::AccessibleStringProperty;
use i_slint_core::item_tree::ParentItemTraversalMode;
use i_slint_core::window::WindowInner;
use serde_json::json;
use slint::platform::Key;
use slint::{ComponentHandle, LogicalSize};

use crate::play::{played, playing};
use crate::window::Window;

/// The label of the control that has the focus, if that is in view.
fn focus(window: &MainWindow) -> Option<String> {
    let inner = WindowInner::from_pub(window.window());
    let item = inner.focus_item.borrow().upgrade();
    let holders = std::iter::successors(item.filter(|item| item.is_visible()), |item| {
        item.parent_item(ParentItemTraversalMode::StopAtPopups)
    });
    let mut labels = holders
        .filter(|item| item.is_accessible())
        .filter_map(|item| item.accessible_string_property(AccessibleStringProperty::Label));
    labels.next().map(String::from)
}

impl Window {
    async fn focuses(&self, label: &'static str) {
        self.until(move |window| focus(window).filter(|it| it == label))
            .await;
    }

    /// Goes round with this key. Every control on the way must come into view.
    fn reach(&self, label: &str, key: Key) {
        let mut passed = Vec::new();
        while self.with(focus).as_deref() != Some(label) {
            self.key(key);
            let here = self.with(focus);
            assert!(here.is_some(), "the focus is out of view after {passed:?}");
            passed.extend(here);
            assert!(passed.len() < 150, "no {label} among {passed:?}");
        }
    }

    fn enter(&self, label: &str, key: Key) {
        self.reach(label, key);
        self.key(Key::Return);
    }

    fn write(&self, text: &str) {
        text.chars().for_each(|letter| self.key(letter));
    }

    async fn ask_palette(&self, words: &str, offer: &'static str) {
        self.keys([Key::Control.into(), Key::Shift.into(), "P".into()]);
        self.focuses("Find a command").await;
        self.write(words);
        self.sees(offer).await;
        self.key(Key::Return);
    }

    fn screen(&self) -> Screen {
        self.with(|window| window.global::<Shell>().get_screen())
    }
}

/// The scripted server tells the narrator's calls from the others by their model.
async fn keep_bookkeeping_apart(rig: &Rig) {
    let change = rig.library.models().change(|settings| {
        let mut aside = settings.profiles["scripted"].clone();
        aside.profile.model = Some("aside".into());
        settings.profiles.insert("aside".into(), aside);
        settings.bind(User::Role(STORY_ROLE.into()), Some("aside"));
        settings.bind(User::Plugin("narrator".parse().unwrap()), Some("scripted"));
        Ok(())
    });
    change.await.unwrap();
    rig.server.answer_asides_with(|request| {
        let later = request.raw.contains("Odo waits.");
        let actions = ["I go.", if later { "I nod." } else { "I stay." }, "I sit."];
        let answer = match request.raw.contains("recap") {
            true => json!({"recap": "Fog.", "choice": "Well?", "actions": actions}),
            false => json!({}),
        };
        Some(Answer::whole(&answer.to_string()))
    });
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_is_started_and_played_from_the_first_run_without_the_mouse() {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    let window = Window::open(&rig.library, None);
    // Small, so that Tab has to scroll.
    window.with(|window| window.window().set_size(LogicalSize::new(1000.0, 780.0)));
    window.sees("An API key").await;
    window.enter("An API key", Key::Tab);
    window.reach("Address", Key::Tab);
    window.write(&rig.server.url);
    window.key(Key::Return);
    window.sees("scripted").await;
    window.enter("scripted", Key::Tab);
    window.enter("Test and use", Key::Tab);
    window.sees("Pick a world").await;
    keep_bookkeeping_apart(&rig).await;
    window.enter("Pick a world", Key::Tab);
    window.sees("Start in The Salt Ledger").await;
    window.enter("Start in The Salt Ledger", Key::Tab);
    window.sees("lore entries").await;
    window.enter("Low Cost", Key::Tab);
    window.enter("Action Suggestions", Key::Tab);
    window.chord(Key::Control, Key::Return);
    window.focuses("Your action").await;
    window.until_idle().await;
    let story = rig.library.stories().await.unwrap()[0].id;

    rig.server.reply("The door sticks.");
    window.write("I push.\n");
    window.sees("The door sticks.").await;
    window.sees("I stay.").await;
    window.until_idle().await;
    window.chord(Key::Alt, "2");
    window.holds("Your action", "I stay.").await;
    rig.server.reply("Odo waits.");
    window.key(Key::Return);
    window.sees("Odo waits.").await;
    window.sees("I nod.").await;
    window.until_idle().await;

    // The button that is pressed goes away, and the keys go on working.
    rig.server.reply("Odo shrugs.");
    window.enter("Retry", Key::Backtab);
    window.sees("2 / 2").await;
    window.until_idle().await;
    window.chord(Key::Control, "e");
    window.focuses("The story’s entries").await;
    window.key("e");
    window.focuses("Edited text").await;
    window.write(" Twice.");
    window.chord(Key::Control, Key::Return);
    window.no_longer_sees("Edited text").await;
    window.until_idle().await;
    assert_eq!(played(&rig, story).await[3], "Odo shrugs. Twice.");
    window.focuses("Your action").await;
    window.chord(Key::Alt, Key::UpArrow);
    window.no_longer_sees("Twice.").await;
    window.until_idle().await;

    window.enter("Kind of input", Key::Tab);
    window.key(Key::DownArrow);
    window.key(Key::Return);
    window.holds("Kind of input", "Say").await;
    window.focuses("Your action").await;

    window.reach("World", Key::F6);
    window.enter("You", Key::Tab);
    window.reach("Author’s note", Key::Tab);
    window.write("Rain.");
    window.enter("Save changes", Key::Tab);
    window.sees("Saved").await;
    window.until_idle().await;
    window.reach("Your action", Key::F6);
    rig.server.reply("It pours.");
    window.write("Well?\n");
    window.sees("It pours.").await;
    assert!(rig.server.last_request().raw.contains("Rain."));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dialog_holds_the_focus_and_the_shortcuts_and_gives_them_back() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &[]).await;
    window.until_idle().await;
    window.reach("Search the story", Key::F6);
    window.enter("More for this story", Key::Tab);
    window.sees("Export the story").await;
    window.key(Key::Escape);
    window.no_longer_sees("Export the story").await;
    window.focuses("More for this story").await;

    window.key(Key::F1);
    window.sees("Next part of the window").await;
    for key in [Key::Tab, Key::Tab, Key::Backtab, Key::Backtab, Key::F6] {
        window.key(key);
        assert_eq!(window.with(focus).as_deref(), Some("Close"));
    }
    window.chord(Key::Control, "l");
    assert_eq!(window.screen(), Screen::Play);
    window.key(Key::Escape);
    window.focuses("More for this story").await;

    // A key that finds the focus gone is not lost.
    window.with(|window| {
        WindowInner::from_pub(window.window())
            .focus_item
            .take()
            .upgrade()
            .is_some()
    });
    window.key(Key::F1);
    window.sees("Next part of the window").await;
    window.key(Key::Escape);
    window.chord(Key::Control, "l");
    assert_eq!(window.screen(), Screen::Library);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_palette_finds_commands_stories_pages_themes_and_slash_commands() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &["/with dice"]).await.unwrap();
    rig.library
        .rename_story(story, "Fog at noon")
        .await
        .unwrap();
    let window = Window::open(&rig.library, None);
    window.sees("Open Fog at noon").await;
    window.ask_palette("bckps", "Backups").await;
    window.sees("Backups of your library").await;
    window.ask_palette("noon fog", "Fog at noon").await;
    window.until_idle().await;

    // What is blocked stays listed, and does nothing.
    window.ask_palette("redo", "Redo").await;
    window.holds("Find a command", "redo").await;
    window.key(Key::Escape);
    window.focuses("Your action").await;
    window.write("1d6");
    window.ask_palette("/rol", "/roll").await;
    window.holds("Your action", "/roll 1d6").await;
    window.focuses("Your action").await;
    window.ask_palette("hearth", "Hearth").await;
    window
        .until(|window| window.global::<Theme>().get_dark().then_some(()))
        .await;
    window.ask_palette("hide pan", "Hide the panel").await;
    window.sees("Show the panel").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_next_window_has_the_size_and_the_panel_of_the_last() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    window.until_idle().await;
    window.enter("Plugins", Key::Tab);
    window.reach("Width of the panel", Key::Tab);
    window.key(Key::LeftArrow);
    window.chord(Key::Control, "b");
    window.sees("Show the panel").await;

    let (library, runtime) = (rig.library.clone(), tokio::runtime::Handle::current());
    let reopened = window.until(move |_| {
        let opening = footlight_desktop::Opening::Story(story);
        let next = footlight_desktop::open(library, runtime, opening).unwrap();
        let (layout, play) = (next.global::<Layout>(), next.global::<Play>());
        let kept = (
            next.window().size().width,
            layout.get_panel_width(),
            play.get_tab(),
        );
        (!play.get_panel_open()).then_some(kept)
    });
    assert_eq!(reopened.await, (1400, 350.0, "plugins".into()));
}
