//! Named sets of prompts that a player has edited, and what an editor of them needs.

mod difference;
mod edits;
mod given;
mod originals;
mod preview;
mod sets;
mod story;

use footlight_content::prompt_set::Shelf;
pub use footlight_content::prompt_set::{Draft, Drafts, PromptSet, TemplateKey};

pub use self::difference::{Change, DiffLine, difference};
pub use self::edits::Standing;
pub(crate) use self::given::Given;
pub use self::originals::{Original, Variable};
pub use self::preview::{Preview, Remark, Values, typed_value, value_as_typed};
pub use self::sets::ImportedSet;
pub use self::story::StoryPrompts;
pub(crate) use self::story::{Overrides, choose, id_of, overrides, render};
use crate::{Error, Library, Result};

/// A library's templates and sets. Its methods read and write files.
#[derive(Clone, Copy)]
pub struct Prompts<'a>(&'a Library);

impl Library {
    pub fn prompts(&self) -> Prompts<'_> {
        Prompts(self)
    }
}

impl Prompts<'_> {
    /// What an editor has left unsaved.
    pub fn drafts(self) -> Result<Drafts> {
        let shelf = self.shelf();
        shelf.drafts().map_err(Error::io(shelf.drafts_file()))
    }

    /// `before` is what the same editor last read or stored.
    pub fn change_drafts(self, before: &Drafts, now: &Drafts) -> Result<()> {
        let shelf = self.shelf();
        let changed = shelf.change_drafts(before, now);
        changed.map_err(Error::io(shelf.drafts_file()))
    }

    fn shelf(self) -> Shelf {
        Shelf(self.0.home().data.join("prompts"))
    }
}
