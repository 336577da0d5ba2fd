//! The macros of character cards and lorebooks, such as `{{user}}` and `{{roll:2d6}}`.

use crate::Result;
pub use crate::bindings::footlight::plugin::macros::*;
use crate::lore::{self, LoreEntry};

/// Fills in one lore entry's text, where `{{char}}` is the character whose book it is from.
pub struct InLore<'a> {
    entry: &'a LoreEntry,
    keeper: Option<String>,
    has_macros: bool,
}

impl<'a> InLore<'a> {
    pub fn new(entry: &'a LoreEntry) -> Result<Self> {
        let texts = [&entry.title, &entry.content, &entry.hidden];
        let has_macros = texts.iter().any(|it| it.contains("{{") || it.contains('<'));
        let keeper = match has_macros {
            true => lore::keepers(&entry.id)?.into_iter().next(),
            false => None,
        };
        Ok(Self {
            entry,
            keeper: keeper.map(|person| person.id),
            has_macros,
        })
    }

    /// Whether the entry reads differently from turn to turn.
    pub fn varies(&self) -> Result<bool> {
        let varies = |text: &str| varies(text, self.keeper.as_deref());
        Ok(self.has_macros && (varies(&self.entry.content)? || varies(&self.entry.hidden)?))
    }

    /// Its content and its hidden part, as they read in this turn.
    pub fn expand(&self) -> Result<[Expansion; 2]> {
        let part = |text: &str, label: &str| match self.has_macros {
            true => expand(text, label, self.keeper.as_deref()),
            false => Ok(Expansion {
                text: text.to_owned(),
                hidden_keys: Vec::new(),
            }),
        };
        let entry = self.entry;
        Ok([
            part(&entry.content, &entry.id)?,
            part(&entry.hidden, &self.hidden_label())?,
        ])
    }

    /// Its title, for showing or quoting.
    pub fn title(&self) -> Result<String> {
        self.preview_of(&self.entry.title, &self.entry.id)
    }

    /// The entry for showing or quoting, and not for saving.
    pub fn preview(&self) -> Result<LoreEntry> {
        Ok(LoreEntry {
            title: self.title()?,
            content: self.preview_of(&self.entry.content, &self.entry.id)?,
            hidden: self.preview_of(&self.entry.hidden, &self.hidden_label())?,
            ..self.entry.clone()
        })
    }

    fn preview_of(&self, text: &str, label: &str) -> Result<String> {
        match self.has_macros {
            true => preview(text, label, self.keeper.as_deref()),
            false => Ok(text.to_owned()),
        }
    }

    fn hidden_label(&self) -> String {
        format!("{}/hidden", self.entry.id)
    }
}

/// Short for [`InLore::preview`].
pub fn preview_lore(entry: &LoreEntry) -> Result<LoreEntry> {
    InLore::new(entry)?.preview()
}
