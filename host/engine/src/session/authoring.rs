//! Changing what is not on the timeline: the player's character, the note and the composition.

use footlight_content::require_plugin;

use super::Driver;
use crate::error::check_typed;
use crate::story::{Note, check_character};
use crate::{CharacterEdit, CompositionChange, Event, Result};

impl Driver {
    pub(super) async fn edit_character(&mut self, edit: CharacterEdit) -> Result<()> {
        let mut sheet = self.story.authored.player();
        for (field, text) in [
            (&mut sheet.name, edit.name),
            (&mut sheet.title, edit.title),
            (&mut sheet.description, edit.description),
        ] {
            if let Some(text) = text {
                text.trim().clone_into(field);
            }
        }
        check_character(&sheet, &self.story.state)?;
        self.story.save(self.library(), &sheet).await
    }

    pub(super) async fn set_note(&mut self, note: &str) -> Result<()> {
        check_typed("The author's note", note)?;
        self.story
            .save(self.library(), &Note(note.trim().to_owned()))
            .await
    }

    pub(super) async fn compose(&mut self, change: CompositionChange) -> Result<()> {
        if let CompositionChange::Switch { plugin, on: true } = &change {
            let world = &self.story.authored.world;
            require_plugin(&self.library().catalog(), world, plugin)?;
            if self.services.health.is_paused(plugin) {
                self.services.outbox.send(Event::Outdated {
                    plugins: vec![plugin.clone()],
                    messages: Vec::new(),
                });
            }
            self.services.health.resume(plugin);
        }
        let notices = self.story.recompose(self.library(), vec![change]).await?;
        self.jobs.cancel_all().await;
        self.jobs.shorten_rests();
        for notice in notices {
            self.services.outbox.notice(None, notice);
        }
        Ok(())
    }
}
