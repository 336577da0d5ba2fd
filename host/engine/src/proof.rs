//! Spelling and grammar: the player's choices and dictionary, and the names that count as words.

mod names;

use std::path::PathBuf;
use std::sync::Arc;

use footlight_content::{Source, World};
pub use footlight_proof::{Caret, Dialect, Finding, Kind, Request, Vocabulary};
use footlight_proof::{fold, words};
use footlight_story::StoryId;
use footlight_story::vault::VaultItem;

use crate::blocking::blocking;
use crate::editing::Editor;
use crate::{Error, Library, Result};

const SWITCH: &str = "proof.on";
const DIALECT: &str = "proof.dialect";
const LONGEST_WORD: usize = 64;

/// What a text belongs to, and so whose names it may use.
pub enum Subject {
    Nothing,
    Story(StoryId),
    /// With the names of what it is linked to.
    Item(Box<VaultItem>, Vec<String>),
    World(Arc<World>),
    /// A world that is being written, in its folder.
    Draft(Editor, PathBuf),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preferences {
    /// Whether the window checks as the player types.
    pub on: bool,
    /// `None` follows the system.
    pub chosen: Option<Dialect>,
}

impl Preferences {
    pub fn dialect(self) -> Dialect {
        self.chosen.unwrap_or_else(Dialect::of_system)
    }
}

#[derive(Clone, Copy)]
pub struct Proof<'a>(&'a Library);

impl Library {
    pub fn proof(&self) -> Proof<'_> {
        Proof(self)
    }
}

impl Proof<'_> {
    /// The first call that has text loads the checker. Dropping the future cancels.
    pub async fn check(self, request: Request) -> Result<Vec<Finding>> {
        let findings = self.0.checker().check(request).await;
        findings.map_err(|error| Error::request(error.to_string()))
    }

    pub fn is_loaded(self) -> bool {
        self.0.checker().is_started()
    }

    pub async fn preferences(self) -> Result<Preferences> {
        let store = self.0.store();
        Ok(Preferences {
            on: store.setting(SWITCH).await?.unwrap_or_default(),
            chosen: store.setting(DIALECT).await?.flatten(),
        })
    }

    pub async fn switch(self, on: bool) -> Result<()> {
        Ok(self.0.store().set_setting(SWITCH, &on).await?)
    }

    pub async fn choose_dialect(self, dialect: Option<Dialect>) -> Result<()> {
        Ok(self.0.store().set_setting(DIALECT, &dialect).await?)
    }

    /// The personal dictionary, in alphabetical order.
    pub async fn words(self) -> Result<Vec<String>> {
        Ok(self.0.store().dictionary().await?)
    }

    /// Returns the word as it is kept, which is without a possessive ending.
    pub async fn add_word(self, typed: &str) -> Result<String> {
        let word = one_word(typed)?;
        self.0
            .store()
            .add_to_dictionary(&fold(&word), &word)
            .await?;
        Ok(word)
    }

    pub async fn remove_word(self, typed: &str) -> Result<()> {
        let folded = fold(&one_word(typed)?);
        match self.0.store().remove_from_dictionary(&folded).await? {
            true => Ok(()),
            false => Err(Error::request(format!(
                "{typed:?} is not in your dictionary. `footlight proof words` lists what is."
            ))),
        }
    }

    /// The subject's names and the personal dictionary, as they are now.
    pub async fn vocabulary(self, subject: Subject) -> Result<Arc<Vocabulary>> {
        let mut vocabulary = match subject {
            Subject::Nothing => Vocabulary::default(),
            Subject::Story(story) => names::of_story(self.0, story).await?,
            Subject::Item(item, linked) => blocking(move || names::of_item(&item, &linked)).await,
            Subject::World(world) => blocking(move || names::for_player(&world)).await,
            Subject::Draft(editor, folder) => {
                // The editor reports a save that fails, and the names on disk will do.
                editor.save().await.ok();
                blocking(|| names::for_author(&World::load_partly(&Source::Disk(folder)))).await
            }
        };
        for word in self.words().await? {
            vocabulary.offer(&word);
        }
        Ok(Arc::new(vocabulary))
    }
}

fn one_word(typed: &str) -> Result<String> {
    let typed = typed.trim();
    let word = Vec::from_iter(words(typed)).join("-");
    let is_allowed = |letter: char| letter.is_alphabetic() || "'’-".contains(letter);
    match (1..=LONGEST_WORD).contains(&word.chars().count()) && typed.chars().all(is_allowed) {
        true => Ok(word),
        false => Err(Error::request(format!(
            "The dictionary takes one word at a time: up to {LONGEST_WORD} letters, with any \
             apostrophes and hyphens."
        ))),
    }
}
