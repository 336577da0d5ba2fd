//! Keeping what is on screen translated.

mod input;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use footlight_store::StoreError;
pub(super) use input::with_translation;
use tokio::sync::watch;

use super::jobs::Setbacks;
use super::{Driver, SNAPSHOT_ENTRIES};
use crate::story::Authored;
use crate::translation::{Translator, Wanted, wanted_of_entry, wanted_of_setting, wanted_of_views};
use crate::{Error, Event, OnScreen, Panels, PluginView, Result, Surface, Translations};

/// The last entries, which every client is taken to show.
const LATEST: u32 = 4;
/// The most entries that a client can have on screen.
const MOST_SHOWN: u32 = 40;
/// Stored translations are read this far to either side, so that they are there before the reader.
const MARGIN: u32 = 20;
/// A call takes further texts until it has this many, or this many bytes.
const PIECES: usize = 48;
const BYTES: usize = 4_096;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Screen {
    pub shown: OnScreen,
    /// `None` while they are being rendered, or if nothing translates.
    pub views: Option<Vec<PluginView>>,
}

pub(super) struct Translating {
    pub screen: watch::Sender<Screen>,
    pub changes: watch::Receiver<Screen>,
    pub known: Translations,
    /// The entries of the last turn and its automatic rounds.
    pub played: Range<u32>,
    pub setbacks: Setbacks,
    translator: Option<Translator>,
    /// What `translator` was found in.
    source: Option<Arc<Authored>>,
    /// The suggested actions that were last on offer.
    choices: Vec<String>,
}

impl Translating {
    pub fn new() -> Self {
        let (screen, changes) = watch::channel(Screen::default());
        Self {
            screen,
            changes,
            known: Translations::default(),
            played: 0..0,
            setbacks: Setbacks::default(),
            translator: None,
            source: None,
            choices: Vec::new(),
        }
    }

    /// Where views that are about to be rendered should go, if anywhere.
    pub fn await_views(&self) -> Option<watch::Sender<Screen>> {
        self.screen
            .send_if_modified(|screen| screen.views.take().is_some());
        self.known.is_on().then(|| self.screen.clone())
    }
}

impl Driver {
    /// What a snapshot of the story starts out with.
    pub(super) async fn stored_translations(&mut self) -> Result<Translations> {
        let is_same = self.find_translator().await;
        if self.translating.known.is_on() {
            let length = self.story.head().length;
            let latest = length.saturating_sub(SNAPSHOT_ENTRIES)..length;
            let wanted = self.wanted_of_entries(latest).await?;
            // What has only just landed is news, whichever way it comes.
            if self.recall(&wanted).await? && is_same {
                self.send_translations();
            }
        }
        Ok(self.translating.known.clone())
    }

    fn send_translations(&self) {
        let known = self.translating.known.clone();
        self.services.outbox.send(Event::Translated(known));
    }

    /// Returns whether what is known still holds.
    async fn find_translator(&mut self) -> bool {
        let (own, authored) = (&mut self.translating, &self.story.authored);
        let before = own.source.replace(authored.clone());
        if before.is_some_and(|before| Arc::ptr_eq(&before, authored)) {
            return true;
        }
        let found = Translator::of(&self.services, &self.story).await;
        let both = found.as_ref().zip(own.translator.as_ref());
        let is_same = both.is_some_and(|(new, old)| new.is_like(old));
        if !is_same {
            self.jobs.stop_translating();
            own.setbacks = Setbacks::default();
            own.known = found
                .as_ref()
                .map(Translator::nothing_yet)
                .unwrap_or_default();
        }
        own.translator = found;
        is_same
    }

    /// Sends what has been translated of the screen, and starts on the next of the rest.
    pub(super) async fn translate_screen(&mut self, is_asked: bool) -> Result<()> {
        let screen = self.translating.changes.borrow_and_update().clone();
        let Some(translator) = self.translating.translator.clone() else {
            return Ok(());
        };
        let (shown, near) = match self.wanted(&screen).await {
            // The next command catches up with the other process.
            Err(Error::Store(StoreError::Moved)) => return Ok(()),
            wanted => wanted?,
        };
        if self.recall(&near).await? {
            self.send_translations();
        }
        self.translating.note_choices(&screen);

        let plugin = &translator.callee.plugin;
        let is_paused = self.library().models().settings().background_paused
            && !plugin.manifest().permissions.models.is_empty();
        if self.jobs.is_translating()
            || self.services.health.is_paused(plugin.id())
            || (is_paused && !is_asked)
        {
            return Ok(());
        }
        let Translating {
            known, setbacks, ..
        } = &self.translating;
        let is_due = |it: &Wanted| {
            known.covers(it.surface)
                && known.get(it.surface, &it.piece.text).is_none()
                && setbacks.allow(it.surface, &translator.key(&it.piece.text))
                // Badges go in one call with the panels.
                && (it.surface != Surface::Panels || screen.views.is_some())
        };
        let batch = next_batch(shown.into_iter().filter(is_due).collect());
        if !batch.is_empty() {
            let (run, setbacks) = (self.run_at_head().await, setbacks.clone());
            self.jobs
                .translate(run, &self.story, translator, batch, setbacks);
        }
        Ok(())
    }

    /// Tries again what has failed, or with `afresh` all that is on screen, and waits for it.
    pub(super) async fn retranslate(&mut self, afresh: bool) -> Result<()> {
        let translator = self.translating.translator.clone().ok_or_else(|| {
            Error::request("Nothing is being translated. Turn on and set up a plugin for that.")
        })?;
        self.finish_views().await;
        self.translating.setbacks.clear();
        if afresh {
            self.jobs.stop_translating();
            let screen = self.translating.screen.borrow().clone();
            let (mut shown, _) = self.wanted(&screen).await?;
            let known = &mut self.translating.known;
            shown.retain(|it| known.covers(it.surface));
            shown.iter().for_each(|it| known.forget(&it.piece.text));
            self.send_translations();
            let keys = Vec::from_iter(shown.iter().map(|it| translator.key(&it.piece.text)));
            let (store, story) = (self.library().store(), self.story.head().story);
            store.remove_translations(story, &keys).await?;
        }
        loop {
            self.translate_screen(true).await?;
            if !self.jobs.is_translating() {
                return Ok(());
            }
            let finished = self.jobs.one_finished(&self.services);
            if self.inbox.unless_stopped(finished).await.is_none() {
                return Ok(());
            }
            self.catch_up().await?;
            self.finish_views().await;
        }
    }

    /// The texts that are on screen, and those with the ones near them.
    async fn wanted(&self, screen: &Screen) -> Result<(Vec<Wanted>, Vec<Wanted>)> {
        let (entries, panels) = (&screen.shown.entries, &screen.shown.panels);
        let length = self.story.head().length;
        let end = entries.end.min(entries.start.saturating_add(MOST_SHOWN));
        let played = Some(&self.translating.played).filter(|played| played.end == length);
        let start = played.map_or(length, |played| played.start);
        let latest = start.min(length.saturating_sub(LATEST))..length;

        let mut near = self.wanted_of_entries(latest.clone()).await?;
        if !entries.is_empty() {
            let around = entries.start.saturating_sub(MARGIN)..end.saturating_add(MARGIN);
            let earlier = around.start..around.end.min(latest.start);
            near.extend(self.wanted_of_entries(earlier).await?);
        }
        let views = screen.views.as_deref().unwrap_or_default();
        near.extend(wanted_of_views(views, panels));
        if screen.shown.setting {
            near.extend(wanted_of_setting(&self.story.authored.public_setting));
        }
        let is_shown = |it: &&Wanted| {
            let is_in_view = |at| latest.contains(&at) || (entries.start..end).contains(&at);
            it.position.is_none_or(is_in_view)
                && (it.surface != Surface::Panels || *panels != Panels::Hidden)
        };
        Ok((near.iter().filter(is_shown).cloned().collect(), near))
    }

    async fn wanted_of_entries(&self, positions: Range<u32>) -> Result<Vec<Wanted>> {
        if positions.is_empty() {
            return Ok(Vec::new());
        }
        let entries = self.library().store().entries(self.story.head(), positions);
        let entries = self.services.on_screen(&self.story, entries.await?).await?;
        Ok(entries.iter().flat_map(wanted_of_entry).collect())
    }

    async fn recall(&mut self, wanted: &[Wanted]) -> Result<bool> {
        let Translating {
            translator: Some(translator),
            known,
            ..
        } = &mut self.translating
        else {
            return Ok(false);
        };
        let (library, story) = (&self.services.library, self.story.head().story);
        translator.recall(library, story, wanted, known).await
    }
}

/// The first texts of the surface that the player is most likely waiting for. A reply is not split.
fn next_batch(due: Vec<Wanted>) -> Vec<Wanted> {
    let first = [Surface::Narration, Surface::Suggestions, Surface::Panels]
        .into_iter()
        .find(|surface| due.iter().any(|it| it.surface == *surface));
    let (mut batch, mut seen, mut bytes) = (Vec::<Wanted>::new(), HashSet::new(), 0);
    for wanted in due.into_iter().filter(|it| Some(it.surface) == first) {
        let goes_on = |last: &Wanted| last.position.is_some() && last.position == wanted.position;
        if (batch.len() >= PIECES || bytes >= BYTES) && !batch.last().is_some_and(goes_on) {
            break;
        }
        if seen.insert(wanted.piece.text.clone()) {
            bytes += wanted.piece.text.len();
            batch.push(wanted);
        }
    }
    batch
}
