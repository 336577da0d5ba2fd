//! Importing a file, and the account of what came of it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use footlight_content::{Chat, ImportContent, ImportFile, ImportedBook, Speaker};
use footlight_story::{Lookup, Person, RecordId, State, StoryId, limits};
use serde::Serialize;

use super::ChatTarget;
use crate::library::blocking;
use crate::story::Story;
use crate::{Error, Library, NewStory, Result};

/// It displays as one sentence, without the warnings.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub kind: ImportedKind,
    pub name: String,
    pub story: StoryId,
    /// Whether the story was made for it.
    pub is_new: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ImportedKind {
    Chat {
        messages: usize,
        alternatives: usize,
    },
    Lorebook {
        lore_entries: usize,
    },
}

impl Library {
    /// Imports a chat or a lorebook into a story, or else as a new one. It is all or nothing.
    pub async fn import(&self, path: &Path, into: Option<StoryId>) -> Result<Imported> {
        let owned = path.to_owned();
        let file = blocking(move || ImportFile::read(&owned)).await;
        let ImportFile {
            content,
            mut warnings,
        } = file.map_err(|cause| {
            Error::request(format!("{} was not imported: {cause}", path.display()))
        })?;
        let (kind, name, story) = match content {
            ImportContent::Chat(chat) => {
                let kind = ImportedKind::Chat {
                    messages: chat.messages(),
                    alternatives: chat.alternatives(),
                };
                (
                    kind,
                    chat.name.clone(),
                    self.add_chat(chat, into, &mut warnings).await?,
                )
            }
            ImportContent::Lorebook(book) => {
                let kind = ImportedKind::Lorebook {
                    lore_entries: book.entries.len(),
                };
                (
                    kind,
                    book.name.clone(),
                    self.add_lorebook(book, into).await?,
                )
            }
        };
        Ok(Imported {
            kind,
            name,
            story,
            is_new: into.is_none(),
            warnings,
        })
    }

    async fn add_chat(
        &self,
        mut chat: Chat,
        into: Option<StoryId>,
        warnings: &mut Vec<String>,
    ) -> Result<StoryId> {
        let mut note = chat.note.take();
        if note.take_if(|note| note.len() > limits::ACTION).is_some() {
            let limit = limits::ACTION >> 10;
            warnings.push(format!(
                "The author's note is longer than {limit} KiB, and was left out."
            ));
        }
        let (target, player, cast) = match into {
            Some(id) => {
                let story = Story::load(self, id).await?;
                let own = &story.authored.note;
                if !own.is_empty() && note.take().is_some_and(|note| note != *own) {
                    warnings.push("The story keeps its own author's note, not the chat's.".into());
                }
                (ChatTarget::Into(id), story.authored.player(), story.state)
            }
            None => {
                let new = NewStory::new(Arc::new(chat.world()));
                let sheets = new
                    .world
                    .characters
                    .iter()
                    .map(|member| member.sheet.clone());
                let (player, cast) = (
                    new.world.characters[0].sheet.clone(),
                    State::new(sheets.collect()),
                );
                (ChatTarget::New(Box::new(new)), player, cast)
            }
        };
        let turns = chat.into_turns(|Speaker { name, is_user }| {
            let id = match cast.find_character(name) {
                Lookup::Found(known) if known.player || !is_user => known.id,
                _ if *is_user => player.id.clone(),
                _ => RecordId::from_name(name),
            };
            let name = if name.is_empty() { &player.name } else { name };
            Person {
                id,
                name: name.clone(),
            }
        });
        self.import_chat(target, turns, note).await
    }

    async fn add_lorebook(&self, book: ImportedBook, into: Option<StoryId>) -> Result<StoryId> {
        match into {
            Some(story) => self.import_lore(story, &book.entries).await.map(|()| story),
            None => Ok(self
                .create(&NewStory::new(Arc::new(book.into_world())))
                .await?
                .0),
        }
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: usize, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let name = &self.name;
        let (what, new_story) = match self.kind {
            ImportedKind::Chat {
                messages,
                alternatives,
            } => {
                let mut what = counted(messages, "message", "messages");
                if alternatives > 0 {
                    what += &format!(
                        " and {}",
                        counted(alternatives, "alternative", "alternatives")
                    );
                }
                (format!("{what} of the chat with {name}"), "a new story")
            }
            ImportedKind::Lorebook { lore_entries } => (
                format!(
                    "{} of the lorebook {name}",
                    counted(lore_entries, "entry", "entries")
                ),
                "a new story that has this lore and nothing else",
            ),
        };
        let story = if self.is_new { new_story } else { "the story" };
        write!(f, "Imported {what} into {story}.")
    }
}
