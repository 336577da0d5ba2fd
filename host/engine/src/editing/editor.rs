//! A world that is open for editing: actions in, views out. It saves and checks by itself.

use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use footlight_content::editing::{Action, Draft, Offers, View};
use footlight_content::{Kind, Source};
use futures::future::{BoxFuture, Fuse, FusedFuture};
use futures::{FutureExt, StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until};

use crate::blocking::blocking;
use crate::check::Checked;
use crate::watcher::is_authored;
use crate::{Error, Library, Result, Watcher};

/// A pause in typing, after which it is saved.
const PAUSE: Duration = Duration::from_millis(600);
/// Typing that never pauses is still saved this often.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub view: View,
    /// Why the last action, or the last save, failed.
    pub failure: Option<String>,
    /// Whether the findings are those of the files as they now are.
    pub is_checked: bool,
}

enum Request {
    Act(Action),
    Save(oneshot::Sender<Result<()>>),
}

/// Clones share one draft, which is saved and closed when the last is dropped.
#[derive(Clone)]
pub struct Editor {
    requests: mpsc::UnboundedSender<Request>,
    shown: watch::Receiver<Arc<Shown>>,
}

impl Editor {
    /// Returns at once. What came of it is in a later `Shown`.
    pub fn act(&self, action: Action) {
        self.requests.send(Request::Act(action)).ok();
    }

    /// Holds the newest view, and ends when the editor does.
    pub fn shown(&self) -> watch::Receiver<Arc<Shown>> {
        self.shown.clone()
    }

    /// Succeeds once everything done so far is on disk.
    pub async fn save(&self) -> Result<()> {
        let (answer, saved) = oneshot::channel();
        self.requests.send(Request::Save(answer)).ok();
        let stopped = |_| Error::request("The editor has stopped. Open the world again.");
        saved.await.map_err(stopped)?
    }
}

impl Library {
    /// Opens a world's folder, even a broken one.
    pub async fn edit_world(&self, path: &Path) -> Result<Editor> {
        let (library, path) = (self.clone(), path.to_owned());
        let (view, draft, watcher) = blocking(move || {
            let folder = library.world_folder(&path)?;
            let root = folder.clone();
            let watcher = Watcher::new(std::slice::from_ref(&folder), move |path| {
                is_authored(&root, path)
            })?;
            let mut draft = Draft::open(&folder, library.offers())?;
            Ok::<_, Error>((draft.view(), draft, watcher))
        })
        .await?;
        let (showing, shown) = watch::channel(Arc::new(Shown {
            view,
            ..Shown::default()
        }));
        let (requests, inbox) = mpsc::unbounded_channel();
        let desk = Desk {
            library: self.clone(),
            folder: draft.folder().to_owned(),
            draft: Arc::new(Mutex::new(draft)),
            showing,
            refusal: None,
            save_failure: None,
            due: None,
            is_stale: true,
            has_written: false,
        };
        tokio::spawn(desk.run(inbox, watcher));
        Ok(Editor { requests, shown })
    }

    fn world_folder(&self, path: &Path) -> Result<PathBuf> {
        let is_in_library = path.parent() == Some(&self.home().data.join("worlds"));
        match Source::open(path)? {
            ref source @ Source::Disk(ref folder)
                if is_in_library || source.kind() == Some(Kind::World) =>
            {
                folder.canonicalize().map_err(Error::io(folder))
            }
            Source::Disk(_) => Err(Error::request(format!(
                "{} is not a world's folder. Choose the folder that holds world.yaml.",
                path.display()
            ))),
            _ => Err(Error::request(
                "A zip cannot be edited. Import it into the library first.",
            )),
        }
    }

    fn offers(&self) -> Offers {
        let catalog = self.catalog();
        let originals = self.prompts().originals().into_iter();
        Offers {
            packs: catalog.packs.values().cloned().collect(),
            plugins: catalog.plugins.values().cloned().collect(),
            prompts: originals
                .map(|original| (original.key.to_string(), original.text))
                .collect(),
        }
    }
}

/// The task behind an `Editor`.
struct Desk {
    library: Library,
    folder: PathBuf,
    draft: Arc<Mutex<Draft>>,
    showing: watch::Sender<Arc<Shown>>,
    refusal: Option<String>,
    save_failure: Option<String>,
    /// When to save, and the latest that further typing can make that.
    due: Option<(Instant, Instant)>,
    /// The files have changed since the last check began.
    is_stale: bool,
    /// The library has yet to read what was saved.
    has_written: bool,
}

impl Desk {
    async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<Request>, watcher: Watcher) {
        let mut changes = pin!(stream::unfold(watcher, async |mut watcher| {
            watcher.saved().await;
            Some(((), watcher))
        }));
        let mut checking: Fuse<BoxFuture<Option<Checked>>> = Fuse::terminated();
        let mut requests = Vec::new();
        loop {
            if self.is_stale && self.due.is_none() && checking.is_terminated() {
                checking = self.check().fuse();
            }
            let due = self.due.map(|(due, _)| due);
            tokio::select! {
                count = inbox.recv_many(&mut requests, usize::MAX) => match count {
                    0 => break,
                    _ => self.serve(std::mem::take(&mut requests)).await,
                },
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => drop(self.save().await),
                _ = changes.next() => {
                    self.with(Draft::refresh).await;
                    self.is_stale = true;
                }
                checked = &mut checking, if !checking.is_terminated() => self.report(checked).await,
            }
            self.showing.send_replace(Arc::new(Shown {
                view: self.with(Draft::view).await,
                failure: self.refusal.clone().or(self.save_failure.clone()),
                is_checked: !self.is_stale && self.due.is_none() && checking.is_terminated(),
            }));
        }
        if let Err(error) = self.save().await {
            tracing::warn!(%error, "a world was closed with edits that are not saved");
        }
        if self.has_written {
            reload(&self.library).await;
        }
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Draft) -> T + Send + 'static,
    ) -> T {
        let draft = self.draft.clone();
        blocking(move || work(&mut draft.lock())).await
    }

    async fn serve(&mut self, requests: Vec<Request>) {
        self.refusal = None;
        let mut requests = requests.into_iter().peekable();
        while let Some(request) = requests.next() {
            match (request, requests.peek()) {
                // In a large file, keystrokes can come faster than they are applied.
                (Request::Act(Action::Set(field, _)), Some(Request::Act(Action::Set(next, _))))
                    if field == *next => {}
                (Request::Act(action), _) => self.apply(action).await,
                (Request::Save(answer), _) => drop(answer.send(self.save().await)),
            }
        }
    }

    async fn apply(&mut self, action: Action) {
        let (applied, is_unsaved) = self
            .with(|draft| (draft.apply(action), draft.is_unsaved()))
            .await;
        if let Err(error) = applied {
            self.refusal = Some(error.to_string());
        }
        if is_unsaved {
            let now = Instant::now();
            let latest = self.due.map_or(now + LONGEST_WAIT, |(_, latest)| latest);
            self.due = Some((latest.min(now + PAUSE), latest));
        }
    }

    async fn save(&mut self) -> Result<()> {
        self.due = None;
        let save = |draft: &mut Draft| (draft.is_unsaved(), draft.save(), draft.is_unsaved());
        let (had_edits, saved, has_edits) = self.with(save).await;
        self.is_stale |= had_edits;
        self.has_written |= had_edits;
        self.save_failure = saved.as_ref().err().map(ToString::to_string);
        saved?;
        match has_edits {
            true => Err(Error::request(
                "A file has also been changed by another program. Choose which version to keep.",
            )),
            false => Ok(()),
        }
    }

    /// It runs beside the editing, since it can take seconds.
    fn check(&mut self) -> BoxFuture<'static, Option<Checked>> {
        self.is_stale = false;
        let has_written = std::mem::take(&mut self.has_written);
        let (library, folder) = (self.library.clone(), self.folder.clone());
        let task = tokio::spawn(async move {
            if has_written {
                reload(&library).await;
            }
            library.check(&folder).await
        });
        task.map(Result::ok).boxed()
    }

    async fn report(&mut self, checked: Option<Checked>) {
        // Its line numbers are those of files that have changed since.
        if self.is_stale || self.due.is_some() {
            self.is_stale = true;
        } else if let Some(checked) = checked {
            let library = self.library.clone();
            self.with(move |draft| {
                draft.offer(library.offers());
                draft.report(&checked.problems, &checked.warnings);
            })
            .await;
        }
    }
}

async fn reload(library: &Library) {
    if let Err(error) = library.reload_catalog().await {
        tracing::warn!(%error, "the library was not read again after a world was saved");
    }
}
