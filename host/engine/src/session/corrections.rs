//! The player's edits of entries and corrections of state. Each is a turn, and can be undone.

use std::collections::BTreeMap;

use footlight_sandbox::{Effect, Export, Failure, contract};
use footlight_store::AuthoredRecord;
use footlight_story::{
    Action, Batch, Body, LoreEntry, Operation, PluginId, Reply, Space, Stage, Turn, TurnKind,
    Write, limits,
};

use super::Driver;
use super::plan::Request;
use crate::run::{new_entry, shared};
use crate::{Error, Event, Result, actions, prompt};

impl Driver {
    pub(super) async fn edit(
        &mut self,
        position: Option<u32>,
        text: &str,
        keep_cues: bool,
    ) -> Result<()> {
        self.check_may_intervene()?;
        let (head, text) = (self.story.head(), text.trim());
        let position = position.unwrap_or(head.length.saturating_sub(1));
        let old = self
            .library()
            .entries(head, position..position.saturating_add(1))
            .await?
            .pop();
        let old = old
            .ok_or_else(|| Error::request(format!("There is no entry at position {position}.")))?;
        let limit = old.reply().map_or(limits::ACTION, |_| limits::REPLY);
        if text.len() > limit {
            return Err(Error::TooLong {
                what: "The entry",
                limit,
            });
        }
        if text == old.source() {
            return Ok(());
        }

        let body = match &old.body {
            Body::Action(action) => Body::Action(Action {
                text: text.to_owned(),
                ..action.clone()
            }),
            Body::Reply(reply) => {
                let (run, state) = (self.run_at_head().await, &self.story.state);
                let mut new = Reply {
                    reasoning: reply.reasoning.clone(),
                    omniscient: reply.omniscient,
                    author: reply.author.clone(),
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
        let mut entry = new_entry(position, body, old.scene.clone()).await;
        (entry.hidden, entry.sent) = (old.hidden, old.sent);
        if entry.text().trim().is_empty() {
            return Err(Error::request(
                "An entry cannot be empty. Undo takes a turn back.",
            ));
        }

        // Only the last reply's cues still say where the story stands.
        let mut stage = Stage::new(self.story.state.clone(), &[]);
        if position + 1 == head.length {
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

    pub(super) async fn slash(&mut self, name: String, text: String) -> Result<()> {
        let owner = self.story.authored.composition.active().find(|choice| {
            choice
                .plugin
                .manifest
                .commands
                .iter()
                .any(|command| command.name == name)
        });
        let Some(owner) = owner.map(|choice| choice.plugin.manifest.id.clone()) else {
            return Err(Error::request(format!(
                "There is no command /{name}. /help lists them, and // starts an action with a slash."
            )));
        };
        let values = Vec::new();
        self.act(&owner, &actions::Request { name, text, values })
            .await
    }

    pub(super) async fn act(
        &mut self,
        plugin: &PluginId,
        request: &actions::Request,
    ) -> Result<()> {
        self.check_may_intervene()?;
        let run = self.run_at_head().await;
        let callee = run
            .callees(Export::Actions)
            .into_iter()
            .find(|c| c.plugin.id() == plugin);
        let callee =
            callee.ok_or_else(|| Error::request(format!("{plugin} is not taking actions now.")))?;
        let stage = shared(Stage::new(self.story.state.clone(), &[]));
        let acting = run.call(&callee, &stage, |call| call.act(request));
        match self.inbox.unless_stopped(acting).await {
            None => return Ok(()),
            Some(Err(Failure::Error(contract::Error::Refused(why)))) => {
                return Err(Error::request(format!("{}: {why}", callee.plugin.name())));
            }
            Some(outcome) => {
                self.services.record(&callee, outcome.as_ref().err());
                if outcome.is_err() {
                    return Ok(());
                }
            }
        }

        let corrections = stage.lock().writes();
        if !corrections.is_empty() {
            let turn = Turn {
                corrections,
                ..Turn::new(TurnKind::Corrected)
            };
            self.correct(turn, Some(plugin)).await?;
            self.catch_up().await?;
        }
        let effects = std::mem::take(&mut *run.effects.lock());
        self.carry_out(plugin, effects).await
    }

    async fn carry_out(&mut self, plugin: &PluginId, effects: Vec<Effect>) -> Result<()> {
        let (mut lore, mut direction) = (BTreeMap::new(), None);
        for effect in effects {
            match effect {
                Effect::Direct(text, attachment) => direction = Some((text, attachment)),
                Effect::ShowEntry(position) => {
                    self.services.outbox.send(Event::ShowEntry(position))
                }
                Effect::ViewState(state) => {
                    self.services.change_scratch(plugin, |s| s.view = state)
                }
                Effect::Work(request) => {
                    self.jobs.replan(plugin);
                    self.services
                        .change_scratch(plugin, |s| s.request = request);
                }
                Effect::Lore(id, entry) => {
                    let record = match entry {
                        Some(entry) => AuthoredRecord::new(&*entry)?,
                        None => AuthoredRecord::removal::<LoreEntry>(&id.0),
                    };
                    lore.insert(id, record);
                }
            }
        }
        if !lore.is_empty() {
            let records = Vec::from_iter(lore.into_values());
            self.story.save_all(self.library(), &records).await?;
            self.catch_up().await?;
        }
        match direction {
            Some((text, attachment)) => {
                self.play(Request::Direct(text, (plugin.clone(), attachment)))
                    .await
            }
            None => Ok(()),
        }
    }

    /// Commits a correction that the player made directly, or through a plugin.
    async fn correct(&mut self, mut turn: Turn, through: Option<&PluginId>) -> Result<()> {
        // One plugin's own data is in no other's blocks.
        let is_own = |write: &Write| matches!(write.key.space, Space::Plugin(_));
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
