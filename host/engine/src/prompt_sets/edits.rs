//! Changing one template of a set. Only the player's own request ever changes an edit.

use std::path::PathBuf;

use footlight_content::prompt_set::Edit;
use footlight_content::{self as content, Problem, Problems};
use footlight_story::limits;
use serde::Serialize;

use super::{Original, PromptSet, Prompts, TemplateKey};
use crate::template::Template;
use crate::{Error, Result};

/// How a template stands in a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Default,
    Edited,
    /// The default is no longer the one that the edit was made from.
    DefaultChanged,
    /// The edit is not valid Liquid, so stories do without it.
    Broken,
}

impl Original {
    pub fn edit_in<'a>(&self, set: Option<&'a PromptSet>) -> Option<&'a Edit> {
        set?.edits.get(&self.key)
    }

    /// The set's version, or else the default.
    pub fn text_in<'a>(&'a self, set: Option<&'a PromptSet>) -> &'a str {
        self.edit_in(set).map_or(&self.text, |edit| &edit.text)
    }

    /// The default that the set's edit was made from, if the default is now another.
    pub fn earlier_in<'a>(&self, set: Option<&'a PromptSet>) -> Option<&'a str> {
        let base = self.edit_in(set)?.base.as_deref();
        base.filter(|base| base.trim() != self.text.trim())
    }

    pub fn standing_in(&self, set: Option<&PromptSet>) -> Standing {
        match self.edit_in(set) {
            None => Standing::Default,
            Some(edit) if parse(&self.key, &edit.text).is_err() => Standing::Broken,
            Some(_) if self.earlier_in(set).is_some() => Standing::DefaultChanged,
            Some(_) => Standing::Edited,
        }
    }

    /// The text as it would be stored, if it can be.
    pub fn check(&self, text: &str) -> Result<String> {
        Ok(checked(&self.key, text).map_err(|problem| Problems(vec![problem]))?)
    }
}

impl Prompts<'_> {
    /// Text that is the same as the default is no edit, and resets the template.
    pub async fn save(self, set: &str, key: &str, text: &str) -> Result<Standing> {
        let (set, original) = (self.set(set)?, self.original(key)?);
        let text = original.check(text)?;
        let earlier = original.edit_in(Some(&set));
        let written = if text.trim() != original.text.trim() {
            // A change of the default stays on show until the player has answered it.
            let base = earlier.is_none().then(|| original.text.clone());
            set.write(&original.key, &Edit { text, base })
        } else if earlier.is_some() {
            set.reset(&original.key).map(drop)
        } else {
            Ok(())
        };
        written.map_err(Error::io(set.file(&original.key)))?;
        self.0.reload_catalog().await?;
        Ok(original.standing_in(Some(&self.set(&set.id)?)))
    }

    /// Goes back to the default, and returns where the edit has been put aside.
    pub async fn reset(self, set: &str, key: &str) -> Result<PathBuf> {
        let (set, key) = self.edited(set, key)?;
        let aside = set.reset(&key).map_err(Error::io(set.file(&key)))?;
        self.0.reload_catalog().await?;
        Ok(aside)
    }

    pub async fn undo_reset(self, set: &str, key: &str) -> Result<()> {
        let (set, key) = (self.set(set)?, self.original(key)?.key);
        if set.edits.contains_key(&key) {
            return Err(Error::request(format!(
                "{key} has been edited again since it was reset."
            )));
        }
        set.undo_reset(&key).map_err(Error::io(set.file(&key)))?;
        self.0.reload_catalog().await
    }

    /// Keeps an edit whose default has changed, and stops saying so until the next change.
    pub fn keep(self, set: &str, key: &str) -> Result<()> {
        let original = self.original(key)?;
        let (set, key) = self.edited(set, key)?;
        set.write_base(&key, &original.text)
            .map_err(Error::io(set.file(&key)))
    }

    /// The edit's plugin need not be installed, nor its file readable.
    fn edited(self, set: &str, key: &str) -> Result<(PromptSet, TemplateKey)> {
        let set = self.set(set)?;
        match key.parse().ok().filter(|key| set.file(key).exists()) {
            Some(key) => Ok((set, key)),
            None => Err(Error::request(format!(
                "“{}” has no edit of {}.",
                set.name,
                self.original(key)?.key
            ))),
        }
    }
}

pub(super) fn parse(key: &TemplateKey, text: &str) -> Result<Template, Problem> {
    let file = format!("{key}.liquid");
    let refuse = |line, cause: String, fix: &str| Problem {
        file: file.clone(),
        line,
        cause,
        fix: fix.to_owned(),
    };
    if text.len() > limits::AUTHORED_TEXT {
        let cause = format!("it is longer than {} MiB", limits::AUTHORED_TEXT >> 20);
        return Err(refuse(1, cause, "Shorten it."));
    }
    if let Some(index) = text.lines().position(|line| line.contains('\0')) {
        let cause = "this is not UTF-8 text".to_owned();
        return Err(refuse(index as u32 + 1, cause, "Save it as UTF-8."));
    }
    let text = text.to_owned();
    Template::parse(&content::Template { file, text })
}

/// Valid text, as it will be read back: with no byte-order mark, and `\n` for every line ending.
pub(super) fn checked(key: &TemplateKey, text: &str) -> Result<String, Problem> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    parse(key, &text).map(|_| text)
}
