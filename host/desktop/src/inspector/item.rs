//! A row of the inspector, with what is shown beside it when it is chosen.

use footlight_engine::domain::PluginId;
use footlight_engine::domain::text::on_one_line;
use footlight_screens::{InspectorRow, InspectorTone};
use slint::SharedString;

use crate::language;

/// Characters of a text that a row quotes, and bytes of it that are laid out at once.
const QUOTED: usize = 120;
const PAGE: usize = 6_000;

#[derive(Default)]
pub struct Item {
    pub row: InspectorRow,
    /// The host's words, and then those that were recorded.
    pub about: String,
    pub text: String,
    pub action: Option<Action>,
    /// Whether its tab opens on it.
    pub is_start: bool,
}

#[derive(Clone)]
pub enum Action {
    /// Of this model call, counting through the turn and its jobs.
    ShowRequest(usize),
    Retry(String),
}

impl Item {
    pub fn new(title: &str, note: &str) -> Self {
        let mut item = Self::default();
        (item.row.title, item.row.note) = (one_line(title), one_line(note));
        item
    }

    pub fn heading(mut self) -> Self {
        self.row.heading = true;
        self
    }

    pub fn figure(mut self, figure: impl Into<SharedString>) -> Self {
        self.row.figure = figure.into();
        self
    }

    pub fn tone(mut self, tone: InspectorTone) -> Self {
        self.row.tone = tone;
        self
    }

    pub fn bar(mut self, start: u64, length: u64, whole: u64) -> Self {
        let share = |part: u64| (part as f32 / whole.max(1) as f32).min(1.0);
        (self.row.start, self.row.length) = (share(start), share(length.max(1)));
        self
    }

    /// Adds a line, unless it is empty.
    pub fn about(mut self, line: impl AsRef<str>) -> Self {
        let parts = [self.about.as_str(), line.as_ref()];
        self.about = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("\n");
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { text, ..self }
    }

    pub fn action(self, action: Option<Action>) -> Self {
        Self { action, ..self }
    }
}

pub fn one_line(text: &str) -> SharedString {
    let mut letters = on_one_line(text);
    let start = String::from_iter(letters.by_ref().take(QUOTED));
    (start + letters.next().map_or("", |_| "…")).into()
}

/// A plugin's name in the window's language. The host's own work has the app's.
pub fn author(plugin: Option<&PluginId>, name: &str) -> SharedString {
    plugin.map_or("Footlight".into(), |id| {
        language::of_plugin(id.as_str(), name)
    })
}

/// At least one. A page ends with a line where it can.
pub fn pages(mut text: &str) -> Vec<&str> {
    let mut pages = Vec::new();
    while text.len() > PAGE {
        let most = text.floor_char_boundary(PAGE);
        let line = text[..most].rfind('\n').filter(|end| *end > PAGE / 2);
        let (page, rest) = text.split_at(line.map_or(most, |end| end + 1));
        pages.push(page);
        text = rest;
    }
    pages.push(text);
    pages
}
