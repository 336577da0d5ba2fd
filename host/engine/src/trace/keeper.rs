//! Storing records a few at a time, in the background, so that no turn waits for them.

use std::sync::Arc;
use std::time::Duration;

use footlight_store::{NewTrace, Store};
use parking_lot::Mutex;

use super::recording::SharedNotes;

/// A turn and its jobs then often share one transaction.
const DELAY: Duration = Duration::from_secs(5);
/// Records that are stored at once, since each holds its requests in memory.
const MOST_WAITING: usize = 48;

pub(crate) struct Keeper {
    store: Store,
    waiting: Mutex<Vec<(NewTrace, SharedNotes)>>,
    /// Held while storing, so that a reader finds everything and records stay in order.
    storing: tokio::sync::Mutex<()>,
}

impl Keeper {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            store,
            waiting: Mutex::default(),
            storing: tokio::sync::Mutex::default(),
        })
    }

    pub(super) fn keep(self: &Arc<Self>, place: NewTrace, notes: SharedNotes) {
        let mut waiting = self.waiting.lock();
        waiting.push((place, notes));
        let delay = match waiting.len() {
            1 => DELAY,
            MOST_WAITING => Duration::ZERO,
            _ => return,
        };
        drop(waiting);
        // There is no runtime while jobs are dropped as the process ends.
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            let keeper = Arc::downgrade(self);
            runtime.spawn(async move {
                tokio::time::sleep(delay).await;
                if let Some(keeper) = keeper.upgrade() {
                    keeper.store_waiting().await;
                }
            });
        }
    }

    pub async fn store_waiting(&self) {
        let _storing = self.storing.lock().await;
        let waiting = std::mem::take(&mut *self.waiting.lock());
        if waiting.is_empty() {
            return;
        }
        let write = |(place, notes): (NewTrace, SharedNotes)| {
            let body = serde_json::to_vec(notes.lock().finish()).ok()?;
            Some(NewTrace { body, ..place })
        };
        let written = tokio::task::spawn_blocking(move || {
            Vec::from_iter(waiting.into_iter().filter_map(write))
        });
        // A library that cannot be written is reported when a turn needs it.
        if let Ok(traces) = written.await
            && let Err(error) = self.store.add_traces(traces).await
        {
            tracing::warn!(%error, "the inspector's records were not stored");
        }
    }
}
