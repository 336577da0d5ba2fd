//! The player's stories: finding, renaming, duplicating, deleting and erasing them.

mod filter;

use std::collections::HashSet;

pub use filter::{StoryFilter, StoryOrder};
use footlight_store::StoryRow;
use footlight_story::{StoryId, limits};

use crate::{CopyName, Error, Library, Result, copies};

impl Library {
    /// Those that have not been deleted, the most recently played first.
    pub async fn stories(&self) -> Result<Vec<StoryRow>> {
        let mut stories = self.all_stories().await?;
        stories.retain(|story| story.deleted_at.is_none());
        Ok(stories)
    }

    /// The deleted ones too, for a [`StoryFilter`] to pick from.
    pub async fn all_stories(&self) -> Result<Vec<StoryRow>> {
        Ok(self.store().stories().await?)
    }

    /// A story by its id, its title or a unique prefix of its id.
    pub async fn find_story(&self, name: &str) -> Result<StoryId> {
        if let Some(id) = story_named(&self.store().titles().await?, name)? {
            return Ok(id);
        }
        let deleted = self.store().deleted_titles().await?;
        Err(Error::request(match candidates(&deleted, name).first() {
            Some((id, title)) => format!(
                "“{title}” has been deleted. `footlight story restore {id}` brings it back."
            ),
            None => format!(
                "No story has the id or title {name:?}. `footlight list stories` shows them."
            ),
        }))
    }

    /// The same, among the deleted ones.
    pub async fn find_deleted_story(&self, name: &str) -> Result<StoryId> {
        story_named(&self.store().deleted_titles().await?, name)?.ok_or_else(|| {
            Error::request(format!(
                "No deleted story has the id or title {name:?}. `footlight list stories --deleted` \
                 shows them."
            ))
        })
    }

    pub async fn story_title(&self, story: StoryId) -> Result<String> {
        Ok(self.store().status(story).await?.title)
    }

    /// Returns the title as it was stored: trimmed, and on one line.
    pub async fn rename_story(&self, story: StoryId, title: &str) -> Result<String> {
        let title = checked_title(title)?;
        self.store().set_title(story, &title).await?;
        Ok(title)
    }

    /// Makes an independent copy with every branch. Returns its id and its title.
    pub async fn duplicate_story(
        &self,
        story: StoryId,
        title: Option<&str>,
    ) -> Result<(StoryId, String)> {
        let Some(title) = title else {
            return self.duplicate_story_as(story, copies::in_english).await;
        };
        let title = checked_title(title)?;
        Ok((self.store().copy_story(story, &title).await?, title))
    }

    /// The same, under a title that no story has, in the client's own words.
    pub async fn duplicate_story_as(
        &self,
        story: StoryId,
        name: CopyName,
    ) -> Result<(StoryId, String)> {
        let original = self.story_title(story).await?;
        let title = self.title_for_copy(original, name).await?;
        Ok((self.store().copy_story(story, &title).await?, title))
    }

    /// It is kept, out of sight, until it is restored or purged.
    pub async fn delete_story(&self, story: StoryId) -> Result<()> {
        Ok(self.store().set_deleted(story, true).await?)
    }

    pub async fn restore_story(&self, story: StoryId) -> Result<()> {
        Ok(self.store().set_deleted(story, false).await?)
    }

    /// Erases a deleted story for good. Only the record of what it spent stays.
    pub async fn purge_story(&self, story: StoryId) -> Result<()> {
        match self.store().purge_story(story).await? {
            true => Ok(()),
            false => Err(Error::request(
                "That story is not among the deleted ones, so it was not erased.",
            )),
        }
    }

    /// This title if no story has it, or else one that is marked as a copy of it.
    pub(crate) async fn title_for_copy(&self, title: String, name: CopyName) -> Result<String> {
        let taken = self.store().titles().await?;
        let taken = HashSet::<_>::from_iter(taken.into_iter().map(|(_, title)| title));
        Ok(match taken.contains(&title) {
            true => copies::free_name(&title, name, |title| taken.contains(title)),
            false => title,
        })
    }
}

fn checked_title(typed: &str) -> Result<String> {
    let title = typed.replace(char::is_control, " ").trim().to_owned();
    match title.chars().count() {
        0 => Err(Error::request("Give the story a title.")),
        1..=limits::NAME => Ok(title),
        _ => Err(Error::request(format!(
            "A title can have up to {} characters. Shorten it.",
            limits::NAME
        ))),
    }
}

/// Those that have this title or, failing that, this start of an id.
fn candidates<'a>(stories: &'a [(StoryId, String)], name: &str) -> Vec<&'a (StoryId, String)> {
    let wanted = name.trim().to_lowercase();
    let mut found = Vec::from_iter(stories.iter().filter(|it| it.1.to_lowercase() == wanted));
    if found.is_empty() && !wanted.is_empty() {
        // A whole id may have dashes, as it does in JSON.
        let prefix = (wanted.parse::<StoryId>()).map_or(wanted, |id| id.to_string());
        let has_prefix = |story: &&(StoryId, String)| story.0.to_string().starts_with(&prefix);
        found.extend(stories.iter().filter(has_prefix));
    }
    found
}

/// The one of these ids and titles that a name means. It is an error if it could mean several.
pub fn story_named(stories: &[(StoryId, String)], name: &str) -> Result<Option<StoryId>> {
    match candidates(stories, name).as_slice() {
        [] => Ok(None),
        [(id, _)] => Ok(Some(*id)),
        several => {
            let lines = several.iter().take(10);
            Err(Error::request(format!(
                "{name:?} could mean {} stories. Use an id:{}",
                several.len(),
                String::from_iter(lines.map(|(id, title)| format!("\n  {id}  {title}")))
            )))
        }
    }
}
