//! Editing, hiding and deleting entries, and correcting state. Each is a turn, and can be undone.

use footlight_story::{
    Action, Batch, Body, Entry, Operation, PluginId, Reply, Space, Stage, Turn, TurnKind, Write,
    limits,
};

use super::translating::with_translation;
use super::{Driver, SNAPSHOT_ENTRIES};
use crate::run::new_entry;
use crate::{Error, Result, prompt};

impl Driver {
    pub(super) async fn edit(
        &mut self,
        position: Option<u32>,
        text: &str,
        keep_cues: bool,
    ) -> Result<()> {
        let old = self.entry_to_correct(position).await?;
        let (head, text) = (self.story.head(), text.trim());
        let limit = old.reply().map_or(limits::ACTION, |_| limits::REPLY);
        if text.len() > limit {
            return Err(Error::TooLong {
                what: "The entry",
                limit,
            });
        }
        if text == old.editable() {
            return Ok(());
        }

        let mut entry = self.reworded(&old, text, keep_cues).await?;
        if entry.reply().is_none() {
            let stopped = |_| Error::request("Stopped. The entry is as it was.");
            if let Some(translation) = self.translate_input(text).await.map_err(stopped)? {
                entry = with_translation(entry, &translation).await;
            }
        }

        // Only the last reply's cues still say where the story stands.
        let mut stage = Stage::new(self.story.state.clone(), &[]);
        if old.position + 1 == head.length {
            stage.stage(Batch::by_host(Operation::Scene(
                entry.scene_change(&old.closing_scene()),
            )))?;
        }
        self.correct(
            Turn {
                entries: vec![entry],
                writes: stage.writes(),
                ..Turn::new(TurnKind::Corrected)
            },
            None,
        )
        .await
    }

    pub(super) async fn hide(&mut self, position: Option<u32>, hidden: bool) -> Result<()> {
        let old = self.entry_to_correct(position).await?;
        match old.hidden == hidden {
            true => Ok(()),
            false => self.revise(Entry { hidden, ..old }).await,
        }
    }

    pub(super) async fn delete(&mut self, position: Option<u32>) -> Result<()> {
        let old = self.entry_to_correct(position).await?;
        self.revise(old.tombstone()).await
    }

    async fn revise(&mut self, entry: Entry) -> Result<()> {
        let turn = Turn {
            entries: vec![entry],
            ..Turn::new(TurnKind::Corrected)
        };
        self.correct(turn, None).await
    }

    /// The entry at a position, or else the last that the player sees.
    async fn entry_to_correct(&self, position: Option<u32>) -> Result<Entry> {
        self.check_may_intervene()?;
        let head = self.story.head();
        let positions = match position {
            Some(position) => position..position.saturating_add(1),
            None => head.length.saturating_sub(SNAPSHOT_ENTRIES)..head.length,
        };
        let entries = self.library().store().entries(head, positions).await?;
        let found = entries.into_iter().rfind(|entry| !entry.is_deleted());
        found.ok_or_else(|| {
            let position = position.unwrap_or(head.length.saturating_sub(1));
            Error::request(format!("There is no entry at position {position}."))
        })
    }

    /// An entry in other words. With `keep_cues`, words that have no cues get the old ones.
    pub(super) async fn reworded(&self, old: &Entry, text: &str, keep_cues: bool) -> Result<Entry> {
        let body = match &old.body {
            Body::Action(action) => Body::Action(Action {
                text: text.to_owned(),
                original: None,
                ..action.clone()
            }),
            Body::Reply(reply) => {
                let (run, state) = (self.run_at_head().await, &self.story.state);
                let mut new = Reply {
                    reasoning: reply.reasoning.clone(),
                    omniscient: reply.omniscient,
                    author: reply.author.clone(),
                    in_group: reply.in_group,
                    ..run.parse_reply(text, state).await
                };
                let has_cues = |reply: &Reply| reply.segments.iter().any(|s| !s.cues.is_empty());
                if keep_cues && has_cues(reply) && !has_cues(&new) {
                    old.lend_cues(&mut new.segments);
                    new = run.format_reply(new, state).await;
                }
                Body::Reply(new)
            }
        };
        let mut entry = new_entry(old.position, body, old.scene.clone()).await;
        (entry.hidden, entry.sent) = (old.hidden, old.sent);
        if entry.text().trim().is_empty() {
            return Err(Error::request(
                "An entry cannot be empty. Undo takes a turn back.",
            ));
        }
        Ok(entry)
    }

    /// Commits a correction that the player made directly, or through a plugin.
    pub(super) async fn correct(
        &mut self,
        mut turn: Turn,
        through: Option<&PluginId>,
    ) -> Result<()> {
        // One plugin's own data, badges, pictures and keyed lore are in no other's chapter blocks.
        let is_own = |write: &Write| {
            !matches!(write.key.space, Space::Shared(_) | Space::Chapters) || write.is_keyed_lore()
        };
        let only = through.filter(|_| turn.corrections.iter().all(is_own));
        let active = self.story.authored.composition.active();
        let affected = active.map(|choice| &choice.plugin.manifest.id);
        for plugin in affected.filter(|id| only.is_none_or(|only| only == *id)) {
            turn.corrections.push(prompt::thaw(plugin));
        }
        if let Some(plugin) = through {
            self.jobs.replan(plugin);
        }
        self.jobs.forgive();
        let head = self.story.head();
        self.library().store().commit(head, head, &turn).await?;
        Ok(())
    }
}
