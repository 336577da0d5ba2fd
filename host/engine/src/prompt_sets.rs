//! Named sets of prompts that a player has edited, and what an editor of them needs.

mod difference;
mod edits;
mod given;
mod originals;
mod preview;
mod sets;
mod story;

use footlight_content::prompt_set::Shelf;
pub use footlight_content::prompt_set::{PromptSet, TemplateKey};

pub use self::difference::{Change, DiffLine, difference};
pub use self::edits::Standing;
pub(crate) use self::given::Given;
pub use self::originals::{Original, Variable};
pub use self::preview::{Preview, Remark, Values, typed_value, value_as_typed};
pub use self::sets::ImportedSet;
pub use self::story::StoryPrompts;
pub(crate) use self::story::{Overrides, choose, id_of, overrides, render};
use crate::Library;

/// A library's templates and sets. Its methods read and write files.
#[derive(Clone, Copy)]
pub struct Prompts<'a>(&'a Library);

impl Library {
    pub fn prompts(&self) -> Prompts<'_> {
        Prompts(self)
    }
}

impl Prompts<'_> {
    fn shelf(self) -> Shelf {
        Shelf(self.0.home().data.join("prompts"))
    }
}
