//! A window as a player meets it. Slint has one event loop in a process, so all tests share it.

use std::cell::RefCell;
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use footlight_desktop::Opening;
use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use footlight_screens::MainWindow;
use i_slint_backend_testing::{ElementHandle, ElementRoot};
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, SharedString};

/// Only so that a failing test ends.
pub const PATIENCE: Duration = Duration::from_secs(120);

thread_local! {
    static WINDOWS: RefCell<Vec<MainWindow>> = RefCell::default();
}

/// Only the first call counts.
pub fn start_event_loop(choose_backend: impl FnOnce() + Send + 'static) {
    static STARTED: OnceLock<()> = OnceLock::new();
    STARTED.get_or_init(|| {
        let (ready, wait) = mpsc::channel();
        thread::spawn(move || {
            choose_backend();
            ready.send(()).unwrap();
            slint::run_event_loop_until_quit().unwrap();
        });
        wait.recv().unwrap();
    });
}

pub fn on_event_loop<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    start_event_loop(i_slint_backend_testing::init_integration_test_with_system_time);
    let (answer, wait) = mpsc::channel();
    slint::invoke_from_event_loop(move || answer.send(work()).unwrap()).unwrap();
    wait.recv_timeout(PATIENCE).unwrap()
}

pub struct Window(usize);

impl Window {
    pub fn open(library: &Library, story: Option<StoryId>) -> Self {
        Self::open_and(library, story, |_| {})
    }

    /// `first` comes before any answer from the engine.
    pub fn open_and(library: &Library, story: Option<StoryId>, first: fn(&MainWindow)) -> Self {
        let opening = story.map_or(Opening::Library, Opening::Story);
        Self::open_on(library, opening, first)
    }

    pub fn open_on(library: &Library, opening: Opening, first: fn(&MainWindow)) -> Self {
        let (library, runtime) = (library.clone(), tokio::runtime::Handle::current());
        Self(on_event_loop(move || {
            let window = footlight_desktop::open(library, runtime, opening).unwrap();
            // Tall, since only what is in view can be found.
            window.window().set_size(LogicalSize::new(1400.0, 2400.0));
            window.show().unwrap();
            first(&window);
            WINDOWS.with_borrow_mut(|windows| {
                windows.push(window);
                windows.len() - 1
            })
        }))
    }

    /// Tries until `attempt` gives something, and lists what is on screen if it never does.
    pub async fn until<T: Send + 'static>(
        &self,
        attempt: impl FnOnce(&MainWindow) -> Option<T> + Clone + Send + 'static,
    ) -> T {
        let trying = async {
            loop {
                if let Some(outcome) = self.with(attempt.clone()) {
                    return outcome;
                }
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        let outcome = tokio::time::timeout(PATIENCE, trying).await;
        outcome.unwrap_or_else(|_| {
            panic!("gave up waiting, with this on screen: {:#?}", self.labels())
        })
    }

    pub fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&MainWindow) -> T + Send + 'static,
    ) -> T {
        let index = self.0;
        on_event_loop(move || WINDOWS.with_borrow(|windows| work(&windows[index])))
    }

    pub fn labels(&self) -> Vec<String> {
        self.with(|window| labels(window).collect())
    }

    pub async fn sees(&self, part: &'static str) {
        self.until(move |window| labels(window).find(|label| label.contains(part)))
            .await;
    }

    pub async fn no_longer_sees(&self, part: &'static str) {
        self.until(move |window| {
            labels(window)
                .all(|label| !label.contains(part))
                .then_some(())
        })
        .await;
    }

    pub async fn top_of(&self, label: &'static str) -> f32 {
        self.until(move |window| {
            let found = ElementHandle::find_by_accessible_label(window, label).next();
            found.map(|element| element.absolute_position().y)
        })
        .await
    }

    pub fn can_press(&self, label: &'static str) -> bool {
        self.with(move |window| control(window, label).is_some())
    }

    /// Presses the last control with this label, once it is enabled.
    pub async fn press(&self, label: &'static str) {
        self.until(move |window| {
            control(window, label).map(|it| it.invoke_accessible_default_action())
        })
        .await;
    }

    pub async fn fill(&self, label: &'static str, text: &str) {
        let text = text.to_owned();
        self.until(move |window| control(window, label).map(|it| it.set_accessible_value(text)))
            .await;
    }

    pub async fn holds(&self, label: &'static str, text: &'static str) {
        self.until(move |window| {
            control(window, label)?
                .accessible_value()
                .filter(|value| value == text)
        })
        .await;
    }

    pub async fn send(&self, line: &str) {
        self.fill("Your action", line).await;
        self.press("Send").await;
    }

    pub async fn until_idle(&self) {
        self.until(|window| control(window, "Continue").map(drop))
            .await;
    }

    pub fn chord(&self, modifier: Key, key: impl Into<SharedString>) {
        self.keys([modifier.into(), key.into()]);
    }

    pub fn key(&self, key: impl Into<SharedString>) {
        self.keys([key.into()]);
    }

    /// Holds them all down, then lets go. It is one step, since all windows share the modifiers.
    pub fn keys<const N: usize>(&self, keys: [SharedString; N]) {
        self.with(move |window| {
            let dispatch = |event| window.window().dispatch_event(event);
            for text in keys.clone() {
                dispatch(WindowEvent::KeyPressed { text });
            }
            for text in keys.into_iter().rev() {
                dispatch(WindowEvent::KeyReleased { text });
            }
        });
    }

    /// Presses an entry of the menu in the story's header.
    pub async fn press_in_menu(&self, label: &'static str) {
        self.press("More for this story").await;
        self.press(label).await;
    }
}

pub fn labels(window: &MainWindow) -> impl Iterator<Item = String> {
    let elements = window.root_element().query_descendants().find_all();
    elements
        .into_iter()
        .filter_map(|element| element.accessible_label())
        .map(String::from)
}

fn control(window: &MainWindow, label: &str) -> Option<ElementHandle> {
    let labelled = ElementHandle::find_by_accessible_label(window, label);
    labelled
        .filter(|element| element.accessible_enabled() == Some(true))
        .last()
}
