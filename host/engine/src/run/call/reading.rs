//! What one call reads of the world and the story, narrowed to what its character knows.

use std::sync::Arc;

use footlight_sandbox::contract::{Result, story};
use footlight_sandbox::{Host, KeyRange};
use footlight_story::text::{Fit, Passage};
use footlight_story::{Direction, Lorebook, PlayedLore, Space};
use serde::de::DeserializeOwned;

use super::Call;
use crate::models::EMBEDDING_ROLE;
use crate::run::reading::Reading;

impl Call {
    /// Reads the story as this call may know it. While it is being created, there is nothing.
    pub(super) async fn read<'a, T: Default, F>(
        &'a self,
        read: impl FnOnce(Reading<'a>) -> F,
    ) -> Result<T>
    where
        F: Future<Output = crate::Result<T>>,
    {
        let Some(at) = self.run.at else {
            return Ok(T::default());
        };
        let reading = Reading {
            run: &self.run,
            clock: &self.clock,
            at,
            witness: self.playing(),
        };
        read(reading)
            .await
            .map_err(|error| self.run.read_failed(error))
    }

    /// Shared values that stay on disk. No character has witnessed them.
    pub(super) async fn shared<T: DeserializeOwned>(
        &self,
        space: Space,
        keys: KeyRange,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<T>> {
        if self.callee.playing.is_some() {
            return Ok(Vec::new());
        }
        let found = self.run.stored(&self.stage, &space, keys, direction, limit);
        let found = found.await.map_err(|error| self.run.read_failed(error))?;
        Ok(found.into_iter().map(|(_, value)| value).collect())
    }

    pub(super) fn world_info(&self, with_secrets: bool) -> story::WorldInfo {
        let world = &self.run.authored.world;
        let known = world
            .setting
            .iter()
            .filter(|passage| with_secrets || !passage.secret);
        story::WorldInfo {
            name: world.name.clone(),
            locale: world.locale.clone(),
            setting: known
                .map(|passage| story::Passage {
                    text: passage.text.clone(),
                    secret: passage.secret,
                })
                .collect(),
            moods: world.moods.clone(),
            cover: self.run.authored.cover.clone(),
        }
    }

    pub(super) async fn known_lore(&self) -> Result<Arc<PlayedLore>> {
        let Some(at) = self.run.at else {
            return Ok(crate::lore::unplayed(Lorebook::new(Vec::new(), "", "")));
        };
        let (authored, library) = (&self.run.authored, &self.run.services.library);
        let lore = match self.playing() {
            Some(character) => authored.lore_known_to(library, at.story, character).await,
            None => authored.lore(library, at.story, &self.state()).await,
        };
        lore.map_err(|error| self.run.read_failed(error))
    }

    pub(super) async fn similar_passages(
        &self,
        text: String,
        before: u32,
        limit: u32,
    ) -> Result<Vec<(Passage, Fit)>> {
        self.may_act("call a model")?;
        self.run.spend_model_call(&self.callee)?;
        let (trace, models) = (&self.run.trace, self.run.services.library.models());
        self.read(async |story| {
            let is_bound = models.route(EMBEDDING_ROLE, None).is_some();
            let step = is_bound.then(|| trace.begin(Some(&self.callee.plugin), "embed"));
            let found = story.similar(&text, before, limit).await;
            if let Some(step) = step {
                trace.end(step, found.as_ref().err());
            }
            match found {
                // Words alone still find most things.
                Err(error @ (crate::Error::Model(_) | crate::Error::Request(_))) => {
                    self.run
                        .services
                        .notice_once(format!("Recall went without embeddings: {error}"));
                    Ok(Vec::new())
                }
                found => found,
            }
        })
        .await
    }
}
