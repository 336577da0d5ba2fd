//! How an import is asked for, watched and stopped.

use footlight_story::StoryId;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

#[derive(Clone, Default)]
pub struct ImportOptions {
    /// The story that a card, lorebook, persona or chat joins.
    pub into: Option<StoryId>,
    /// Makes a copy of what has been imported before.
    pub again: bool,
    /// Words the title of a story's copy, if not in English.
    pub copy_name: Option<crate::CopyName>,
    pub control: ImportControl,
}

/// For the import of a folder. Clones share one import.
#[derive(Clone, Default)]
pub struct ImportControl {
    progress: watch::Sender<ImportProgress>,
    cancelled: CancellationToken,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportProgress {
    pub done: usize,
    pub total: usize,
    /// The one that is being read.
    pub file: String,
}

impl ImportControl {
    pub fn progress(&self) -> watch::Receiver<ImportProgress> {
        self.progress.subscribe()
    }

    /// The file that is being read is finished, and no other is begun.
    pub fn cancel(&self) {
        self.cancelled.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.is_cancelled()
    }

    pub(super) fn report(&self, progress: ImportProgress) {
        self.progress.send_replace(progress);
    }
}
