//! What every run of a session shares.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use footlight_models::Resolved;
use footlight_sandbox::Failure;
use footlight_story::PluginId;
use parking_lot::Mutex;

use super::Callee;
use super::health::Health;
use crate::check::Rehearsal;
use crate::embeddings::Embeddings;
use crate::event::Outbox;
use crate::models::{STORY_ROLE, Scale, Server};
use crate::plugins::Plugins;
use crate::prompt::Sizer;
use crate::rewrite::Rewritten;
use crate::story::Authored;
use crate::{Event, Events, Library, Result};

const NOTICEABLE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(crate) struct Services(Arc<Shared>);

pub(crate) struct Shared {
    pub library: Library,
    pub outbox: Outbox,
    pub health: Health,
    pub sizer: Sizer,
    pub embeddings: Embeddings,
    pub rewritten: Rewritten,
    /// Set while a world is being checked, when there is no model.
    pub rehearsal: OnceLock<Rehearsal>,
    /// The plugins of the composition that was last asked for.
    plugins: tokio::sync::Mutex<Option<(Arc<Authored>, Plugins)>>,
    already_said: Mutex<HashSet<String>>,
    scratch: Mutex<HashMap<PluginId, Scratch>>,
    stale_views: AtomicBool,
}

/// What is kept for a plugin while the story is open, and is no part of the story.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub view: String,
    /// The background work that the player has asked of it.
    pub request: Option<String>,
}

impl Deref for Services {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Services {
    pub fn new(library: Library, outbox: Outbox) -> Self {
        Self(Arc::new(Shared {
            library,
            outbox,
            health: Health::default(),
            sizer: Sizer::default(),
            plugins: tokio::sync::Mutex::default(),
            already_said: Mutex::default(),
            embeddings: Embeddings::default(),
            rewritten: Rewritten::default(),
            rehearsal: OnceLock::new(),
            scratch: Mutex::default(),
            stale_views: AtomicBool::new(false),
        }))
    }

    /// For work outside a session, with the events that it causes.
    pub fn apart(library: &Library) -> (Self, Events) {
        let (sender, events) = tokio::sync::mpsc::unbounded_channel();
        (Self::new(library.clone(), Outbox(sender)), events)
    }

    /// The room that a plugin's call on a role would have.
    pub async fn room(&self, role: &str, plugin: &PluginId) -> Result<(Resolved, Scale)> {
        if let Some(rehearsal) = self.rehearsal.get() {
            return Ok((rehearsal.model(), Scale::default()));
        }
        let model = self.library.models().model(role, Some(plugin)).await?;
        Ok((model.resolved, model.scale))
    }

    /// Waits for the built-in model if that is what narrates, and says so if it takes a while.
    pub async fn load_model(&self, narrator: &PluginId) {
        let models = self.library.models();
        let route = models.route(STORY_ROLE, Some(narrator));
        let Some(route) = route.filter(|route| route.server == Server::BuiltIn) else {
            return;
        };
        // The narrator's own call reports a model that does not start.
        let mut loading = std::pin::pin!(models.client(&route));
        if tokio::time::timeout(NOTICEABLE, &mut loading)
            .await
            .is_err()
        {
            self.outbox
                .send(Event::Waiting("Loading the model…".to_owned()));
            loading.await.ok();
        }
    }

    pub async fn plugins(&self, authored: &Arc<Authored>) -> Plugins {
        let mut loaded = self.plugins.lock().await;
        if let Some((source, plugins)) = &*loaded
            && Arc::ptr_eq(source, authored)
        {
            return plugins.clone();
        }
        let plugins = Plugins::load(
            self.library.loader(),
            &authored.composition,
            |_| true,
            &self.outbox,
        )
        .await;
        *loaded = Some((authored.clone(), plugins.clone()));
        plugins
    }

    /// Notes how a call went, and tells the player of a failure or a pause.
    pub fn record(&self, callee: &Callee, failure: Option<&Failure>) {
        let (id, name) = (callee.plugin.id(), callee.plugin.name());
        if let Some(failure) = failure {
            let part = callee
                .playing
                .as_ref()
                .map(|person| format!(", playing {},", person.name));
            self.outbox.notice(
                Some(id),
                format!("{name}{} {failure}", part.unwrap_or_default()),
            );
        }
        self.judge(callee, failure);
    }

    /// The same, where the failure itself is told in another way.
    pub fn judge(&self, callee: &Callee, failure: Option<&Failure>) {
        let (id, name) = (callee.plugin.id(), callee.plugin.name());
        if self.health.record(id, callee.export, failure) {
            let message = format!(
                "{name} is paused after {} faults in a row. Turn it on again, or reopen the story, \
                 to resume it.",
                Health::LIMIT
            );
            self.outbox.notice(Some(id), message);
        }
    }

    /// For what holds turn after turn, and would otherwise be said each time.
    pub fn notice_once(&self, message: String) {
        if self.is_news(&message) {
            self.outbox.notice(None, message);
        }
    }

    /// True the first time that it is asked about a text.
    pub fn is_news(&self, text: &str) -> bool {
        self.already_said.lock().insert(text.to_owned())
    }

    pub fn scratch(&self, plugin: &PluginId) -> Scratch {
        self.scratch.lock().get(plugin).cloned().unwrap_or_default()
    }

    pub fn change_scratch(&self, plugin: &PluginId, change: impl FnOnce(&mut Scratch)) {
        change(self.scratch.lock().entry(plugin.clone()).or_default());
        self.stale_views.store(true, Ordering::Relaxed);
    }

    pub fn end_request(&self, plugin: &PluginId) {
        self.change_scratch(plugin, |scratch| scratch.request = None);
    }

    /// Whether views may have changed since this was last asked, though the story has not.
    pub fn take_stale_views(&self) -> bool {
        self.stale_views.swap(false, Ordering::Relaxed)
    }
}
