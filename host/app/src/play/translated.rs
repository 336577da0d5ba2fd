//! Translations as they land, and the originals on request.

use std::io;

use footlight_engine::domain::Entry;
use footlight_engine::{Command, Event, OnScreen, Panels, Snapshot, Surface, Translations};

use super::{Player, panels};

pub fn heading(entry: &Entry) -> String {
    format!("── Translation of entry {} ──", entry.position)
}

/// A reply in its translation, unless it read that way before.
fn landed(entry: &Entry, before: &str, now: &Translations) -> Option<Entry> {
    let translated = now.entry(entry).filter(|_| entry.reply().is_some())?;
    let text = translated.text();
    (text != before && text != entry.text()).then_some(translated)
}

/// For a reply that has just been written, and whose words were all translated before.
pub fn known_already(story: &Snapshot) -> Option<Entry> {
    let last = story.entries.last()?;
    let is_whole = story.translations.has_all_of(last);
    landed(last, "", &story.translations).filter(|_| is_whole)
}

impl Player {
    /// Returns the replies that read differently now.
    pub(super) fn take_translations(&mut self, now: Translations) -> Vec<Entry> {
        let before = std::mem::replace(&mut self.translations, now);
        let Some(story) = &self.story else {
            return Vec::new();
        };
        let fresh = story.entries.iter().filter_map(|entry| {
            let before = before.entry(entry).map(|it| it.text()).unwrap_or_default();
            landed(entry, &before, &self.translations)
        });
        fresh.collect()
    }

    /// Waits for the panels that answer to a name to be translated. Returns whether to go on.
    pub(super) async fn translate_panels(&mut self, name: &str) -> io::Result<bool> {
        if !self.translations.covers(Surface::Panels) {
            return Ok(true);
        }
        let named = self
            .views
            .iter()
            .filter(|view| panels::describe_named(std::slice::from_ref(*view), name).is_ok());
        self.session.look(OnScreen {
            panels: Panels::Open(named.map(|it| it.view.title.clone()).collect()),
            ..OnScreen::default()
        });
        let going = self.carry_out(Command::Translate { afresh: false }).await;
        self.session.look(OnScreen::default());
        going
    }

    /// The last entry with what is under it, the entry at a position, or panels by name.
    pub(super) async fn show_original(&mut self, what: &str) -> io::Result<bool> {
        if let Ok(position) = what.parse() {
            return self.show_entry(position, false).await.map(|()| true);
        }
        let going = self.carry_out(Command::ShowViews).await?;
        if !what.is_empty() {
            match panels::describe_named(&self.views, what) {
                Ok(text) => self.display.panels(text)?,
                Err(message) => self.display.event(Event::Refused(message))?,
            }
            return Ok(going);
        }
        let length = self.story.as_ref().map_or(0, |story| story.head.length);
        self.show_entry(length.saturating_sub(1), false).await?;
        let cards = panels::describe_cards(&self.views);
        if !cards.is_empty() {
            self.display.panels(cards)?;
        }
        Ok(going)
    }
}
