//! Putting what the player typed into the story's language.

use footlight_sandbox::contract::translation::Piece;
use footlight_story::{Body, Entry};

use super::{Screen, Translating};
use crate::Surface;
use crate::run::new_entry;
use crate::session::Driver;
use crate::views::Element;

/// The player stopped it.
pub struct Stopped;

impl Translating {
    pub(super) fn note_choices(&mut self, screen: &Screen) {
        let views = screen.views.iter().flatten();
        let elements = views.flat_map(|shown| &shown.view.elements);
        let offered = elements.flat_map(|element| match element {
            Element::Choices(choices) => choices.as_slice(),
            _ => &[],
        });
        let offered = Vec::from_iter(offered.cloned());
        if !offered.is_empty() {
            self.choices = offered;
        }
    }

    /// The suggestion that these words are, in either language.
    fn picked(&self, typed: &str) -> Option<&str> {
        let is_it = |choice: &&String| {
            let translated = self.known.get(Surface::Suggestions, choice);
            choice.trim() == typed || translated.is_some_and(|translated| translated == typed)
        };
        self.choices.iter().find(is_it).map(|choice| choice.trim())
    }
}

impl Driver {
    /// `None` if the words go through as they are, which after a failure the player is told.
    pub(in crate::session) async fn translate_input(
        &mut self,
        typed: &str,
    ) -> Result<Option<String>, Stopped> {
        let (own, typed) = (&self.translating, typed.trim());
        let Some(translator) = own.translator.clone() else {
            return Ok(None);
        };
        let other = |text: &String| text != typed;
        if let Some(choice) = own.picked(typed) {
            return Ok(Some(choice.to_owned()).filter(other));
        }
        let plugin = &translator.callee.plugin;
        if !own.known.covers(Surface::Input)
            || !typed.contains(char::is_alphabetic)
            || self.services.health.is_paused(plugin.id())
        {
            return Ok(None);
        }

        let (run, state) = (self.run_at_head().await, self.story.state.clone());
        self.recording.iter().for_each(|turn| turn.follow(&run));
        let (services, jobs) = (&self.services, &mut self.jobs);
        jobs.announce_also(services, Some(plugin.name()));
        let translating = self.inbox.unless_stopped(async {
            for role in &plugin.manifest().permissions.models {
                jobs.make_way_on(services, role, plugin.id()).await;
            }
            let piece = Piece {
                text: typed.to_owned(),
                speaker: None,
            };
            translator
                .translate(&run, state, Surface::Input, &[piece])
                .await
        });
        let outcome = translating.await;
        self.jobs.announce_also(services, None);
        let cause = match outcome.ok_or(Stopped)?.map(|mut texts| texts.pop()) {
            Ok(Some(Some(text))) => return Ok(Some(text).filter(other)),
            Ok(_) => "had no translation".to_owned(),
            Err(failure) => failure.to_string(),
        };
        let message = format!(
            "{} {}. Your words went through as you typed them.",
            plugin.name(),
            cause.trim_end_matches('.')
        );
        services.outbox.notice(Some(plugin.id()), message);
        Ok(None)
    }
}

/// An action whose words are this translation of them. What was typed is kept.
pub async fn with_translation(mut entry: Entry, translation: &str) -> Entry {
    if let Body::Action(action) = &mut entry.body {
        action.original = Some(std::mem::replace(&mut action.text, translation.to_owned()));
    }
    Entry {
        hidden: entry.hidden,
        sent: entry.sent,
        ..new_entry(entry.position, entry.body, entry.scene).await
    }
}
