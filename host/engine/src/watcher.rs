//! Waiting for files to be saved.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::{Error, Result};

/// An editor saves in several steps, which follow each other more closely than this.
const QUIET: Duration = Duration::from_millis(30);
/// Files that never stop changing are still read this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Watcher {
    _watching: RecommendedWatcher,
    changed: Arc<Notify>,
}

impl Watcher {
    /// Watches these folders and all that they hold, for the paths that matter. This blocks.
    pub fn new(
        folders: &[PathBuf],
        matters: impl Fn(&Path) -> bool + Send + 'static,
    ) -> Result<Self> {
        let changed = Arc::new(Notify::new());
        let waiting = changed.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            // An error, or an event without paths, means that changes may have been missed.
            let paths = event.map(|event| event.paths).unwrap_or_default();
            if paths.is_empty() || paths.iter().any(|path| matters(path)) {
                waiting.notify_one();
            }
        };
        let failed = |error| Error::request(format!("Saved files cannot be followed: {error}."));
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let mut watching = RecommendedWatcher::new(on_event, config).map_err(failed)?;
        for folder in folders {
            let watched = watching.watch(folder, RecursiveMode::Recursive);
            watched.map_err(failed)?;
        }
        Ok(Self {
            _watching: watching,
            changed,
        })
    }

    /// Returns once something has changed since the last time, and the changes have stopped.
    pub async fn saved(&mut self) {
        self.changed.notified().await;
        let settle = async { while timeout(QUIET, self.changed.notified()).await.is_ok() {} };
        timeout(LONGEST_WAIT, settle).await.ok();
    }
}

/// Whether a path under `root` is an author's own, rather than an editor's or a compiler's.
pub(crate) fn is_authored(root: &Path, path: &Path) -> bool {
    let is_scratch = |part: Component| {
        let name = part.as_os_str().as_encoded_bytes();
        name.starts_with(b".") || name.ends_with(b"~") || name == b"target"
    };
    !path
        .strip_prefix(root)
        .unwrap_or(path)
        .components()
        .any(is_scratch)
}
