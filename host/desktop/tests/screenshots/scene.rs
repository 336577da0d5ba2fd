//! A scene, and the steps that lead to it.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use footlight_engine::content::Phrasebook;
use footlight_screens::MainWindow;
use footlight_tests::{Answer, Gate, Rig};
use i_slint_backend_testing::{ElementHandle, ElementRoot};
use serde::Deserialize;
use serde_json::json;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, SharedString};
use tokio::sync::OnceCell;

use crate::ROOT;
use crate::camera::Camera;
use crate::fill::Fill;
use crate::laptop::Laptop;
use crate::window::Window;

const PATIENCE: Duration = Duration::from_secs(6);
/// However slowly the window draws, it is looked at this often before giving up.
const LEAST_LOOKS: u32 = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    #[serde(default = "with_stories")]
    pub fills: Vec<Fill>,
    /// The scene whose steps come first.
    from: Option<String>,
    steps: Vec<Step>,
    /// What puts things back, where Esc does not.
    #[serde(default)]
    after: Vec<Step>,
}

fn with_stories() -> Vec<Fill> {
    vec![Fill::Typical, Fill::Overfull]
}

/// Labels are accessible labels, in English. One `*` stands for any text.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Step {
    Press(String),
    /// Presses a control that is there only at some sizes, or in some states.
    PressAny(String),
    Fill(String, String),
    FillAny(String, String),
    See(String),
    /// Such as `Ctrl+Shift+P`.
    Keys(String),
    /// Turns the wheel over an element, by so many pixels downwards.
    Scroll(String, f32),
    /// The model's next reply.
    Reply(String),
    /// The start of a reply that never ends.
    Stall(String),
    /// The server's next error.
    Refuse(String),
    /// A paired computer plays a turn, and starts so many stories.
    Laptop(usize),
}

pub struct Walker<'a> {
    window: &'a Window,
    camera: &'a Camera<'a>,
    rig: &'a Rig,
    scenes: &'a [Scene],
    phrasebooks: Vec<Phrasebook>,
    laptop: OnceCell<Laptop>,
}

impl<'a> Walker<'a> {
    pub fn new(window: &'a Window, camera: &'a Camera, rig: &'a Rig, scenes: &'a [Scene]) -> Self {
        let folders = fs::read_dir(Path::new(ROOT).join("plugins")).unwrap();
        let folders = folders.map(|folder| folder.unwrap().path());
        let catalogues = folders
            .chain([ROOT.into(), Path::new(ROOT).join("packs")])
            .filter_map(|folder| fs::read_to_string(folder.join("translations/zh-CN.po")).ok());
        let read = |catalogue: String| {
            // A phrasebook does not take every plural form, and no step names one.
            let entries = catalogue.split_inclusive("\n\n");
            let singular = String::from_iter(entries.filter(|it| !it.contains("msgid_plural")));
            [None, Some("engine"), Some("title")]
                .map(|context| Phrasebook::read(singular.as_bytes(), context).unwrap())
        };
        Self {
            window,
            camera,
            rig,
            scenes,
            phrasebooks: catalogues.flat_map(read).collect(),
            laptop: OnceCell::new(),
        }
    }

    pub async fn reach(&self, scene: &Scene) -> Result<(), String> {
        let earlier = |scene: &&Scene| {
            let name = scene.from.as_ref()?;
            let found = self.scenes.iter().find(|scene| scene.name == *name);
            Some(found.unwrap_or_else(|| panic!("there is no scene called {name}")))
        };
        let way = Vec::from_iter(std::iter::successors(Some(scene), earlier));
        for step in way.iter().rev().flat_map(|scene| &scene.steps) {
            self.take(step).await?;
        }
        self.camera.settle().await;
        Ok(())
    }

    pub async fn leave(&self, scene: &Scene) -> Result<(), String> {
        (0..2).for_each(|_| self.window.key(Key::Escape));
        for step in &scene.after {
            self.take(step).await?;
        }
        Ok(())
    }

    async fn take(&self, step: &Step) -> Result<(), String> {
        let server = &self.rig.server;
        let press = |_: &MainWindow, it: &ElementHandle| it.invoke_accessible_default_action();
        match step {
            Step::Press(label) => self.wait_for(label, is_enabled, press).await?,
            Step::PressAny(label) => {
                self.camera.settle().await;
                self.act_on(label, is_enabled, press);
            }
            Step::Fill(label, text) => self.wait_for(label, is_enabled, fill(text)).await?,
            Step::FillAny(label, text) => {
                self.camera.settle().await;
                self.act_on(label, is_enabled, fill(text));
            }
            Step::See(label) => self.wait_for(label, |_| true, |_, _| ()).await?,
            Step::Keys(chord) => {
                self.camera.settle().await;
                self.strike(chord);
            }
            &Step::Scroll(ref label, down) => {
                let scroll = move |window: &MainWindow, it: &ElementHandle| {
                    it.scroll(0.0, -down);
                    window.window().dispatch_event(WindowEvent::PointerExited);
                };
                self.wait_for(label, |_| true, scroll).await?;
            }
            Step::Reply(text) => server.answer(Answer::whole(text)),
            Step::Stall(text) => server.answer(Answer::whole(text).wait(&Gate::default())),
            &Step::Laptop(stories) => {
                let paired = || Laptop::pair_with(&self.rig.library);
                self.laptop.get_or_init(paired).await.play(stories).await;
            }
            Step::Refuse(message) => {
                server.answer(Answer::status(400, json!({"error": {"message": message}})));
            }
        }
        Ok(())
    }

    async fn wait_for(
        &self,
        label: &str,
        will_do: fn(&ElementHandle) -> bool,
        act: impl FnOnce(&MainWindow, &ElementHandle) + Clone + Send + 'static,
    ) -> Result<(), String> {
        let (started, mut looks) = (Instant::now(), 0);
        while !self.act_on(label, will_do, act.clone()) {
            looks += 1;
            if looks >= LEAST_LOOKS && started.elapsed() > PATIENCE {
                let start =
                    |label: &String| String::from_iter(label.replace('\n', " ").chars().take(32));
                let mut seen = Vec::from_iter(self.window.labels().iter().map(start));
                seen.retain(|label| !label.is_empty());
                seen.dedup();
                return Err(format!("no “{label}” among {}", seen.join(" | ")));
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    }

    /// Acts on the last element with this label, in any language, and returns whether there was one.
    fn act_on(
        &self,
        label: &str,
        will_do: fn(&ElementHandle) -> bool,
        act: impl FnOnce(&MainWindow, &ElementHandle) + Send + 'static,
    ) -> bool {
        let translations = self.phrasebooks.iter().filter_map(|it| it.look_up(label));
        let patterns = Vec::from_iter(translations.chain([label.to_owned()]));
        self.window.with(move |window| {
            let fits = |label: SharedString| patterns.iter().any(|it| matches(it, &label));
            let elements = window.root_element().query_descendants().find_all();
            let is_it =
                |it: &&ElementHandle| it.accessible_label().is_some_and(fits) && will_do(it);
            let found = elements.iter().rfind(is_it);
            found.map(|element| act(window, element)).is_some()
        })
    }

    fn strike(&self, chord: &str) {
        let keys = Vec::from_iter(chord.split('+').map(|name| match name {
            "Ctrl" => Key::Control.into(),
            "Shift" => Key::Shift.into(),
            "Enter" => Key::Return.into(),
            "Esc" => Key::Escape.into(),
            "Up" => Key::UpArrow.into(),
            "Down" => Key::DownArrow.into(),
            "Right" => Key::RightArrow.into(),
            "End" => Key::End.into(),
            "Delete" => Key::Delete.into(),
            "F1" => Key::F1.into(),
            "F2" => Key::F2.into(),
            "F7" => Key::F7.into(),
            letter => SharedString::from(letter.to_lowercase()),
        }));
        self.window.with(move |window| {
            let dispatch = |event| window.window().dispatch_event(event);
            for text in keys.clone() {
                dispatch(WindowEvent::KeyPressed { text });
            }
            for text in keys.into_iter().rev() {
                dispatch(WindowEvent::KeyReleased { text });
            }
        });
    }
}

fn fill(text: &str) -> impl FnOnce(&MainWindow, &ElementHandle) + Clone + use<> {
    let text = text.to_owned();
    move |_, element| element.set_accessible_value(text)
}

fn is_enabled(element: &ElementHandle) -> bool {
    let is_enabled = element.accessible_enabled();
    is_enabled.or(element.accessible_item_selectable()) == Some(true)
}

fn matches(pattern: &str, label: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => (label.strip_prefix(start)).is_some_and(|rest| rest.ends_with(end)),
        None => label == pattern,
    }
}
