//! The `.footlight` file: one story, with its whole tree, in a zip.

mod read;
pub(crate) mod records;
pub(crate) mod wire;
mod write;

use std::path::Path;

use footlight_content::Spool;
use footlight_store::{AuthoredRecord, NewTree, Pictures, StoreError};
use footlight_story::{StoryId, clip_name};
pub use read::is_archive;

use crate::blocking::blocking;
use crate::story::with_tokens;
use crate::{Error, Library, Result};

const MANIFEST: &str = "footlight.json";
const AUTHORED: &str = "authored.jsonl";
const TURNS: &str = "turns.jsonl";
const PICTURES: &str = "pictures";
/// Bytes in all of those, unpacked.
const LARGEST: u64 = 2 << 30;
/// Bytes in one list of turns or records, which is held in memory.
pub(crate) const LARGEST_LIST: u64 = 512 << 20;

/// What the file's line of play is called, where it parts from the library's.
const FROM_THE_FILE: &str = "From the file";
const RESTORED: &str = "This story had been deleted, and is now back as you left it.";

/// What came of importing a `.footlight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Unpacked {
    pub story: StoryId,
    pub title: String,
    pub outcome: Arrival,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// The library has the story, with every turn of the file.
    Same,
    /// The library had the story, but not these.
    Added {
        turns: usize,
    },
}

impl Unpacked {
    pub fn message(&self) -> String {
        let title = &self.title;
        match self.outcome {
            Arrival::New => format!("Imported “{title}”."),
            Arrival::Same => {
                format!("“{title}” is already in the library, with every turn of this file.")
            }
            Arrival::Added { turns: 1 } => {
                format!("Added one turn to “{title}”. Nothing was replaced.")
            }
            Arrival::Added { turns } => {
                format!("Added {turns} turns to “{title}”. Nothing was replaced.")
            }
        }
    }
}

impl Library {
    /// Imports all of a file or none. A story that the library has gains the turns that it lacks,
    /// unless `name` asks for a copy beside it, and words its title.
    pub async fn import_archive(
        &self,
        path: &Path,
        name: Option<crate::CopyName>,
    ) -> Result<Unpacked> {
        let (library, file) = (self.clone(), path.to_owned());
        let (mut story, spool) = blocking(move || {
            let folder = &library.home().data;
            let mut spool = Spool::new(folder).map_err(Error::io(folder))?;
            let story = read::story(&library, &file, &mut spool)
                .map_err(|fault| Error::request(fault.to_string()))?;
            Ok::<_, Error>((story, spool))
        })
        .await?;

        let store = self.store();
        let status = store.status(story.id).await;
        let was_deleted = matches!(status, Err(StoreError::Deleted(_)));
        let mut is_known = match status {
            Err(StoreError::Deleted(_)) => true,
            Err(StoreError::NoStory) => false,
            status => status.map(|_| true)?,
        };
        let mut title = clip_name(&story.title).unwrap_or_else(|| "Untitled".to_owned());
        if let Some(name) = name {
            (story.id, is_known) = (StoryId::generate(), false);
            story.tree.renumber();
            title = self.title_for_copy(title, name).await?;
        }
        let cover = story.cover.as_ref().map(|id| spool.file(id));
        let cover = match cover {
            Some(file) => Some(tokio::fs::read(&file).await.map_err(Error::io(file))?),
            None => None,
        };
        story.tree.turns = with_tokens(story.tree.turns).await;
        let (id, mut warnings) = (story.id, story.warnings);
        let new = NewTree {
            id,
            title: &title,
            dates: Some(story.dates),
            pictures: Pictures {
                cover: cover.as_deref(),
                others: Vec::new(),
                files: spool.files(),
            },
            authored: story.authored.clone(),
            tree: story.tree,
        };

        if !is_known {
            store.create_tree(new).await?;
            return Ok(Unpacked {
                story: id,
                title,
                outcome: Arrival::New,
                warnings,
            });
        }
        // A deleted story takes no turns, so it comes back first, and goes again if they are refused.
        if was_deleted {
            self.restore_story(id).await?;
            warnings.push(RESTORED.to_owned());
        }
        let united = store.unite_tree(new, FROM_THE_FILE).await;
        if was_deleted && united.is_err() {
            self.delete_story(id).await?;
        }
        let outcome = match united? {
            0 if was_deleted => Arrival::New,
            0 => Arrival::Same,
            turns => Arrival::Added { turns },
        };
        if !self.has_records(id, &story.authored).await? {
            warnings.push(
                "Some of the file's characters, lore, note or settings differ from the story's, \
                 which were kept. Import it as a copy, with --again, to have both."
                    .to_owned(),
            );
        }
        Ok(Unpacked {
            story: id,
            title: store.status(id).await?.title,
            outcome,
            warnings,
        })
    }

    async fn has_records(&self, story: StoryId, wanted: &[AuthoredRecord]) -> Result<bool> {
        let own = records::for_export(self.store().all_authored(story).await?)?;
        let own = std::collections::HashSet::<_>::from_iter(own);
        Ok(wanted.iter().all(|record| own.contains(record)))
    }
}
