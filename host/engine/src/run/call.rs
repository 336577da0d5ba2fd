//! The host, as one plugin call sees it.

mod cards;
mod pictures;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use footlight_models::{count_tokens, load_tokenizer};
use footlight_sandbox::contract::cards::Card;
use footlight_sandbox::contract::ensemble::Plan;
use footlight_sandbox::contract::pictures::{Order, Subject};
use footlight_sandbox::contract::{Block, Error, Result, Segment, log, settings, story};
use footlight_sandbox::{
    Clock, Conversation, DraftStep, Effect, Export, Failure, FileUse, Host, KeyRange, Prompt,
};
use footlight_store::LogLevel;
use footlight_story::macros::{Expansion, LastMessages};
use footlight_story::text::{Fit, Literal, Passage, Query};
use footlight_story::{
    Badge, Batch, Chapter, Direction, Entry, Illustration, Lorebook, Operation, Owner, PlayedLore,
    RecordId, Refusal, Space, State, Stored, Tag,
};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use tokio::sync::OnceCell;

use super::conversation::Exchange;
use super::ensemble::Ensemble;
use super::reading::Reading;
use super::services::Scratch;
use super::{Callee, Narration, Run, SharedStage};
use crate::{Event, prompt_sets};

/// What one action can ask the host for, such as lore entries to save.
const EFFECTS: usize = 100;
/// The different denials that one call adds to the log.
const DENIALS: usize = 8;

pub(super) struct Call {
    run: Arc<Run>,
    callee: Callee,
    stage: SharedStage,
    clock: Arc<Clock>,
    /// The first permission that it lacked.
    denial: OnceLock<String>,
    logged_denials: Mutex<Vec<String>>,
    messages: OnceCell<LastMessages>,
    actor_blocks: OnceCell<Vec<Block>>,
}

impl Call {
    pub fn new(run: Arc<Run>, callee: Callee, stage: SharedStage, clock: Arc<Clock>) -> Self {
        Self {
            run,
            callee,
            stage,
            clock,
            denial: OnceLock::new(),
            logged_denials: Mutex::default(),
            messages: OnceCell::new(),
            actor_blocks: OnceCell::new(),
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

    fn log_denial(&self, reason: &str) {
        let mut logged = self.logged_denials.lock();
        if logged.len() < DENIALS && !logged.iter().any(|earlier| earlier == reason) {
            logged.push(reason.to_owned());
            self.log(log::Level::Warning, &format!("A call was denied: {reason}"));
        }
    }

    /// For a call that no permission would allow from this export.
    fn out_of_place(&self, reason: String) -> Error {
        self.log_denial(&reason);
        Error::Denied(reason)
    }

    fn may_act(&self, what: &str) -> Result<()> {
        match self.callee.is_read_only {
            true => Err(self.out_of_place(format!(
                "it cannot {what} from this export. Do that in `act`, `follow-up` or `run-task`"
            ))),
            false => Ok(()),
        }
    }

    /// Files and servers remember what the plugin saw in other calls. An actor must not learn that,
    /// and a rewrite is stored, so it must depend on its text and settings alone.
    fn may_look_outside(&self, what: &str) -> Result<()> {
        let (caller, instead) = match self.callee.export {
            _ if self.callee.playing.is_some() => ("an actor", "`data`"),
            Export::Rewrite => ("a rewrite", "settings"),
            _ => return Ok(()),
        };
        Err(self.out_of_place(format!(
            "{caller} cannot {what}. Keep what it needs in {instead}"
        )))
    }

    /// Reads the story as this call may know it. While it is being created, there is nothing.
    async fn read<'a, T: Default, F>(&'a self, read: impl FnOnce(Reading<'a>) -> F) -> Result<T>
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
    async fn shared<T: DeserializeOwned>(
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

    /// What is kept for the plugin's views and actions, with this call's own changes.
    fn scratch(&self) -> Scratch {
        if !matches!(self.callee.export, Export::Views | Export::Actions) {
            return Scratch::default();
        }
        let mut scratch = self.run.services.scratch(self.callee.plugin.id());
        for effect in &*self.run.effects.lock() {
            match effect {
                Effect::ViewState(state) => scratch.view.clone_from(state),
                Effect::Work(request) => scratch.request.clone_from(request),
                _ => {}
            }
        }
        scratch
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
        let denied = || self.out_of_place(format!("only `narrate` can {what}"));
        self.callee.narration.as_ref().ok_or_else(denied)
    }
}

#[async_trait]
impl Host for Call {
    fn log(&self, level: log::Level, message: &str) {
        let level = match level {
            log::Level::Debug => LogLevel::Debug,
            log::Level::Info => LogLevel::Info,
            log::Level::Warning => LogLevel::Warning,
            log::Level::Panic => LogLevel::Error,
        };
        let activity = self.run.services.library.activity();
        activity.log(self.callee.plugin.id(), level, message.to_owned());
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

    fn ask_for(&self, effect: Effect) -> Result<()> {
        if self.callee.export != Export::Actions {
            return Err(self.out_of_place("only `act` can do that".to_owned()));
        }
        let mut effects = self.run.effects.lock();
        if effects.len() == EFFECTS {
            return Err(Error::Limit(format!(
                "an action can ask for at most {EFFECTS} things"
            )));
        }
        if let Effect::ShowEntry(position) = effect
            && position >= self.run.length()
        {
            return Err(Error::Refused(format!(
                "there is no entry at position {position}"
            )));
        }
        effects.push(effect);
        Ok(())
    }

    fn view_state(&self) -> String {
        self.scratch().view
    }

    fn requested_work(&self) -> Option<String> {
        self.scratch().request
    }

    fn denied(&self, reason: &str) {
        self.log_denial(reason);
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
        let missing = || Error::Failed(format!("it has no prompts/{name}.liquid"));
        let default = plugin.compiled.templates.get(name).ok_or_else(missing)?;
        prompt_sets::render(&self.run, plugin.id().as_str(), name, default, variables)
            .map_err(Error::Failed)
    }

    async fn own_data(
        &self,
        keys: KeyRange,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<(String, Stored)>> {
        let space = Space::Plugin(self.owner());
        let found = self.run.stored(&self.stage, &space, keys, direction, limit);
        found.await.map_err(|error| self.run.read_failed(error))
    }

    fn set_own_data(&self, key: String, value: Option<String>, searchable: String) -> Result<()> {
        let version = self.callee.plugin.manifest().version.clone();
        self.stage(vec![Operation::Store {
            owner: self.owner(),
            key,
            value: value.map(|value| Stored {
                value,
                version,
                searchable,
            }),
        }])
    }

    fn own_folder(&self, purpose: FileUse) -> Result<PathBuf> {
        self.may_look_outside("use files")?;
        if purpose == FileUse::Change {
            self.may_act("change files")?;
        }
        let home = self.run.services.library.home();
        Ok(home.plugin_files(self.callee.plugin.id()))
    }

    fn may_use_network(&self) -> Result<()> {
        self.may_look_outside("use the network")?;
        self.may_act("use the network")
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

    fn reply_position(&self) -> u32 {
        self.run.reply_position()
    }

    async fn badges(&self, position: u32, limit: u32) -> Result<Vec<Badge>> {
        let keys = Badge::prefix(position)..Badge::prefix(position.saturating_add(1));
        self.shared(Space::Badges, keys, Direction::Forward, limit)
            .await
    }

    async fn imported_length(&self) -> Result<u32> {
        self.read(async |story| Ok(story.store().imported_length(story.at).await?))
            .await
    }

    async fn unseen_edits(&self, limit: u32) -> Result<Vec<u32>> {
        let plugin = self.callee.plugin.id();
        self.read(async |story| story.unseen_edits(plugin, limit).await)
            .await
    }

    async fn tokens(&self, positions: Range<u32>) -> Result<u32> {
        self.read(async |story| Ok(story.store().tokens(story.at, positions).await?))
            .await
    }

    fn world_data(&self, name: &str) -> Option<String> {
        let file = format!("{}-{}", self.callee.plugin.id(), name.to_lowercase());
        let data = self.run.authored.world.data.get(&file);
        data.filter(|_| self.callee.playing.is_none()).cloned()
    }

    async fn entries(&self, positions: &[u32]) -> Result<Vec<Entry>> {
        self.read(async |story| story.entries(positions).await)
            .await
    }

    async fn chapters(
        &self,
        starts: Range<u32>,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<Chapter>> {
        let keys = Chapter::key(starts.start)..Chapter::key(starts.end);
        self.shared(Space::Chapters, keys, direction, limit).await
    }

    async fn lore(&self) -> Result<Arc<PlayedLore>> {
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

    async fn expand(&self, text: &str, label: &str, owner: Option<&RecordId>) -> Result<Expansion> {
        self.expand_text(text, label, owner).await
    }

    fn preview(&self, text: &str, label: &str, owner: Option<&RecordId>) -> Expansion {
        let mut macros = self.run.lasting_macros(owner, self.playing());
        macros.expand(text, label)
    }

    async fn card(&self, character: &RecordId, original: &str) -> Result<Option<Card>> {
        self.card_of(character, original).await
    }

    async fn actor_blocks(&self) -> Result<Vec<Block>> {
        self.blocks_for_actor().await
    }

    async fn rank(&self, query: Query, before: u32, limit: u32) -> Result<Vec<(Passage, Fit)>> {
        self.read(async |story| story.rank(query, before, limit).await)
            .await
    }

    async fn rank_data(&self, query: Query, limit: u32) -> Result<Vec<((String, Stored), Fit)>> {
        let space = Space::Plugin(self.owner());
        self.read(async |story| story.rank_data(&space, query, limit).await)
            .await
    }

    async fn similar(&self, text: String, before: u32, limit: u32) -> Result<Vec<(Passage, Fit)>> {
        self.may_act("call a model")?;
        self.run.spend_model_call(&self.callee)?;
        self.read(
            async |story| match story.similar(&text, before, limit).await {
                // Words alone still find most things.
                Err(error @ (crate::Error::Model(_) | crate::Error::Request(_))) => {
                    self.run
                        .services
                        .notice_once(format!("Recall went without embeddings: {error}"));
                    Ok(Vec::new())
                }
                found => found,
            },
        )
        .await
    }

    async fn find(&self, literal: Literal, positions: Range<u32>) -> Result<Vec<(u32, u32)>> {
        self.read(async |story| story.find(&literal, positions).await)
            .await
    }

    async fn tokenizer(&self) -> fn(&str) -> u32 {
        static LOADED: OnceCell<()> = OnceCell::const_new();
        let load = async || _ = tokio::task::spawn_blocking(load_tokenizer).await;
        LOADED.get_or_init(load).await;
        count_tokens
    }

    async fn context_size(&self, role: &str) -> Result<u32> {
        let room = self.run.services.room(role, self.callee.plugin.id()).await;
        let (model, scale) = room.map_err(|error| Error::Model(error.to_string()))?;
        Ok(scale.usable(model.context))
    }

    fn left_out(&self) -> Vec<String> {
        crate::prompt::left_out(&self.state())
    }

    fn set_edition(&self, edition: u64) {
        if self.callee.export == Export::Context {
            self.run
                .editions
                .lock()
                .insert(self.callee.plugin.id().clone(), edition);
        }
    }

    fn can_draw(&self) -> bool {
        self.run.services.library.models().can_draw()
    }

    async fn order_picture(&self, order: Order) -> Result<()> {
        self.place_order(order).await
    }

    async fn pictures(&self, subject: &Subject, limit: u32) -> Result<Vec<Illustration>> {
        self.find_pictures(subject, limit).await
    }

    async fn tags(&self, position: u32, limit: u32) -> Result<Vec<Tag>> {
        self.own_tags(position, limit).await
    }

    fn stage(&self, operations: Vec<Operation>) -> Result<()> {
        self.may_act("stage")?;
        if self.callee.export == Export::Translation {
            return Err(self.out_of_place("a translation cannot stage".to_owned()));
        }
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
