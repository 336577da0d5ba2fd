//! Reading a story whole, without playing it.

use footlight_story::{Entry, Seat, State, StoryId};

use crate::story::Story;
use crate::{Library, ListedMark, Result};

pub struct Transcript {
    pub title: String,
    pub note: String,
    pub seat: Seat,
    /// The current character's name.
    pub player: String,
    pub entries: Vec<Entry>,
    pub state: State,
    pub marks: Vec<ListedMark>,
}

impl Library {
    /// The current path, less what is deleted, and the shared state at its head.
    pub async fn transcript(&self, id: StoryId) -> Result<Transcript> {
        let story = Story::load(self, id).await?;
        let head = story.head();
        let mut entries = self.store().entries(head, 0..head.length).await?;
        entries.retain(|entry| !entry.is_deleted());
        Ok(Transcript {
            entries,
            marks: self.store().marks(head).await?,
            note: story.authored.note.clone(),
            seat: story.authored.seating.seat,
            player: story.authored.player().name,
            title: story.status.title,
            state: story.state,
        })
    }
}
