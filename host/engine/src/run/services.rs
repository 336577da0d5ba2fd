//! What every run of a session shares.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use footlight_sandbox::Failure;
use parking_lot::Mutex;

use super::Callee;
use super::health::Health;
use crate::Library;
use crate::event::Outbox;
use crate::plugins::Plugins;
use crate::prompt::Sizer;
use crate::story::Authored;

#[derive(Clone)]
pub(crate) struct Services(Arc<Shared>);

pub(crate) struct Shared {
    pub library: Library,
    pub outbox: Outbox,
    pub health: Health,
    pub sizer: Sizer,
    /// The plugins of the composition that was last asked for.
    plugins: tokio::sync::Mutex<Option<(Arc<Authored>, Plugins)>>,
    already_said: Mutex<HashSet<String>>,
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
        }))
    }

    pub async fn plugins(&self, authored: &Arc<Authored>) -> Plugins {
        let mut loaded = self.plugins.lock().await;
        if let Some((source, plugins)) = &*loaded
            && Arc::ptr_eq(source, authored)
        {
            return plugins.clone();
        }
        let plugins =
            Plugins::load(self.library.loader(), &authored.composition, &self.outbox).await;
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
        if self.already_said.lock().insert(message.clone()) {
            self.outbox.notice(None, message);
        }
    }
}
