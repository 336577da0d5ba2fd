//! The contract's imports. Any that needs more than a few lines is in a module beside this one.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use footlight_models::{count_tokens, load_tokenizer};
use footlight_sandbox::contract::cards::Card;
use footlight_sandbox::contract::ensemble::Plan;
use footlight_sandbox::contract::pictures::{Order, Subject};
use footlight_sandbox::contract::{Block, Error, Result, Segment, log, settings, story};
use footlight_sandbox::{Conversation, DraftStep, Effect, Export, FileUse, Host, KeyRange, Prompt};
use footlight_story::macros::Expansion;
use footlight_story::text::{Fit, Literal, Passage, Query};
use footlight_story::{
    Badge, Chapter, Direction, Entry, Illustration, Operation, PlayedLore, RecordId, Space, State,
    Stored, Tag,
};
use tokio::sync::OnceCell;

use super::Call;
use crate::run::conversation::Exchange;
use crate::{Event, prompt_sets};

#[async_trait]
impl Host for Call {
    fn log(&self, level: log::Level, message: &str) {
        self.write_log(level, message)
    }

    fn explain(&self, message: &str) {
        self.run.trace.note(self.step, message)
    }

    fn notify(&self, message: String) {
        self.tell_player(message)
    }

    fn fill_composer(&self, text: String) {
        self.run.services.outbox.send(Event::FillComposer(text));
    }

    fn ask_for(&self, effect: Effect) -> Result<()> {
        self.add_effect(effect)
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
        self.store(key, value, searchable)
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
        self.world_info(with_secrets)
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
        self.known_lore().await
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
        self.similar_passages(text, before, limit).await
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
        self.stage_batch(operations)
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
