//! Each plugin's log, time and tokens. They gather in memory, so that no turn waits to store them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use footlight_store::{Activity, LOG_LINES, LogLevel, LogLine, ModelCall, Store, Usage};
use footlight_story::PluginId;
use parking_lot::Mutex;
use tokio::time::Instant;

use crate::{Library, Result};

/// A developer may be watching the log from another process.
const LOG_DELAY: Duration = Duration::from_millis(100);
const USAGE_DELAY: Duration = Duration::from_secs(5);

pub(crate) struct Recorder {
    store: Store,
    pending: Mutex<Pending>,
    /// Held while storing, so that a reader finds everything and lines stay in order.
    storing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Pending {
    news: BTreeMap<PluginId, Activity>,
    due: Option<Instant>,
}

impl Recorder {
    pub(super) fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            store,
            pending: Mutex::default(),
            storing: tokio::sync::Mutex::default(),
        })
    }

    pub fn log(self: &Arc<Self>, plugin: &PluginId, level: LogLevel, message: impl Into<String>) {
        let line = LogLine::new(level, message.into());
        tracing::debug!(%plugin, ?level, message = ?line.message);
        self.note(plugin, LOG_DELAY, |Activity { log, .. }| {
            if log.len() == LOG_LINES {
                log.pop_front();
            }
            log.push_back(line);
        });
    }

    pub fn call(self: &Arc<Self>, plugin: &PluginId, time: Duration) {
        self.note(plugin, USAGE_DELAY, |news| {
            news.calls += 1;
            news.microseconds += time.as_micros() as i64;
        });
    }

    pub fn model_call(self: &Arc<Self>, plugin: &PluginId, call: ModelCall) {
        // A crash should not lose money that counts towards the cap.
        let delay = if call.cost.is_some() {
            LOG_DELAY
        } else {
            USAGE_DELAY
        };
        self.note(plugin, delay, |news| news.model_calls.push(call));
    }

    fn note(self: &Arc<Self>, plugin: &PluginId, delay: Duration, add: impl FnOnce(&mut Activity)) {
        let mut pending = self.pending.lock();
        add(pending.news.entry(plugin.clone()).or_default());
        let due = Instant::now() + delay;
        // There is no runtime while calls are dropped as the process ends.
        if pending.due.is_none_or(|planned| due < planned)
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            pending.due = Some(due);
            let recorder = Arc::downgrade(self);
            runtime.spawn(async move {
                tokio::time::sleep_until(due).await;
                if let Some(recorder) = recorder.upgrade() {
                    recorder.store_pending().await;
                }
            });
        }
    }

    pub async fn store_pending(&self) {
        let _storing = self.storing.lock().await;
        let Pending { news, .. } = std::mem::take(&mut *self.pending.lock());
        // A library that cannot be written is reported when a turn needs it.
        if !news.is_empty()
            && let Err(error) = self.store.add_activity(news).await
        {
            tracing::warn!(%error, "plugins' logs were not stored");
        }
    }
}

impl Library {
    /// What a plugin logged, was denied and failed with in any story, after the line with this id.
    pub async fn plugin_log(&self, plugin: &PluginId, after: i64) -> Result<Vec<LogLine>> {
        self.activity().store_pending().await;
        Ok(self.store().plugin_log(plugin, after).await?)
    }

    pub async fn plugin_usage(&self, plugin: &PluginId) -> Result<Usage> {
        self.activity().store_pending().await;
        Ok(self.store().plugin_usage(plugin).await?)
    }

    pub(crate) fn activity(&self) -> &Arc<Recorder> {
        &self.0.activity
    }
}
