//! One turn, job, action or rendering of views: the story that its plugin calls see, and what
//! they may spend.

mod call;
mod conversation;
mod ensemble;
mod entries;
mod health;
mod macros;
mod metering;
mod narration;
mod reading;
mod services;
mod supplements;
mod tags;
mod toolbox;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use call::Call;
pub(crate) use entries::new_entry;
use footlight_content::Manifest;
use footlight_sandbox::contract;
use footlight_sandbox::{Clock, Effect, Export, Failure, Invocation};
use footlight_store::{LogLevel, Point, StoreError};
use footlight_story::{Batch, Entry, Person, PluginId, Refusal, Stage, StoryAccess, StoryId};
pub(crate) use macros::variables_set;
pub(crate) use metering::Tab;
pub(crate) use narration::Narration;
use parking_lot::Mutex;
use serde_json::Value;
pub(crate) use services::Services;
use tokio::sync::Notify;

use crate::plugins::{Active, Plugins};
use crate::story::{Authored, Story};
use crate::template::{HOST, HOST_TEMPLATES};
use crate::trace::Trace;
use crate::{Error, Result, prompt_sets};

const CALLS_PER_PLUGIN: u32 = 16;
const CALLS_PER_RUN: u32 = 32;

pub(crate) type SharedStage = Arc<Mutex<Stage>>;

pub(crate) fn shared(stage: Stage) -> SharedStage {
    Arc::new(Mutex::new(stage))
}

pub(crate) struct Run {
    pub services: Services,
    pub authored: Arc<Authored>,
    pub plugins: Plugins,
    /// The turn that the story is read as of. `None` while it is being created.
    at: Option<Point>,
    /// Entries that are not committed yet: the action, and edits that a retry carries over.
    uncommitted: Vec<Entry>,
    /// Committed entries that have been read, since several plugins want the same ones.
    read: Mutex<HashMap<u32, Entry>>,
    model_calls: Mutex<HashMap<PluginId, u32>>,
    /// Whether a read found that `at` has been undone, or a model that it has less room than it
    /// said. Neither is a plugin's fault, and a job then starts again.
    overtaken: AtomicBool,
    /// The position of the reply that is being written.
    pub writing: OnceLock<u32>,
    /// Whether entries are read as they are, because this run is what rewrites them.
    pub is_raw: bool,
    /// Told of each model call.
    pub wants_model: Notify,
    /// What a plugin's action has asked for.
    pub effects: Mutex<Vec<Effect>>,
    /// The editions that plugins have given their chapter blocks.
    pub editions: Mutex<HashMap<PluginId, u64>>,
    pub trace: Trace,
}

/// Who is being called, and for what.
#[derive(Clone)]
pub(crate) struct Callee {
    pub plugin: Arc<Active>,
    pub export: Export,
    /// Present only for the call that writes the reply.
    pub narration: Option<Arc<Narration>>,
    /// The character that an actor is playing, whose knowledge is all that it gets.
    pub playing: Option<Person>,
    /// Whether the call must cost and change nothing.
    pub is_read_only: bool,
}

impl Callee {
    pub fn new(plugin: &Arc<Active>, export: Export) -> Self {
        Self {
            plugin: plugin.clone(),
            export,
            narration: None,
            playing: None,
            is_read_only: matches!(export, Export::Views | Export::Painter | Export::Rewrite),
        }
    }

    /// As the inspector names the call. A narrator that writes no reply is marking one up.
    fn purpose(&self) -> &'static str {
        match (self.export, &self.narration) {
            (Export::Narration, None) => "format",
            (export, _) => export.name(),
        }
    }

    pub fn reads_story(&self) -> bool {
        self.plugin.manifest().permissions.story >= StoryAccess::Public
    }
}

impl Run {
    pub async fn new(
        services: &Services,
        authored: &Arc<Authored>,
        at: Option<Point>,
        uncommitted: Vec<Entry>,
    ) -> Arc<Self> {
        let plugins = services.plugins(authored).await;
        Arc::new(Self::of(services, authored, plugins, at, uncommitted))
    }

    pub async fn at_head(services: &Services, story: &Story) -> Arc<Self> {
        Self::new(services, &story.authored, Some(story.head()), Vec::new()).await
    }

    /// A run for a story that is being created, in which only the narrator is loaded.
    pub async fn with_narrator(services: &Services, authored: &Arc<Authored>) -> Arc<Self> {
        let (loader, composition) = (services.library.loader(), &authored.composition);
        let narrator = Plugins::load(loader, composition, Manifest::narrates, &services.outbox);
        Arc::new(Self::of(
            services,
            authored,
            narrator.await,
            None,
            Vec::new(),
        ))
    }

    /// Another run of the same plugins, with allowances of its own.
    pub fn again(&self) -> Arc<Self> {
        Arc::new(self.another(self.at))
    }

    /// The same, reading the story as of another turn.
    pub fn as_of(&self, at: Point) -> Arc<Self> {
        Arc::new(self.another(Some(at)))
    }

    /// Another run, for the calls that rewrite entries.
    pub fn raw(&self) -> Arc<Self> {
        Arc::new(Self {
            is_raw: true,
            ..self.another(self.at)
        })
    }

    fn another(&self, at: Option<Point>) -> Self {
        let plugins = self.plugins.clone();
        Self::of(&self.services, &self.authored, plugins, at, Vec::new())
    }

    fn of(
        services: &Services,
        authored: &Arc<Authored>,
        plugins: Plugins,
        at: Option<Point>,
        uncommitted: Vec<Entry>,
    ) -> Self {
        Self {
            services: services.clone(),
            authored: authored.clone(),
            read: Mutex::default(),
            model_calls: Mutex::default(),
            overtaken: AtomicBool::new(false),
            writing: OnceLock::new(),
            is_raw: false,
            wants_model: Notify::new(),
            effects: Mutex::default(),
            editions: Mutex::default(),
            trace: Trace::default(),
            plugins,
            at,
            uncommitted,
        }
    }

    /// Of the reply that is being written, or else of the last entry.
    pub fn reply_position(&self) -> u32 {
        let last = self.length().saturating_sub(1);
        self.writing.get().copied().unwrap_or(last)
    }

    pub fn story(&self) -> Option<StoryId> {
        self.at.map(|at| at.story)
    }

    /// What a plugin's chapter blocks are made by. When it changes, they do not wait for a cut.
    pub fn edition(&self, plugin: &PluginId) -> u64 {
        let mut hasher = blake3::Hasher::new();
        let own = self.editions.lock().get(plugin).copied().unwrap_or(0);
        hasher.update(&own.to_le_bytes());
        hasher.update(self.authored.basis.fingerprint.as_bytes());
        hasher.update(self.authored.prompts.stamp(plugin.as_str()).as_bytes());
        for active in self.plugins.0.iter().filter(|active| active.id() == plugin) {
            hasher.update(active.compiled.hash.as_bytes());
        }
        let hash = hasher.finalize();
        u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
    }

    /// The plugin that provides a service through this export.
    pub fn provider(&self, service: &str, export: Export) -> Option<Callee> {
        let provides = |callee: &Callee| {
            callee
                .plugin
                .manifest()
                .provides
                .iter()
                .any(|p| p == service)
        };
        self.callees(export).into_iter().find(provides)
    }

    /// The plugins that offer an export and have not been paused.
    pub fn callees(&self, export: Export) -> Vec<Callee> {
        let offers = |plugin: &&Arc<Active>| {
            plugin.compiled.component.has(export) && !self.services.health.is_paused(plugin.id())
        };
        let callee = |plugin| Callee::new(plugin, export);
        self.plugins.0.iter().filter(offers).map(callee).collect()
    }

    /// Makes a call on a fork of the stage, which joins the stage only if the call succeeds.
    pub async fn call<T, F>(
        self: &Arc<Self>,
        callee: &Callee,
        stage: &SharedStage,
        invoke: impl FnOnce(Invocation) -> F,
    ) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let fork = shared(stage.lock().fork());
        let clock = Arc::new(Clock::start());
        let step = self.trace.begin(Some(&callee.plugin), callee.purpose());
        let call = Arc::new(Call::new(
            self.clone(),
            callee.clone(),
            fork.clone(),
            clock.clone(),
            step,
        ));
        let mut permissions = callee.plugin.manifest().permissions.clone();
        if callee.playing.is_some() {
            permissions.story = permissions.story.min(StoryAccess::Public);
        }
        if callee.export == Export::Rewrite {
            permissions.story = StoryAccess::None;
        }
        let component = &callee.plugin.compiled.component;
        let outcome = invoke(component.invoke(permissions, call.clone(), clock.clone())).await;
        self.trace.end(step, outcome.as_ref().err());
        let activity = self.services.library.activity();
        activity.call(callee.plugin.id(), clock.used());
        if let Some(failure) = outcome.as_ref().err().filter(|_| !self.is_overtaken()) {
            let message = format!("`{}` {failure}", callee.export.name());
            activity.log(callee.plugin.id(), LogLevel::Error, message);
        }
        call.report_denial(outcome.as_ref().err());
        if outcome.is_ok() {
            let rejected = stage.lock().absorb(&fork.lock());
            self.report_rejections(rejected);
        }
        outcome
    }

    /// A call that the story can do without. A failure becomes a notice.
    pub async fn contribute<T, F>(
        self: &Arc<Self>,
        callee: &Callee,
        stage: &SharedStage,
        invoke: impl FnOnce(Invocation) -> F,
    ) -> Option<T>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let outcome = self.call(callee, stage, invoke).await;
        if !self.is_overtaken() {
            self.services.record(callee, outcome.as_ref().err());
        }
        outcome.ok()
    }

    pub fn is_overtaken(&self) -> bool {
        self.overtaken.load(Ordering::Relaxed)
    }

    /// Has a job that overflowed start again, once for each turn that it works on.
    fn try_job_again(&self, callee: &Callee) {
        let job = format!("overflow/{}/{:?}", callee.plugin.id(), self.at);
        if matches!(callee.export, Export::FollowUp | Export::Tasks) && self.services.is_news(&job)
        {
            self.overtaken.store(true, Ordering::Relaxed);
        }
    }

    /// A failed read, as the plugin is told of it.
    fn read_failed(&self, error: impl Into<Error>) -> contract::Error {
        let error = error.into();
        if matches!(error, Error::Store(StoreError::Moved)) {
            self.overtaken.store(true, Ordering::Relaxed);
        }
        contract::Error::Failed(error.to_string())
    }

    pub fn report_rejections(&self, rejected: Vec<(Arc<Batch>, Refusal)>) {
        for (batch, refusal) in rejected {
            self.trace.rejected(&batch, &refusal);
            let plugin = self
                .plugins
                .0
                .iter()
                .find(|p| Some(p.id()) == batch.plugin.as_ref());
            let name = plugin.map_or("the reply", |plugin| plugin.name());
            let message =
                format!("A change from {name} no longer held and was left out: {refusal}.");
            self.services.outbox.notice(batch.plugin.as_ref(), message);
        }
    }

    fn spend_model_call(&self, callee: &Callee) -> contract::Result<()> {
        let mut calls = self.model_calls.lock();
        let total: u32 = calls.values().sum();
        let own = calls.entry(callee.plugin.id().clone()).or_default();
        let over = |who, limit| {
            Err(contract::Error::Limit(format!(
                "{who} at most {limit} model calls in one turn"
            )))
        };
        if *own >= CALLS_PER_PLUGIN {
            return over("a plugin may make", CALLS_PER_PLUGIN);
        }
        // The narrator's call is kept back, so that no other plugin can cost the player the turn.
        let before_narration = !matches!(
            callee.export,
            Export::Narration | Export::FollowUp | Export::Actions | Export::Tasks
        );
        if total + u32::from(before_narration) >= CALLS_PER_RUN {
            return over("all plugins together may make", CALLS_PER_RUN);
        }
        *own += 1;
        self.wants_model.notify_one();
        Ok(())
    }

    /// Renders one of the host's templates, or what stands in for it.
    pub fn render(&self, name: &str, variables: &Value) -> Result<String> {
        prompt_sets::render(self, HOST, name, &HOST_TEMPLATES[name], variables)
            .map_err(Error::Request)
    }
}
