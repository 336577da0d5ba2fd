//! The host, as one plugin call sees it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use footlight_sandbox::contract::{Error, Result, Segment, ensemble::Plan, log, settings, story};
use footlight_sandbox::{Conversation, DraftStep, Export, Failure, Host, KeyRange, Prompt};
use footlight_story::{Batch, Entry, Operation, Owner, RecordId, Refusal, State, Stored};

use super::conversation::Exchange;
use super::ensemble::Ensemble;
use super::{Callee, Narration, Run, SharedStage};
use crate::Event;

pub(super) struct Call {
    run: Arc<Run>,
    callee: Callee,
    stage: SharedStage,
    denial: OnceLock<String>,
}

impl Call {
    pub fn new(run: Arc<Run>, callee: Callee, stage: SharedStage) -> Self {
        Self {
            run,
            callee,
            stage,
            denial: OnceLock::new(),
        }
    }

    /// The player hears of a denial even if the plugin made light of it.
    pub fn report_denial(&self, failure: Option<&Failure>) {
        if let Some(reason) = self.denial.get()
            && !matches!(failure, Some(Failure::Error(Error::Denied(_))))
        {
            self.notify(format!(
                "{} was denied a call: {reason}",
                self.callee.plugin.name()
            ));
        }
    }

    /// Rendering a view, and parsing or formatting a reply, must cost and change nothing.
    fn may_act(&self, what: &str) -> Result<()> {
        match (self.callee.export, &self.callee.narration) {
            (Export::Views, _) | (Export::Narration, None) => {
                Err(Error::Denied(format!("it cannot {what} from this export")))
            }
            _ => Ok(()),
        }
    }

    fn owner(&self) -> Owner {
        Owner {
            plugin: self.callee.plugin.id().clone(),
            character: self.callee.playing.clone().unwrap_or_default().id,
        }
    }

    fn ensemble(&self) -> Result<Ensemble<'_>> {
        Ok(Ensemble {
            narration: self.narration("call a service")?,
            run: &self.run,
            stage: &self.stage,
        })
    }

    fn narration(&self, what: &str) -> Result<&Arc<Narration>> {
        let denied = || Error::Denied(format!("only `narrate` can {what}"));
        self.callee.narration.as_ref().ok_or_else(denied)
    }
}

#[async_trait]
impl Host for Call {
    fn log(&self, level: log::Level, message: &str) {
        let plugin = self.callee.plugin.id().as_str();
        match level {
            log::Level::Debug => tracing::debug!(plugin, ?message),
            log::Level::Info => tracing::info!(plugin, ?message),
            log::Level::Warning | log::Level::Panic => tracing::warn!(plugin, ?message),
        }
    }

    fn notify(&self, message: String) {
        // The name comes first, so that a plugin cannot speak as the app.
        let plugin = &self.callee.plugin;
        let message = match message.starts_with(plugin.name()) {
            true => message,
            false => format!("{}: {message}", plugin.name()),
        };
        self.run.services.outbox.notice(Some(plugin.id()), message);
    }

    fn fill_composer(&self, text: String) {
        self.run.services.outbox.send(Event::FillComposer(text));
    }

    fn direct(&self, text: String, attachment: String) -> Result<()> {
        if self.callee.export != Export::Actions {
            return Err(Error::Denied("only `act` can start a turn".to_owned()));
        }
        *self.run.direction.lock() = Some((text, attachment));
        Ok(())
    }

    fn denied(&self, reason: &str) {
        self.denial.get_or_init(|| reason.to_owned());
    }

    fn settings(&self) -> Vec<(String, settings::Value)> {
        self.callee.plugin.settings.clone()
    }

    fn roll(&self, label: &str) -> u64 {
        let story = self
            .run
            .at
            .map(|at| at.story.to_string())
            .unwrap_or_default();
        let (plugin, position) = (self.callee.plugin.id(), self.run.committed_length());
        let hash = blake3::hash(format!("{story}/{plugin}/{position}/{label}").as_bytes());
        u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
    }

    fn render(&self, name: &str, variables: &serde_json::Value) -> Result<String> {
        let plugin = &self.callee.plugin;
        let overridden = self
            .run
            .authored
            .prompts
            .get(&format!("{}/{name}", plugin.id()));
        let template = overridden.or(plugin.compiled.templates.get(name));
        let missing = || Error::Failed(format!("it has no prompts/{name}.liquid"));
        template
            .ok_or_else(missing)?
            .render(variables)
            .map_err(Error::Failed)
    }

    async fn own_data(&self, keys: KeyRange, limit: u32) -> Result<Vec<(String, Stored)>> {
        let owner = self.owner();
        let staged = self.stage.lock().own_data(&owner, &keys);
        let mut found = BTreeMap::new();
        if let Some(at) = self.run.at {
            // Each staged change can hide one committed value.
            let store = self.run.services.library.store();
            let committed = store
                .own_data(at, &owner, &keys, limit + staged.len() as u32)
                .await;
            found.extend(
                committed
                    .map_err(|error| self.run.read_failed(error))?
                    .into_iter()
                    .map(|(k, v)| (k, Some(v))),
            );
        }
        found.extend(staged);
        let present = found
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        Ok(present.take(limit as usize).collect())
    }

    fn set_own_data(&self, key: String, value: Option<String>) -> Result<()> {
        let version = self.callee.plugin.manifest().version.clone();
        self.stage(vec![Operation::Store {
            owner: self.owner(),
            key,
            value: value.map(|value| Stored { value, version }),
        }])
    }

    fn world(&self, with_secrets: bool) -> story::WorldInfo {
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

    fn seating(&self) -> story::Seating {
        story::Seating {
            seat: self.run.authored.seating.seat.into(),
            current: self.run.authored.actor().into(),
        }
    }

    fn state(&self) -> State {
        let stage = self.stage.lock();
        match &self.callee.playing {
            Some(character) => stage.state().known_to(&character.id),
            None => stage.state().clone(),
        }
    }

    fn length(&self) -> u32 {
        self.run.length()
    }

    async fn entries(&self, positions: Range<u32>) -> Result<Vec<Entry>> {
        let entries = self
            .run
            .entries(positions)
            .await
            .map_err(|error| self.run.read_failed(error))?;
        Ok(match &self.callee.playing {
            Some(character) => entries
                .into_iter()
                .filter_map(|entry| entry.witnessed_by(&character.id))
                .collect(),
            None => entries,
        })
    }

    fn stage(&self, operations: Vec<Operation>) -> Result<()> {
        self.may_act("stage")?;
        let plugin = Some(self.callee.plugin.id().clone());
        let staged = self.stage.lock().stage(Batch { plugin, operations });
        staged.map_err(|refusal| match refusal {
            Refusal::OverLimit => Error::Limit(refusal.to_string()),
            _ => Error::Refused(refusal.to_string()),
        })
    }

    fn converse(
        &self,
        role: String,
        prompt: Prompt,
        max_tokens: u32,
    ) -> Result<Box<dyn Conversation>> {
        self.may_act("call a model")?;
        if matches!(prompt, Prompt::Story(_)) {
            self.narration("start from the story")?;
        }
        let (run, callee, stage) = (self.run.clone(), self.callee.clone(), self.stage.clone());
        Ok(Box::new(Exchange::new(
            run, callee, stage, role, prompt, max_tokens,
        )))
    }

    fn draft(&self, step: DraftStep) -> Result<()> {
        self.narration("write the draft")?.step(step, &self.state())
    }

    async fn make_plan(&self, max_actors: u32) -> Result<Option<Plan>> {
        self.ensemble()?.make_plan(max_actors).await
    }

    async fn perform(&self, character: String) -> Result<Vec<Segment>> {
        self.ensemble()?.perform(RecordId(character)).await
    }
}
