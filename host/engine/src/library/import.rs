//! Bringing in what was played or written elsewhere.

mod avt;
mod cast;
mod chat;
mod file;
mod folder;
mod imported;
mod item;
mod options;
mod package;
mod receive;
mod report;
mod surroundings;

use footlight_models::count_tokens;
use footlight_store::AuthoredRecord;
use footlight_story::{ImportedTurn, LoreEntry, Scene, StoryId};
pub use imported::{Imported, ImportedKind, Outcome};
pub use options::{ImportControl, ImportOptions, ImportProgress};
pub use package::{Installed, InstalledKind};
pub use receive::Received;
pub use report::FolderReport;

use crate::blocking::blocking;
use crate::story::Story;
use crate::{Library, NewStory, Result};

/// For what cannot join the story that it was imported into.
const NOT_FOR_A_STORY: &str = "This joins the library. The story itself is unchanged.";

pub enum ChatTarget {
    New(Box<NewStory>),
    /// After what the story has so far.
    Into(StoryId),
}

impl Library {
    /// Adds all of the turns or none, with the records that go with them. Their entries are given
    /// positions, scenes and sizes here.
    pub async fn add_turns(
        &self,
        target: ChatTarget,
        turns: Vec<ImportedTurn>,
        records: Vec<AuthoredRecord>,
    ) -> Result<StoryId> {
        let mut turns = blocking(|| with_sizes(turns)).await;
        match target {
            ChatTarget::New(new) => Ok(self.create_with(&new, turns, records).await?.0),
            ChatTarget::Into(id) => {
                let story = Story::load(self, id).await?;
                place(&mut turns, story.head().length, &story.state.scene());
                self.store().import(&story.status, turns, &records).await?;
                Ok(id)
            }
        }
    }

    /// Adds all of the entries or none, in place of any with the same ids.
    pub async fn import_lore(&self, story: StoryId, entries: &[LoreEntry]) -> Result<()> {
        let records: Result<Vec<_>, _> = entries.iter().map(AuthoredRecord::new).collect();
        let revision = self.store().status(story).await?.authored_revision;
        Ok(self
            .store()
            .set_authored(story, revision, &records?)
            .await?)
    }
}

fn with_sizes(mut turns: Vec<ImportedTurn>) -> Vec<ImportedTurn> {
    let attempts = turns.iter_mut().flat_map(|turn| &mut turn.attempts);
    for entry in attempts.flatten() {
        entry.tokens = count_tokens(entry.source());
    }
    turns
}

/// Numbers the entries on from `position`. Where and when they were is unknown.
pub(super) fn place(turns: &mut [ImportedTurn], mut position: u32, scene: &Scene) {
    for turn in turns {
        for attempt in &mut turn.attempts {
            for (entry, position) in attempt.iter_mut().zip(position..) {
                entry.position = position;
                entry.scene.present.clone_from(&scene.present);
            }
        }
        position += turn.attempts.get(turn.shown).map_or(0, Vec::len) as u32;
    }
}
