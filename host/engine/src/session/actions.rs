//! Plugins' buttons, forms and slash commands, and what they ask the host for.

use std::collections::BTreeMap;

use footlight_content::SettingValue;
use footlight_sandbox::{Effect, Export, Failure, contract};
use footlight_story::{PluginId, Stage, Turn, TurnKind, Write};

use super::Driver;
use super::plan::Request;
use crate::run::{Run, shared};
use crate::trace::{Recording, Work};
use crate::{CompositionChange, Error, Event, Result, actions};

impl Driver {
    pub(super) async fn slash(&mut self, command: String, text: String) -> Result<()> {
        let found = self.story.authored.composition.commands().find(&command);
        let (owner, name) = found.map_err(Error::request)?;
        let (owner, name, values) = (owner.id.clone(), name.to_owned(), Vec::new());
        let typed = format!("/{command} {text}");
        if !self
            .act(&owner, &actions::Request { name, text, values })
            .await?
        {
            self.services.outbox.send(Event::FillComposer(typed));
        }
        Ok(())
    }

    /// Returns false if the player stopped it.
    pub(super) async fn act(
        &mut self,
        plugin: &PluginId,
        request: &actions::Request,
    ) -> Result<bool> {
        self.check_may_intervene()?;
        let run = self.run_at_head().await;
        let callee = run
            .callees(Export::Actions)
            .into_iter()
            .find(|c| c.plugin.id() == plugin);
        let callee = callee.ok_or_else(|| Error::request(why_idle(&run, plugin)))?;
        let stage = shared(Stage::new(self.story.state.clone(), &[]));
        let recording =
            Recording::of_job(&run, self.story.head(), Work::Action, callee.plugin.name());
        let (services, jobs) = (&self.services, &mut self.jobs);
        let acting = self.inbox.unless_stopped(async {
            tokio::select! {
                outcome = run.call(&callee, &stage, |call| call.act(request)) => outcome,
                never = async {
                    run.wants_model.notified().await;
                    jobs.make_way(services, plugin).await;
                    std::future::pending().await
                } => never,
            }
        });
        let name = callee.plugin.name().to_owned();
        let outcome = acting.await;
        if let Some(Err(failure)) = &outcome {
            recording.fail(&failure.to_string());
        }
        match outcome {
            None => return Ok(false),
            Some(Err(Failure::Error(contract::Error::Refused(why)))) => {
                return Err(Error::request(format!("{name}: {why}")));
            }
            Some(outcome) => {
                self.services.judge(&callee, outcome.as_ref().err());
                outcome.map_err(|failure| Error::Plugin {
                    plugin: name,
                    failure,
                })?;
            }
        }
        let (staged, effects) = (
            stage.lock().writes(),
            std::mem::take(&mut *run.effects.lock()),
        );
        let turn = self.carry_out(plugin, staged, effects).await;
        let turn = turn.inspect_err(|error| recording.fail(&error.to_string()))?;
        run.trace.committed(Some(&stage.lock()));
        drop(recording);
        if let Some(request) = turn {
            self.play(request).await?;
        }
        Ok(true)
    }

    /// Returns the turn that the action asks for, if any.
    async fn carry_out(
        &mut self,
        plugin: &PluginId,
        staged: Vec<Write>,
        effects: Vec<Effect>,
    ) -> Result<Option<Request>> {
        let replacement = effects.iter().rev().find_map(|effect| match effect {
            Effect::ReplaceReply(text) => Some(text),
            _ => None,
        });
        if let Some(text) = replacement {
            self.replace_reply(text, staged).await?;
        } else if !staged.is_empty() {
            let turn = Turn {
                corrections: staged,
                ..Turn::new(TurnKind::Corrected)
            };
            self.correct(turn, Some(plugin)).await?;
        }

        let (mut lore, mut turn) = (BTreeMap::new(), None);
        for effect in effects {
            match effect {
                Effect::Direct(text, attachment) => {
                    turn = Some(Request::Direct(text, (plugin.clone(), attachment)));
                }
                Effect::Send(text) => turn = Some(Request::Act(None, text)),
                Effect::ReplaceReply(_) => {}
                Effect::Answer(text) => self.services.outbox.send(Event::Answer(text)),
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
                Effect::Setting(key, value) => {
                    let (plugin, value) = (plugin.clone(), Some(SettingValue::Text(value)));
                    self.compose(CompositionChange::Set { plugin, key, value })
                        .await?;
                    self.catch_up().await?;
                }
                Effect::Lore(id, entry) => _ = lore.insert(id, entry),
            }
        }
        if !lore.is_empty() {
            self.story.save_lore(self.library(), lore).await?;
        }
        self.catch_up().await?;
        Ok(turn)
    }
}

/// Why a plugin cannot be asked to act.
fn why_idle(run: &Run, id: &PluginId) -> String {
    match run.plugins.0.iter().find(|plugin| plugin.id() == id) {
        None => format!("{id} is not running in this story."),
        Some(plugin) if plugin.compiled.component.has(Export::Actions) => format!(
            "{} is paused after its faults. `/with {id}` starts it again.",
            plugin.name()
        ),
        Some(plugin) => format!(
            "{} cannot carry out commands or buttons, because it does not export `actions`. Its \
             author has to add that.",
            plugin.name()
        ),
    }
}
