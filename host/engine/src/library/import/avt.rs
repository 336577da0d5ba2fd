//! Making a story of an Aventuras file.

use std::sync::Arc;

use footlight_content::{ImportedStory, Spool};
use footlight_store::AuthoredRecord;
use footlight_story::StoryId;

use crate::export::Kept;
use crate::story::Note;
use crate::{Library, NewStory, Result};

impl Library {
    /// It is always a new story. `extra` is saved with it.
    pub(super) async fn add_story(
        &self,
        story: ImportedStory,
        spool: &Spool,
        mut extra: Vec<AuthoredRecord>,
        warnings: &mut Vec<String>,
    ) -> Result<StoryId> {
        let (catalog, mut new) = (self.catalog(), NewStory::new(Arc::new(story.world)));
        if let Some(pack) = story.setup.pack(&catalog) {
            new.pack = pack.to_owned();
        }
        new.choices = story.setup.choices(&catalog, warnings);
        let party = new.world.characters.iter().filter(|member| member.playable);
        new.companions = party.map(|member| member.sheet.id.clone()).collect();
        extra.push(AuthoredRecord::new(&Kept(story.remains))?);
        if !story.note.is_empty() {
            extra.push(AuthoredRecord::new(&Note(story.note))?);
        }
        let pictures = story.pictures.iter().map(|id| spool.file(id)).collect();
        self.create_from_tree(&new, story.tree, extra, pictures)
            .await
    }
}
