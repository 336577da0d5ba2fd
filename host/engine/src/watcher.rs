//! Waiting for files to be saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::blocking::blocking;
use crate::{Error, Result};

/// An editor saves in several steps, which follow each other more closely than this.
const QUIET: Duration = Duration::from_millis(30);
/// Files that never stop changing are still read this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Watcher {
    watching: RecommendedWatcher,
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
        Ok(Self { watching, changed })
    }

    /// Returns once something has changed since the last time, and the changes have stopped.
    pub async fn saved(&mut self) {
        self.changed.notified().await;
        self.settled().await;
    }

    async fn settled(&self) {
        let settle = async { while timeout(QUIET, self.changed.notified()).await.is_ok() {} };
        timeout(LONGEST_WAIT, settle).await.ok();
    }
}

/// Watches whichever folder is at a path, even as that is replaced, or deleted and put back.
pub(crate) struct Follower {
    folder: PathBuf,
    watcher: Watcher,
    /// A watch stays with the folder that it began on, so it then has to begin again.
    has_moved: Arc<AtomicBool>,
}

impl Follower {
    pub async fn new(folder: PathBuf) -> Result<Self> {
        blocking(move || {
            let has_moved = Arc::new(AtomicBool::new(false));
            let (root, moved) = (folder.clone(), has_moved.clone());
            let mut watcher = Watcher::new(&[], move |path| {
                let is_way_there = root.starts_with(path);
                moved.fetch_or(is_way_there, Ordering::Relaxed);
                is_way_there || path.starts_with(&root) && is_authored(&root, path)
            })?;
            // From the outside in, so that a folder that arrives meanwhile is seen by one or the other.
            let mut around = folder.ancestors().skip(1);
            let mut watch = |path: &Path, mode| watcher.watching.watch(path, mode);
            around.find(|outer| watch(outer, RecursiveMode::NonRecursive).is_ok());
            match watch(&folder, RecursiveMode::Recursive) {
                Err(error) if folder.is_dir() => {
                    tracing::warn!(%error, "some saves will be missed")
                }
                _ => {}
            }
            Ok(Self {
                folder,
                watcher,
                has_moved,
            })
        })
        .await
    }

    /// Returns once something has changed, the changes have stopped, and the folder is there.
    pub async fn saved(&mut self) -> Result<()> {
        loop {
            self.watcher.saved().await;
            while self.has_moved.load(Ordering::Relaxed) {
                *self = Self::new(self.folder.clone()).await?;
                // A copy may still be under way.
                self.watcher.settled().await;
            }
            if self.folder.is_dir() {
                return Ok(());
            }
        }
    }
}

/// Whether a path under `root` is an author's own, rather than an editor's or a compiler's.
pub(crate) fn is_authored(root: &Path, path: &Path) -> bool {
    // A system may report a path by another way than `root`. What is above it then says nothing.
    let depth = (path.strip_prefix(root)).map_or(1, |inner| inner.components().count());
    let is_scratch = |part: &Path| {
        let name = part.file_name().unwrap_or_default().as_encoded_bytes();
        let is_built = name == b"target" && part.with_file_name("Cargo.toml").exists();
        name.starts_with(b".") || name.ends_with(b"~") || is_built
    };
    !path.ancestors().take(depth).any(is_scratch)
}
